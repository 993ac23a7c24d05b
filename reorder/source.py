"""A user's file, of text or of trees, together with the rules that suit it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from corpus.progress import Progress, silent
from corpus.text import read_lines
from corpus.tokenise import tokeniser
from reorder.formats.files import read_trees, tree_format
from reorder.language.loader import load_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.parse import DEFAULT_PARSER, Parser, find_parser, parse, parser_for
from reorder.tree import Tree

TREES_SAMPLED = 200  # enough to tell a file's label scheme


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to get trees from a file. Only `encoding` matters if it holds trees already."""

    parser: str | None = None  # by default, the one that the rules are written for
    tokenized: bool = False
    encoding: str = "utf-8"
    workers: int | None = 1  # None for all cores


def rules_and_trees(
    rules: str | Path, file: Path, reading: Reading | None = None, *, progress: Progress = silent
) -> tuple[RuleSet, Iterator[Tree]]:
    """The named set's rules for this file's kind of tree, and a stream of those trees."""
    reading = reading or Reading()
    if tree_format(file):
        trees = read_trees(file, encoding=reading.encoding)
        sample = list(islice(trees, TREES_SAMPLED))
        return load_rules(rules, trees=sample), chain(sample, trees)
    parser = parser_for(load_rules(rules), reading.parser, progress=progress)
    rule_set = load_rules(rules, schemes=parser.schemes)
    return rule_set, _parsed(file, parser, rule_set.language, reading, progress)


def trees_in(
    file: Path, reading: Reading | None = None, *, progress: Progress = silent
) -> Iterator[Tree]:
    reading = reading or Reading()
    if tree_format(file):
        return read_trees(file, encoding=reading.encoding)
    parser = find_parser(reading.parser or DEFAULT_PARSER, progress=progress)
    return _parsed(file, parser, "", reading, progress)


def _parsed(
    file: Path, parser: Parser, language: str, reading: Reading, progress: Progress
) -> Iterator[Tree]:
    split = tokeniser(language or parser.language, tokenized=reading.tokenized).split
    sentences = map(split, read_lines(file, encoding=reading.encoding))
    return parse(sentences, parser, workers=reading.workers, progress=progress)
