"""The stage that examines a corpus: what is wrong with its training pairs."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from corpus.health import Examination, Health, check_health
from corpus.leaks import LeakFilter
from corpus.tokenise import Tokenisers
from experiment.text.data import Data, located_held_out
from experiment.text.sources import Pairs, held_out_text, located, read_pairs, read_parts
from runtime.cache import Cache, Work, one_file, stage
from runtime.tasks import map_tasks

LETTERS_WORTH_WORKERS = 4_000_000


def health_of(cache: Cache, data: Data) -> list[Health]:
    """Of each source of training pairs as it was given, before any split or cleaning."""
    held_out, reports = located_held_out(cache, data), []
    sources = [located(cache, source.as_given(), data.encoding) for source in data.sources]
    for number, source in enumerate(data.sources):
        readers = source.readers(data.tokenisers)
        *earlier, own = sources[: number + 1]
        report = examine(cache, own, earlier, readers, held_out, data.tokenisers)
        reports.append(TypeAdapter(Health).validate_json(report.read_bytes()))
    return reports


@stage(one_file, version=5)
def examine(
    work: Work[Path],
    source: Pairs,
    earlier: list[Pairs],
    readers: Tokenisers,
    held_out: dict[str, Pairs],
    tokenisers: Tokenisers,
) -> None:
    """`readers` are the source's own tokenisers, and `earlier` the sources that come before it."""
    lines = source.lines(readers, work.progress)
    letters = sum(len(side) for line in lines for side in line.sides)
    cache = work.cache if letters >= LETTERS_WORTH_WORKERS else replace(work.cache, cores=1)
    health = check_health(
        lines,
        readers,
        held_out=LeakFilter(held_out_text(read_parts(held_out, tokenisers, work.progress))),
        earlier=(line.sides for each in earlier for line in read_pairs(each, readers.languages)),
        side_by_side=partial(map_tasks, cache, _examined),
    )
    work.out.write_bytes(TypeAdapter(Health).dump_json(health))


def _examined(cache: Cache, examination: Examination) -> Any:
    return examination(cache.progress)
