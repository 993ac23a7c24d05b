"""Scoring rules on a user's own files: sentences, with their links or their translations."""

import sys
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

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
from reorder.scheme import language_in_name
from reorder.scoring.link_reading import Sides, likeliest_reading
from reorder.scoring.score import Score
from reorder.scoring.scorer import Scorer
from reorder.source import Reading, lines_for, rules_and_trees
from reorder.tree import Tree

MAX_MEAN_WORD_LENGTH = 16

Align = Callable[[Sequence[tuple[list[str], list[str]]]], list[Links]]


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

    def score(self) -> Score:
        return Scorer(self.trees, self.links).score(self.rules)


def read_linked(
    rules: str | Path,
    file: Path,
    evidence: Evidence,
    reading: Reading,
    align: Align,
    *,
    progress: Progress = silent,
) -> LinkedFiles:
    """From these files and nothing else. `align` is used if there are no links."""
    if tree_format(file):
        rule_set, stream = rules_and_trees(rules, file, reading)
        trees, parser = list(stream), None
        language = find_language(next((t.language for t in trees if t.language), rule_set.language))
        lines = [" ".join(tree.tokens) for tree in trees]
    else:
        rule_set, parser = rules_and_parser(
            rules, reading.parser, reading.language_of(file), progress=progress
        )
        language = reading.as_read(rule_set.language)
        lines = list(lines_for(language, file, reading, progress))
    other, translations = _translations(evidence, len(lines), reading)

    @cache
    def sides(language: Language, at_spaces: bool) -> Sides:
        at_spaces |= reading.tokenized
        own = Tokeniser(language, tokenized=at_spaces or not parser).split
        theirs = Tokeniser(other, tokenized=at_spaces).words
        return Sides(list(map(own, lines)), list(map(theirs, translations)))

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
        folded = map(Tokeniser(language).fold, words.sentences)
        links = align(list(zip(folded, words.translations, strict=True)))
    if parser:
        trees = list(parse(words.sentences, parser, workers=reading.workers, progress=progress))
    return LinkedFiles(rule_set, trees, words.translations, links)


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
