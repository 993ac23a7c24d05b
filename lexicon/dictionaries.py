"""Users' dictionaries and word lists as lexicon entries."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice, product
from pathlib import Path
from typing import Any

from corpus.errors import InputError
from corpus.kinds import TABLES, Kind, kind_of
from corpus.languages import Language, LanguagePair
from corpus.progress import Note, Progress, silent
from corpus.scripts import main_script
from corpus.sifting import without_brackets
from corpus.tables.columns import Column, choose_columns
from corpus.tables.delimited import unguarded
from corpus.tables.table import Table, read_table
from corpus.text import read_lines
from corpus.token import is_marker
from corpus.tokenise import Tokeniser, Tokenisers
from lexicon.affixes import affixes_of
from lexicon.edict import edict_senses, is_edict
from lexicon.entries import Entry, Origin
from lexicon.fieldwork.headwords import FieldDictionary
from lexicon.fieldwork.lift import read_lift
from lexicon.fieldwork.toolbox import read_toolbox
from lexicon.lemmas import headword, without_endings

MAX_PHRASE_WORDS = 6

_TYPED_SEPARATORS = ("=", " - ", " – ", " — ", ":", " ")
_BETWEEN_ALTERNATIVES = re.compile(r"[;/、，；،؛]|,(?!\d)")
_BETWEEN_TYPED = re.compile(rf"(?<=\S)\s*(?:{_BETWEEN_ALTERNATIVES.pattern})(?=\s*\S)")
_BETWEEN_EXPORTED = re.compile(r"(?<=\S)[,;،؛] ")  # a mark that is a token has a space before it
_EXPORTED = ["translation", "origin", "weight"]  # the headings after the name of the bridge
_WRITTEN_AS_SUFFIX = re.compile(r"[-+ـ‐–~〜](?=[^\W\d])")


def dictionary_table(
    path: Path, languages: LanguagePair, *, encoding: str = "utf-8", **reading: Any
) -> Table | None:
    """A word list as a table, whatever stands between its columns. None for other dictionaries."""
    kind = kind_of(path, encoding)
    if kind in (Kind.LIFT, Kind.TOOLBOX):
        return None
    if kind not in TABLES:
        raise kind.misplaced(path, "a dictionary")
    if kind is Kind.TEXT and is_edict(list(islice(read_lines(path, encoding=encoding), 50))):
        return None
    return read_table(path, languages, encoding=encoding, separators=_TYPED_SEPARATORS, **reading)


def field_dictionary(path: Path, languages: LanguagePair, encoding: str) -> FieldDictionary | None:
    """None for a file that is neither LIFT nor Toolbox's."""
    if (kind := kind_of(path, encoding)) is Kind.TOOLBOX:
        return read_toolbox(path, languages, encoding)
    return read_lift(path, languages) if kind is Kind.LIFT else None


def read_dictionary(
    path: Path,
    languages: LanguagePair,
    *,
    columns: Sequence[Column] | None = None,
    encoding: str = "utf-8",
    progress: Progress = silent,
    **reading: Any,
) -> list[Entry]:
    """Read a table of words, MUSE, EDICT, LIFT or Toolbox. Notes in brackets are left aside."""
    tokenisers = Tokenisers(*map(Tokeniser, languages))
    if structured := field_dictionary(path, languages, encoding):
        senses = structured.senses(columns, progress)
    elif table := dictionary_table(path, languages, encoding=encoding, **reading):
        chosen = choose_columns(table, columns, progress=progress)
        if [heading.lower() for heading in table.header[1:4]] == _EXPORTED and chosen == (0, 1):
            return list(_exported_entries(table, tokenisers))
        senses = _table_senses(table, *chosen, languages.bridge)
    else:
        senses = edict_senses(list(read_lines(path, encoding=encoding, held=True)), path)
    # A word comes once for each of its glosses.
    as_tokens = partial(_translation, tokeniser=tokenisers.language, suffixes=bool(structured))
    translation = lru_cache(lambda word: as_tokens(without_brackets(word)))
    weights: dict[tuple[str, str], float] = {}
    definitions = 0
    for gloss, word, weight in senses:
        sides = _gloss(gloss, languages.bridge), translation(word)
        if max(side.count(" ") for side in sides) >= MAX_PHRASE_WORDS:
            definitions += 1
        elif all(sides):
            weights[sides] = max(weight, weights.get(sides, 0))
    if definitions and not weights:
        cause = f"every row has over {MAX_PHRASE_WORDS} words on a side."
        raise InputError(f"{cause} If these are sentence pairs, add them to a corpus.", path)
    if not weights:
        raise InputError("holds no word with a translation. Check the columns.", path)
    if definitions:
        progress(
            Note(f"{path.name}: left out {definitions:,} senses of over {MAX_PHRASE_WORDS} words.")
        )
    return [Entry(*sides, Origin.DICTIONARY, w, source=path.name) for sides, w in weights.items()]


def edit_entries(edits: Mapping[str, str], tokenisers: Tokenisers) -> list[Entry]:
    """A user's own translations as typed, with alternatives as in a word list, the best first."""
    entries = []
    for word, text in edits.items():
        if key := edit_key(word, tokenisers.languages.bridge):
            # A mark on its own, such as a comma or a bracket, is a translation too.
            for place, typed in enumerate(_BETWEEN_TYPED.split(without_brackets(text) or text), 1):
                translation = _translation(typed, tokenisers.language, suffixes=True)
                entries.append(Entry(key, translation, Origin.EDIT, 1 / place))
    return entries


def edit_key(text: str, bridge: Language) -> str:
    """A word, phrase or marker of the bridge as the lexicon holds it."""
    is_whole = is_marker(text.strip()) and "_" not in bridge.letters  # as in _agr.3sg
    return " ".join(Tokeniser(bridge, tokenized=is_whole).words(text))


def _gloss(text: str, bridge: Language) -> str:
    return headword(without_brackets(text).strip(" .…¡!¿?"), bridge)


def _translation(text: str, tokeniser: Tokeniser, *, suffixes: bool = False) -> str:
    """The folded tokens. With `suffixes`, or in a suffixing language, `-de` and `+de` are bound."""
    words, affixes = [], affixes_of(tokeniser.language)
    for part in text.split():
        is_suffix = part[0] not in affixes.letters and (
            affixes.is_suffix(part) or bool(_WRITTEN_AS_SUFFIX.match(part))
        )
        is_prefix = suffixes and affixes.is_prefix(part)
        tokens = tokeniser.words(part[is_suffix : len(part) - is_prefix])
        if tokens and (suffixes or tokeniser.language.suffixing):
            tokens[0] = affixes.mark * is_suffix + tokens[0]
            tokens[-1] += affixes.mark * is_prefix
        words += tokens
    return " ".join(words)


def fitted_to_corpus(
    entries: Iterable[Entry], counts: Counter[str], stem_of: Callable[[str], str] = str
) -> Iterator[Entry]:
    """Favour the translations that the corpus uses, and drop those in a script that it does not.

    `counts` holds the words, or morphs, of the language in the training pairs.
    """
    script = main_script("".join(word for word, _ in counts.most_common(2000)))
    for entry in entries:
        words = entry.translation.split() or [""]
        seen = min(max(counts[word], counts[stem_of(word)]) for word in words)
        if seen or not script or main_script(entry.translation) in ("", script):
            weight = entry.weight * (1 + 2 * math.log1p(seen)) / len(words)
            yield entry._replace(weight=round(weight, 4))


def _exported_entries(table: Table, tokenisers: Tokenisers) -> Iterator[Entry]:
    """A lexicon's own table holds tokens, not glosses. Rows added by hand have no origin."""
    (language, bridge), name = tokenisers, table.path.name
    for line, cells in table.rows:
        word, translations, origin, weight = map(unguarded, cells[:4])
        try:
            value = float(weight.replace(",", ".") or 1)
        except ValueError:
            value = 0
        if not 0 < value < math.inf:
            raise InputError(f"the weight '{weight}' is not a positive number.", table.path, line)
        if origin:
            key = " ".join(bridge.fold(word.split()))
            parts = _BETWEEN_EXPORTED.split(translations)
            found = [" ".join(language.fold(each.split())) for each in parts]
        else:
            key = _gloss(word, bridge.language)
            found = [_translation(each, language) for each in _alternatives(translations)]
        for place, translation in enumerate(found if key else (), 1):
            if translation or (line, 1) not in table.errors:
                yield Entry(key, translation, Origin.DICTIONARY, value / place, "", name)


def _table_senses(
    table: Table, bridge: int, language: int, cited: Language
) -> Iterator[tuple[str, str, float]]:
    for _, cells in table.rows:
        glosses = _alternatives(without_endings(cells[bridge], cited))
        words = _alternatives(cells[language])
        # "Paris, Texas" is a list on both sides, whose parts match in order.
        matched = zip if len(glosses) == len(words) else product
        for place, (gloss, word) in enumerate(matched(glosses, words), 1):
            yield gloss, word, 1 / place


def _alternatives(cell: str) -> list[str]:
    parts = _BETWEEN_ALTERNATIVES.split(without_brackets(unguarded(cell)))
    return [part for part in parts if part.strip()][:20]
