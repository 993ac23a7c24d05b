"""Sentences without translations to try rules on: an uploaded file, or only what is typed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from corpus.errors import InputError
from corpus.languages import Language, find_language
from corpus.tokenise import Tokeniser
from experiment.stages.trees import parse_in_shards
from reorder.formats.files import read_trees, tree_format
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import default_parser, parser_for
from reorder.parsers.parser import Parser
from reorder.scheme import language_in_name
from reorder.source import Reading, lines_for
from reorder.tree import Tree
from runtime.cache import Cache
from workbench.studio.sentences import (
    MAX_SIZE,
    USUAL_SIZE,
    CorpusSentences,
    SentenceSet,
    schemes_of,
)


@dataclass(frozen=True)
class FileSentences:
    """A treebank or plain text, with no translations. With no file, only typed sentences."""

    file: Path | None = None
    bridge: str = ""
    """The code of the text's language, unless its name or the rules give another."""
    parser: str | None = None
    """The user's own, for the bridge."""

    def load(self, cache: Cache, rules: RuleSet) -> SentenceSet:
        trees = list(islice(self.all_trees(cache, rules, lines=USUAL_SIZE), MAX_SIZE))
        if self.file and tree_format(self.file):
            if not (schemes := schemes_of(trees, rules)):
                raise InputError("there is no tree in this file.", self.file.name)
            code = next((tree.language for tree in trees if tree.language), rules.language)
            return SentenceSet(trees, schemes, find_language(code))
        rules, named = self._reading(rules)
        if self.file is None and not (named or default_parser(rules)):  # tests may give their trees
            return SentenceSet([], [rules.scheme or "ud"], find_language(rules.language))
        parser = parser_for(rules, named, progress=cache.progress)
        return SentenceSet(trees, parser.schemes, self._language(parser), parser)

    def all_trees(self, cache: Cache, rules: RuleSet, lines: int | None = None) -> Iterable[Tree]:
        """Of plain text, only so many `lines` are parsed."""
        if self.file is None:
            return []
        if tree_format(self.file):
            return read_trees(self.file)
        parser = parser_for(*self._reading(rules), progress=cache.progress)
        reader = Tokeniser(self._language(parser))
        text = islice(lines_for(reader.language, self.file, Reading(), cache.progress), lines)
        return parse_in_shards(cache, map(reader.split, text), parser)

    def _reading(self, rules: RuleSet) -> tuple[RuleSet, str | None]:
        """The rules for the text's language, and the user's parser for it."""
        rules = rules.for_language(language_in_name(self.file or Path()))
        for_bridge = replace(rules, language=rules.language or self.bridge)
        if for_bridge.language == self.bridge and (self.parser or default_parser(for_bridge)):
            return for_bridge, self.parser
        return rules, None

    def _language(self, parser: Parser) -> Language:
        reading = Reading(bridge=self.bridge if parser.language == self.bridge else None)
        return reading.as_read(parser.language)


SentenceSource = CorpusSentences | FileSentences
