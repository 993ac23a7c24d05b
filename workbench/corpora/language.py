"""A corpus's language on the Data page: choosing it, seeing how it is cut, and changing that."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from corpus import iso_codes
from corpus.errors import InputError
from corpus.languages import BRIDGES, DEFAULT_BRIDGE, Language, LanguagePair, find_language
from corpus.recognition import likely_bridge
from corpus.scripts import sample
from corpus.tables.headings import headed_language
from corpus.tables.table import read_table
from corpus.tokenise import Tokeniser
from experiment.settings import validated
from experiment.text.data import Data, split_parts
from experiment.text.language import LanguageSettings
from experiment.text.sources import Pairs, read_text
from lexicon.segmentation import learn_morphology
from runtime.cache import Cache

LINES_READ = 2_000
EXAMPLES = 6
_LABEL = re.compile(r"(.+) \(([a-z]{2,3})(?:, [a-z]{3})?\)")
_MARK = re.compile(r"[^\w\s]")
_SHOWN_LENGTH = range(20, 120)


def label_of(language: Language) -> str:
    """Such as `Spanish (es, spa)`, so that a list can be searched by name or code."""
    return _label(language.code, language.name) if language.iso else language.name


@cache
def language_labels() -> list[str]:
    return [_label(*each) for each in iso_codes.all_listings()]


def bridge_labels() -> list[str]:
    return sorted(label_of(find_language(code)) for code in BRIDGES.split())


def labelled_language(label: str) -> Language:
    """One of the labels, a bare name or code, or a name of one's own such as `Wixarika (hch)`."""
    found = _LABEL.fullmatch(label := label.strip())
    if found and (listed := find_language(found[2])).iso:
        return replace(listed, name=found[1])
    return find_language(label)


def _label(code: str, name: str) -> str:
    return (
        f"{name} ({code}, {iso_codes.three_letters(code)})" if not code[2:] else f"{name} ({code})"
    )


def evident_bridge(files: Sequence[Path], language: Language) -> Language:
    """The one language with a parser that the files' headings or text show, or else English."""
    default, found = find_language(DEFAULT_BRIDGE), set[str | None]()
    languages, texts = LanguagePair(language, default), list[Sequence[str]]()
    with suppress(InputError):  # the form goes on to say what is wrong
        if files[1:]:
            starts = (islice(read_text(file, "utf-8", default), LINES_READ) for file in files)
            texts = [[line.sides[0] for line in start] for start in starts]
        else:
            with suppress(InputError):  # until the bridge is known, its column may be unclear
                rows = islice(Pairs(table=files[0]).rows(languages), LINES_READ)
                texts = list(zip(*(line.sides for line in rows), strict=True))
            table = read_table(files[0], languages)
            texts += map(table.sample, range(table.width))
            found = {headed_language(heading, language) for heading in table.header}
    found |= {each.code for lines in texts if (each := likely_bridge(" ".join(lines)))}
    codes = [code for code in BRIDGES.split() if code in found and code != language.code]
    return find_language(codes[0]) if len(codes) == 1 else default


def training_sample(data: Data) -> list[tuple[str, ...]]:
    """Pairs from all over the training text. Dev and test stay unseen."""
    return [line.sides for line in sample(split_parts(Cache(), data)["train"], LINES_READ)]


def telling_lines(lines: Sequence[str], marks: str) -> list[str]:
    """A few short lines: first one for each of `marks`, then for the text's commonest others."""
    short = [line for line in lines if len(line) in _SHOWN_LENGTH] or [n[:120] for n in lines]
    common = Counter(_MARK.findall("".join(short))).most_common(EXAMPLES)
    wanted = dict.fromkeys([*marks, *(mark for mark, _ in common)])
    firsts = (next((line for line in short if mark in line), "") for mark in wanted)
    return list(filter(None, dict.fromkeys([*firsts, *short[:EXAMPLES]])))[:EXAMPLES]


def morph_examples(
    pairs: Sequence[Sequence[str]], language: Language, tokenized: bool
) -> list[str]:
    """Common words with hyphens between their morphs. A run may cut them otherwise."""
    words = [Tokeniser(language, tokenized).words(pair[0]) for pair in pairs]
    cuts = learn_morphology([([], line) for line in words], language).cuts
    common = Counter(word for line in words for word in line if cuts.get(word, ())[1:])
    shown = (cuts[word] for word, _ in common.most_common(2 * EXAMPLES))
    return ["-".join([stem, *(suffix[1:] for suffix in suffixes)]) for stem, *suffixes in shown]


def edited_settings(data: Data, changes: Mapping[str, Any]) -> LanguageSettings:
    """All the settings are written out, so that the file shows what can be edited."""
    now = LanguageSettings.settled(data.languages.language).model_dump()
    settings = now | data.language.stated | dict(changes)
    if settings["name"] in ("", find_language(data.source_language).name):
        settings["name"] = None
    return validated(settings, LanguageSettings)
