"""A user's file, of text or of trees, together with the rules that suit it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from corpus.contractions import as_bridge, as_parsed
from corpus.errors import InputError
from corpus.languages import Language, find_language
from corpus.progress import Progress, silent
from corpus.scripts import suits, usual_script
from corpus.tables.sentences import read_sentences
from corpus.tokenise import Tokeniser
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
    """How to get trees from a file. Only `bridge` and `encoding` matter if it holds trees."""

    bridge: str | None = None  # the file's language; by default its name, rules or parser tell
    parser: str | None = None  # by default, the one that the rules are written for
    tokenized: bool = False
    entities: bool = False  # find entity types even if no rule asks for them
    encoding: str = "utf-8"
    workers: int | None = 1  # None for all cores

    def language_of(self, file: Path) -> Language:
        """Its code is empty if neither `bridge` nor the file's name tells."""
        named = language_in_name(file)
        if not self.bridge:
            return named
        if named.code not in ("", (bridge := find_language(self.bridge)).code):
            cause = f"by its name this is {named.name}, but the bridge is {bridge.name}."
            raise InputError(f"{cause} Give the bridge's text, or rename the file.", file)
        return bridge

    def as_read(self, code: str) -> Language:
        return (as_bridge if self.bridge else as_parsed)(find_language(code))


def rules_and_trees(
    rules: str | Path, file: Path, reading: Reading | None = None, *, progress: Progress = silent
) -> tuple[RuleSet, Iterator[Tree]]:
    """The named set's rules for this file's kind of tree, and a stream of those trees."""
    reading = reading or Reading()
    if tree_format(file):
        trees = trees_in(file, reading)
        sample = list(islice(trees, TREES_SAMPLED))
        return load_rules(rules, trees=sample), chain(sample, trees)
    return _parsed(rules, file, reading, progress)


def trees_in(file: Path, reading: Reading, *, progress: Progress = silent) -> Iterator[Tree]:
    if not tree_format(file):
        return _parsed(None, file, reading, progress)[1]
    if not reading.bridge:
        return read_trees(file, encoding=reading.encoding)
    bridge = as_bridge(reading.language_of(file))
    trees = read_trees(file, encoding=reading.encoding, language=bridge)
    return (replace(tree, language=tree.language or bridge.code) for tree in trees)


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
    named = reading.language_of(file)
    rules, parser = rules_and_parser(source, reading.parser, named, progress=progress)
    parser = replace(parser, entities=parser.entities or reading.entities)
    reader = Tokeniser(reading.as_read(rules.language), reading.tokenized)
    sentences = map(reader.split, lines_for(reader.language, file, reading, progress))
    return rules, parse(sentences, parser, workers=reading.workers, progress=progress)
