"""A user's file, of text or of trees, together with the rules that suit it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from corpus.errors import InputError
from corpus.languages import Language
from corpus.progress import Progress, silent
from corpus.scripts import suits, usual_script
from corpus.tables.sentences import read_sentences
from corpus.tokenise import tokeniser
from reorder.formats.files import read_trees, tree_format
from reorder.language.loader import load_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import rules_and_parser
from reorder.parsers.parse import parse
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
    return _parsed(rules, file, reading, progress)


def trees_in(file: Path, reading: Reading, *, progress: Progress = silent) -> Iterator[Tree]:
    if tree_format(file):
        return read_trees(file, encoding=reading.encoding)
    return _parsed(None, file, reading, progress)[1]


def lines_for(
    language: Language, file: Path, reading: Reading, progress: Progress
) -> Iterator[str]:
    """A file's sentences for a parser of `language`. Text in another script is refused."""
    rows = read_sentences(file, language, encoding=reading.encoding, progress=progress)
    lines = (line for _, line in rows)
    first = list(islice(lines, LINES_SAMPLED))
    if not suits(script := usual_script(first), language):
        cause = f"this text is in {script} script, so it cannot be parsed as {language.name}."
        raise InputError(f"{cause} Give its trees, or rules and a parser for its language.", file)
    return chain(first, lines)


def _parsed(
    source: str | Path | None, file: Path, reading: Reading, progress: Progress
) -> tuple[RuleSet, Iterator[Tree]]:
    named = language_in_name(file)
    rules, parser = rules_and_parser(source, reading.parser, named, progress=progress)
    reader = tokeniser(rules.language, tokenized=reading.tokenized)
    sentences = map(reader.split, lines_for(reader.language, file, reading, progress))
    return rules, parse(sentences, parser, workers=reading.workers, progress=progress)
