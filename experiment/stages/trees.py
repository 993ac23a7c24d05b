"""Parsing as stages of 1,000 sentences, which runs of any size and the studio all share."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from corpus.progress import track
from corpus.workers import batched
from experiment.cache import Cache, Work, stage
from experiment.spread import spread
from experiment.workspace.corrections import Corrections
from reorder.formats.stored import read_stored, write_stored
from reorder.parsers.parse import parse
from reorder.parsers.parser import Parser
from reorder.tree import Tree

SHARD_SIZE = 1_000
TREES = "trees.jsonl"


@stage(version=2)  # raise it too when the same model would give other trees
def parse_shard(work: Work, parser: Parser, lines: list[str]) -> None:
    write_stored(work.out / TREES, parse([line.split() for line in lines], parser))


def parse_in_shards(cache: Cache, sentences: Iterable[Sequence[str]], parser: Parser) -> list[Path]:
    """The shards' folders in order, parsing those that are not cached."""
    shards = list(batched(map(" ".join, sentences), SHARD_SIZE))
    one_shard = partial(_parse, parser)
    if missing := [lines for lines in shards if not parse_shard.is_done(cache, parser, lines)]:
        parsed = spread(cache, one_shard, missing, wants_gpu=lambda _: parser.uses_gpu)
        for _ in track(parsed, "Parsing, in thousands of lines", cache.progress, len(missing)):
            pass
    return [one_shard(cache, lines) for lines in shards]


def read_shards(shards: Iterable[Path], corrections: Corrections) -> Iterator[Tree]:
    return (corrections.tree_for(tree) for shard in shards for tree in read_stored(shard / TREES))


def _parse(parser: Parser, cache: Cache, lines: list[str]) -> Path:
    return parse_shard(cache, parser, lines)
