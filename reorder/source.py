"""A user's file, of text or of trees, together with the rules that suit it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from corpus.errors import InputError
from corpus.languages import find_language
from corpus.progress import Progress, silent
from corpus.scripts import suits, usual_script
from corpus.tables.sentences import read_sentences
from corpus.tokenise import tokeniser
from reorder.formats.files import read_trees, tree_format
from reorder.language.loader import load_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import parser_for, rules_and_parser
from reorder.parsers.parse import parse
from reorder.parsers.parser import Parser
from reorder.scheme import TREES_SAMPLED, language_in_name
from reorder.tree import Tree

LINES_SAMPLED = 200  # enough to tell a text's script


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
    language = language_in_name(file)
    rule_set, parser = rules_and_parser(rules, reading.parser, language, progress=progress)
    return rule_set, _parsed(file, parser, rule_set.language, reading, progress)


def trees_in(
    file: Path, reading: Reading | None = None, *, progress: Progress = silent
) -> Iterator[Tree]:
    reading = reading or Reading()
    if tree_format(file):
        return read_trees(file, encoding=reading.encoding)
    language = language_in_name(file)
    parser = parser_for(RuleSet(language=language), reading.parser, progress=progress)
    return _parsed(file, parser, parser.language or language, reading, progress)


def lines_for(language: str, file: Path, reading: Reading, progress: Progress) -> Iterator[str]:
    """A file's sentences for a parser of `language`. Text in another script is refused."""
    rows = read_sentences(file, language, encoding=reading.encoding, progress=progress)
    lines = (line for _, line in rows)
    first = list(islice(lines, LINES_SAMPLED))
    if not suits(script := usual_script(first), known := find_language(language)):
        cause = f"this text is in {script} script, so it cannot be parsed as {known.name}."
        raise InputError(f"{cause} Give its trees, or rules and a parser for its language.", file)
    return chain(first, lines)


def _parsed(
    file: Path, parser: Parser, language: str, reading: Reading, progress: Progress
) -> Iterator[Tree]:
    split = tokeniser(language, tokenized=reading.tokenized).split
    sentences = map(split, lines_for(language, file, reading, progress))
    return parse(sentences, parser, workers=reading.workers, progress=progress)
