"""The stage that examines a corpus: what is wrong with its training pairs."""

from dataclasses import replace

from pydantic import TypeAdapter

from corpus.cleaning import HeldOut
from corpus.health import Health, check_health
from corpus.tokenise import Tokeniser
from experiment.cache import Cache, Work, stage
from experiment.text.data import Data, located_held_out
from experiment.text.sources import Pairs, located
from experiment.text.splits import given_lines, held_out_text

HEALTH_FILE = "health.json"


def health_of(cache: Cache, data: Data) -> list[Health]:
    """Of each source of training pairs as it was given, before any split or cleaning."""
    held_out, reports = located_held_out(cache, data), []
    for source in data.sources:
        parts = {"train": located(cache, source.as_given(), data.encoding), **held_out}
        readers = [replace(t, tokenized=False) if source.tokenize else t for t in data.tokenisers]
        folder = examine(cache, parts, readers)
        reports.append(TypeAdapter(Health).validate_json((folder / HEALTH_FILE).read_bytes()))
    return reports


@stage(version=2)
def examine(work: Work, parts: dict[str, Pairs], tokenisers: list[Tokeniser]) -> None:
    given = given_lines(parts, tokenisers[0].language.code)
    held_out = HeldOut(held_out_text(given))
    health = check_health(given["train"], tokenisers, held_out=held_out, progress=work.progress)
    (work.out / HEALTH_FILE).write_bytes(TypeAdapter(Health).dump_json(health))
