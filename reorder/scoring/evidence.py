"""Scoring rules on a user's own files: sentences, with their links or their translations."""

import sys
from collections.abc import Callable, Iterable, Sequence, Sized
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from corpus.errors import InputError
from corpus.kinds import check_plain
from corpus.languages import DEFAULT_BRIDGE, Language, find_language
from corpus.links import Links, parse_link_lines, read_links_for, swap_links
from corpus.progress import Note, Progress, silent
from corpus.text import format_of, read_lines
from corpus.tokenise import Tokeniser
from reorder.formats.files import tree_format
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import rules_and_parser
from reorder.parsers.parse import parse
from reorder.profile.pairs import LinkedPair
from reorder.scheme import language_in_name
from reorder.scoring.link_reading import Sides, likeliest_reading
from reorder.scoring.score import Score
from reorder.scoring.scorer import Scorer
from reorder.source import Reading, lines_for, rules_and_trees
from reorder.tree import Tree
from runtime.separate import SeparateProcess

MAX_MEAN_WORD_LENGTH = 16
LARGE_FILE = 500_000  # bytes

T = TypeVar("T")

Align = Callable[..., list[Links]]
"""It takes pairs of token lists, and `progress` by name."""
Sample = Callable[[Sequence[int]], Sequence[int]]


@dataclass(frozen=True)
class Evidence:
    """What tells the other language's order. Given both, the translations check the links."""

    links: Path | None = None
    translations: Path | None = None
    language: str | None = None  # of the translations; by default their file's suffix
    corpus: str | None = None  # whose dev set the pairs are, where several have the same

    def __post_init__(self) -> None:
        if self.links is None and self.translations is None:
            raise InputError("Give word links, or the translations.", option="--links and --target")


class LinkedFiles(NamedTuple):
    rules: RuleSet
    trees: list[Tree]
    translations: Sequence[Sequence[str]]
    """Empty if only links were given."""
    links: list[Links]

    def pairs(self) -> list[LinkedPair]:
        translations = self.translations or [()] * len(self.trees)
        return list(map(LinkedPair, self.trees, translations, self.links))

    def score(self) -> Score:
        return Scorer(self.trees, self.links).score(self.rules)


class _LinkedWords(NamedTuple):
    """Of the sentences with these `numbers`."""

    numbers: set[int]
    sides: Sides
    links: list[Links]


def read_linked(
    rules: str | Path,
    file: Path,
    evidence: Evidence,
    reading: Reading,
    align: Align,
    *,
    sample: Sample | None = None,
    progress: Progress = silent,
) -> LinkedFiles:
    """From these files and nothing else. `align` is used if there are no links.

    `sample` picks the wanted sentences, given their lengths. All help to find the links.
    """
    files = filter(None, [file, evidence.links, evidence.translations])
    is_large = sample and all(map(Path.is_file, files)) and file.stat().st_size > LARGE_FILE
    if tree_format(file):
        (rule_set, stream), parser = rules_and_trees(rules, file, reading), None
        trees: Iterable[Tree] = stream if is_large else list(stream)
        rows = [(tree.language, " ".join(tree.tokens)) for tree in trees]
        language = find_language(next((code for code, _ in rows if code), rule_set.language))
        lines = [line for _, line in rows]
        trees = rules_and_trees(rules, file, reading)[1] if is_large else trees
    else:
        rule_set, parser = rules_and_parser(
            rules, reading.parser, reading.language_of(file), progress=progress
        )
        language = reading.as_read(rule_set.language)
        lines = list(lines_for(language, file, reading, progress))
    link = partial(_linked_words, lines, language, not parser, evidence, reading, align, sample)
    # Only the end of a process gives back the memory of the whole text.
    with closing(SeparateProcess()) as process:
        numbers, words, links = process.call(link, progress) if is_large else link(progress)
    if parser:
        trees = parse(words.sentences, parser, workers=reading.workers, progress=progress)
    return LinkedFiles(
        rule_set, list(trees) if parser else _chosen(trees, numbers), words.translations, links
    )


def _linked_words(
    lines: list[str],
    language: Language,
    is_treebank: bool,
    evidence: Evidence,
    reading: Reading,
    align: Align,
    sample: Sample | None,
    progress: Progress,
) -> _LinkedWords:
    other, translations = _translations(evidence, len(lines), reading)

    @cache
    def sides(language: Language, at_spaces: bool) -> Sides:
        at_spaces |= reading.tokenized
        own = Tokeniser(language, tokenized=at_spaces or is_treebank).split
        theirs = Tokeniser(other, tokenized=at_spaces).words
        return Sides(_interned(map(own, lines)), _interned(map(theirs, translations)))

    if evidence.links:
        rows = list(read_lines(evidence.links, encoding=reading.encoding, held=True))
        written = list(parse_link_lines(rows, evidence.links))
        is_bridge = bool(reading.bridge) or language.contractions or language.code == DEFAULT_BRIDGE
        # Other tools count `del` as one token, and `align` as two.
        cuts = dict.fromkeys([replace(language, contractions=False), language])
        readings = {c: likeliest_reading(written, partial(sides, c), is_bridge) for c in cuts}
        cut = min(readings, key=lambda each: (readings[each].misfits, readings[each].slack))
        at_spaces, first, *_ = readings[cut]
        how = "that spaces divide" if at_spaces else "of Reorderlab's tokeniser"
        progress(Note(f"{evidence.links.name}: took the words {how}."))
        words = _divided(sides(cut, at_spaces), translations, evidence)
        links = _read_links(evidence.links, rows, words, first, progress)
    else:
        words = _divided(sides(language, False), translations, evidence)
        folded = _interned(map(Tokeniser(language).fold, words.sentences))
        links = align(list(zip(folded, words.translations, strict=True)), progress=progress)
    numbers = set(sample([*map(len, words.sentences)]) if sample else range(len(lines)))
    chosen = Sides(*(_chosen(side, numbers) for side in words))
    return _LinkedWords(numbers, chosen, _chosen(links, numbers))


def _chosen(items: Iterable[T], numbers: set[int]) -> list[T]:
    return [item for number, item in enumerate(items) if number in numbers]


def _interned(sentences: Iterable[list[str]]) -> list[list[str]]:
    """With one copy of each word, a large text takes a fifth of the memory."""
    return [list(map(sys.intern, words)) for words in sentences]


def _translations(evidence: Evidence, count: int, reading: Reading) -> tuple[Language, list[str]]:
    """Their language, and their lines."""
    if (file := evidence.translations) is None:
        return find_language(""), []
    check_plain(file, reading.encoding)
    lines = list(read_lines(file, encoding=reading.encoding, held=True))
    if len(lines) != count:
        counts = f"has {len(lines):,} lines for {count:,} sentences"
        raise InputError(f"{counts}. Give one translation for each.", file)
    language = evidence.language or language_in_name(file).code or format_of(file).lstrip(".")
    return find_language(language), lines


def _divided(words: Sides, translations: list[str], evidence: Evidence) -> Sides:
    count = sum(map(len, words.translations))
    if sum(map(len, translations)) > MAX_MEAN_WORD_LENGTH * max(1, count):
        cause = "these translations are not divided into words."
        message = f"{cause} Name their language, and let Reorderlab tokenise them."
        raise InputError(message, evidence.translations, option="--language and --tokenized")
    return words


def _read_links(
    file: Path, rows: list[str], words: Sides, first: bool, progress: Progress
) -> list[Links]:
    """As (word of the sentence, word of its translation)."""
    others: Sequence[Sized] = words.translations or [range(sys.maxsize)] * len(words.sentences)
    pairs: list[tuple[Sized, Sized]] = list(zip(words.sentences, others, strict=True))
    names = "the sentence", "its translation"
    if not first:
        pairs, names = [pair[::-1] for pair in pairs], names[::-1]
    links = read_links_for(pairs, file, sides=names, lines=rows, progress=progress)
    return links if first else list(map(swap_links, links))
