"""How fast this machine is, from a few seconds of the real work. The cache keeps the answers."""

import json
import platform
import time
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from corpus.files import write_text
from corpus.progress import Step, track
from corpus.sample.pairs import written_pairs
from nmt.engines import ENGINES
from nmt.settings import Settings
from reorder.parsers.parse import parse
from reorder.parsers.parser import Parser
from runtime.cache import Cache, Work, one_file, stage


def engine_speed(
    cache: Cache, engine: str, settings: Settings, sentence_length: float
) -> dict[str, float]:
    """Measured once for each shape of model, on short or on long sentences."""
    shape = replace(settings, subwords=False, epochs=None, patience=None, batch_tokens=None)
    shape = ENGINES[engine].used(replace(shape, beam=None, dropout=None))
    file = time_engine(cache, _machine(), engine, shape, 10 if sentence_length < 17 else 28)
    return dict(json.loads(file.read_bytes()))


def seconds_a_word(cache: Cache, parser: Parser) -> float:
    if parser.seconds_a_word:  # measuring it would need the model, which may not be fetched yet
        return parser.seconds_a_word
    parser = replace(parser, uses_gpu=parser.uses_gpu and cache.may_use_gpu)
    machine = _machine() + ["GPU"] * parser.uses_gpu
    return float(time_parsing(cache, machine, parser).read_text())


@stage(one_file, version=2)
def time_engine(
    work: Work[Path], machine: list[str], engine: str, settings: Settings, length: int
) -> None:
    task = f"Measuring the speed of the {engine} engine"
    work.progress(Step(task, 0, 1))
    write_text(work.out, json.dumps(ENGINES[engine].measure(settings, length)))
    work.progress(Step(task, 1, 1))


@stage(one_file, version=2)
def time_parsing(work: Work[Path], machine: list[str], parser: Parser) -> None:
    sentences = [pair.english for pair in written_pairs()]
    for batch in track([sentences[:20], sentences], "Measuring the parser's speed", work.progress):
        started = time.process_time()  # the first batch loads the model
        words = sum(len(tree.words) for tree in parse(batch, parser))
    write_text(work.out, str((time.process_time() - started) / words))


def _machine() -> list[str]:
    return [platform.node(), platform.python_version(), version("torch")]
