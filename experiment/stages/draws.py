"""Several translations of each monolingual line, for the epochs to take in turn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from corpus.progress import track
from corpus.text import read_lines
from corpus.token import Token
from corpus.workers import batched
from experiment.cache import Cache, Work
from experiment.spread import spread
from experiment.stages.augmentation import Reordering, write_examples
from experiment.stages.trees import TREES

FEWEST, MOST = 2, 8
LINES_IN_ALL = 250_000  # more text trains for fewer epochs, so it needs fewer draws
SHARDS_PER_TASK = 10

Draw = Callable[[Iterable[Sequence[Token]], int, int], Iterator[Sequence[Sequence[str]]]]
"""From reordered sentences, a count and a seed to that many translations of each."""


def write_draws(work: Work, draw: Draw, trees: list[Path], reordering: Reordering) -> None:
    """Writes the folder `source` with a file for each draw, and `examples.tsv`."""
    lines = sum(1 for shard in trees for _ in read_lines(shard / TREES))
    count = min(max(LINES_IN_ALL // lines, FEWEST), MOST)
    tasks = list(enumerate(batched(trees, SHARDS_PER_TASK)))
    parts = spread(work.cache, partial(_drawn, draw, count, reordering), tasks)
    (folder := work.out / "source").mkdir()
    paths = [folder / str(number) for number in range(count)]
    with ExitStack() as stack:
        files = [stack.enter_context(p.open("w", encoding="utf-8", newline="\n")) for p in paths]
        for part in track(parts, "Drawing translations", work.progress, len(tasks)):
            for file, own in zip(files, zip(*part, strict=True), strict=True):
                file.writelines(f"{line}\n" for line in own)
    write_examples(work.out, reordering(trees), paths[0])


def _drawn(
    draw: Draw, count: int, reordering: Reordering, _cache: Cache, task: tuple[int, list[Path]]
) -> list[list[str]]:
    seed, shards = task
    sentences = (sentence.tokens for sentence in reordering(shards))
    return [list(map(" ".join, translations)) for translations in draw(sentences, count, seed)]
