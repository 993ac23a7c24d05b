"""Parsing as stages of 1,000 sentences, which runs of any size and the studio all share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from corpus.progress import track
from corpus.tokenise import Tokeniser
from experiment.text.prepared import write_tokens
from experiment.workspace.corrections import Corrections
from reorder.engine.reorderer import Reorderer
from reorder.engine.sentence import Sentence
from reorder.formats.stored import read_stored, write_stored
from reorder.language.syntax import RuleSet
from reorder.parsers.cost import tell_cost
from reorder.parsers.parse import parse
from reorder.parsers.parser import Parser
from reorder.tree import Tree
from runtime.cache import Cache, Work, one_file, stage
from runtime.tasks import map_tasks
from runtime.workers import batched

SHARD_SIZE = 1_000


@dataclass(frozen=True)
class Treebank:
    """Files of stored trees, which are read as the user has corrected them."""

    shards: Sequence[Path]
    corrections: Corrections = field(default_factory=Corrections)

    def __iter__(self) -> Iterator[Tree]:
        return (self.corrections.tree_for(t) for shard in self.shards for t in read_stored(shard))


@dataclass(frozen=True)
class ReorderedText:
    """A treebank's sentences in the order that rules give them."""

    trees: Treebank
    rules: RuleSet
    move: bool = True
    """Without it, words keep their order, and only what is inserted and dropped remains."""

    def __iter__(self) -> Iterator[Sentence]:
        for each in map(Reorderer(self.rules).apply, self.trees):
            yield each if self.move else replace(each, children=list(each.tree.children))

    def parts(self, shards: int) -> list["ReorderedText"]:
        groups = batched(self.trees.shards, shards)
        return [replace(self, trees=replace(self.trees, shards=group)) for group in groups]


@stage(one_file, version=5)  # raise it too when the same model would give other trees
def parse_shard(work: Work[Path], parser: Parser, lines: list[str]) -> None:
    write_stored(work.out, parse([line.split() for line in lines], parser))


def parse_in_shards(cache: Cache, sentences: Iterable[Sequence[str]], parser: Parser) -> Treebank:
    """Only the shards that are not cached are parsed."""
    parser = replace(parser, uses_gpu=parser.uses_gpu and cache.may_use_gpu)
    shards, one_shard = _shards(sentences), partial(_parse, parser)
    if missing := _missing(cache, shards, parser):
        if parser.seconds_a_word:  # as in `parse`, one copy of a large model is enough
            tell_cost(parser, _words_in(missing), cache.progress)
            cache = replace(cache, cores=1)
        parsed = map_tasks(cache, one_shard, missing, wants_gpu=lambda _: parser.uses_gpu)
        for _ in track(parsed, "Parsing, in thousands of lines", cache.progress, len(missing)):
            pass
    return Treebank([one_shard(cache, lines) for lines in shards])


def words_left(cache: Cache, sentences: Iterable[Sequence[str]], parser: Parser) -> int:
    """How many words `parse_in_shards` would still have to parse."""
    return _words_in(_missing(cache, _shards(sentences), parser))


@stage(one_file, version=1)
def fold_reordered(work: Work[Path], text: ReorderedText, reader: Tokeniser) -> None:
    write_tokens(work.out, (folded(sentence, reader) for sentence in text))


@stage(one_file, version=1)
def fold_with_affixes_apart(work: Work[Path], text: ReorderedText, reader: Tokeniser) -> None:
    write_tokens(work.out, (reader.fold(t.word for t in sentence.tokens) for sentence in text))


def folded(sentence: Sentence, reader: Tokeniser) -> list[str]:
    """A reordered sentence as a model gets it."""
    return reader.fold(sentence.text.split())


def _parse(parser: Parser, cache: Cache, lines: list[str]) -> Path:
    return parse_shard(cache, parser, lines)


def _shards(sentences: Iterable[Sequence[str]]) -> list[list[str]]:
    return list(batched(map(" ".join, sentences), SHARD_SIZE))


def _missing(cache: Cache, shards: list[list[str]], parser: Parser) -> list[list[str]]:
    return [lines for lines in shards if not parse_shard.is_done(cache, parser, lines)]


def _words_in(shards: list[list[str]]) -> int:
    return sum(len(line.split()) for lines in shards for line in lines)
