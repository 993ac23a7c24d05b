"""How fast this machine is, from a few seconds of the real work. The cache keeps the answers.

Training and parsing are timed by the processor's clock, so that other programs do not distort them.
"""

import json
import platform
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from corpus.files import write_text
from corpus.gpus import usable_gpus
from corpus.progress import track
from corpus.sample.pairs import written_pairs
from experiment.cache import Cache, Work, stage
from nmt.settings import Settings
from nmt.stream import Pair
from reorder.parsers.parse import Parser, parse

FILE = "speed.json"
BATCH_SIZES = (400, 2_000)
TOKENS, WORDS = 12_000, 4_000
"""Of the made-up text that is trained on."""
REFERENCE_SECONDS = 0.0013
"""What `_count_pairs` takes on the machine where the costs in `estimate` were measured."""


@dataclass(frozen=True)
class TrainingSpeed:
    per_token: float
    per_update: float
    gpus: int


def training_speed(cache: Cache, settings: Settings, sentence_length: float) -> TrainingSpeed:
    """Seconds on one core, or one GPU, for models of this shape."""
    shape = replace(settings, subwords=False, epochs=None, patience=None, batch_tokens=None)
    length = 10 if sentence_length < 17 else 28
    folder = time_training(cache, _machine(), replace(shape, beam=None, dropout=None), length)
    return TrainingSpeed(**json.loads((folder / FILE).read_bytes()))


def seconds_a_word(cache: Cache, parser: Parser) -> float:
    return float((time_parsing(cache, _machine(), parser) / FILE).read_text())


def slowness(cache: Cache) -> float:
    """How long plain Python takes here, against the reference machine."""
    return float((time_python(cache, _machine()) / FILE).read_text()) / REFERENCE_SECONDS


@stage(version=1)
def time_training(work: Work, machine: list[str], settings: Settings, length: int) -> None:
    pairs = _made_up_pairs(length)
    sizes = track(BATCH_SIZES, "Measuring the speed of training", work.progress)
    small, large = (_seconds_a_token(pairs, replace(settings, batch_tokens=n)) for n in sizes)
    per_update = max(0.0, small - large) / (1 / BATCH_SIZES[0] - 1 / BATCH_SIZES[1])
    gpus = 0 if settings.device == "cpu" else len(usable_gpus())
    speed = TrainingSpeed(max(0.0, large - per_update / BATCH_SIZES[1]), per_update, gpus)
    write_text(work.out / FILE, json.dumps(asdict(speed)))


@stage(version=1)
def time_parsing(work: Work, machine: list[str], parser: Parser) -> None:
    sentences = [pair.english for pair in written_pairs()]
    for batch in track([sentences[:20], sentences], "Measuring the parser's speed", work.progress):
        started = time.process_time()  # the first batch loads the model
        words = sum(len(tree.words) for tree in parse(batch, parser))
    write_text(work.out / FILE, str((time.process_time() - started) / words))


@stage(version=2)
def time_python(work: Work, machine: list[str]) -> None:
    pairs = _made_up_pairs(10)[:100]  # short tries, so that some meet no other program
    write_text(work.out / FILE, str(min(_count_pairs(pairs) for _ in range(60))))


def _machine() -> list[str]:
    return [platform.node(), platform.python_version(), version("torch")]


def _made_up_pairs(length: int) -> list[Pair]:
    random = Random(1)
    words = [f"w{number % WORDS}" for number in range(TOKENS)]
    sides = [random.sample(words, TOKENS) for _ in range(2)]
    starts = [0]
    while (end := starts[-1] + round(length * random.uniform(0.7, 1.3))) <= TOKENS:
        starts.append(end)
    # Sources are mostly longer than their English.
    return [(sides[0][a : b + (b - a) // 3], sides[1][a:b]) for a, b in pairwise(starts)]


class _TimedError(Exception):
    """Breaks off the training."""


def _seconds_a_token(pairs: list[Pair], settings: Settings) -> float:
    """Of the faster of the second and third epoch. The first also compiles kernels."""
    from nmt.training import train

    starts: list[float] = []

    def examples(seed: int, epoch: int) -> Iterable[Pair]:
        if epoch:
            starts.append(time.process_time())
        if len(starts) == 3:
            raise _TimedError
        return pairs

    with TemporaryDirectory() as folder, suppress(_TimedError):
        # So many epochs, and so large a dev set, that no validation falls among the first three.
        train(examples, pairs, Path(folder), replace(settings, epochs=1_000), threads=1)
    tokens = sum(len(target) + 1 for _, target in pairs)
    return min(later - earlier for earlier, later in pairwise(starts)) / tokens


def _count_pairs(pairs: list[Pair]) -> float:
    started = time.perf_counter()  # Windows' processor clock is too coarse for this
    Counter(f"{a} {b}" for source, target in pairs for a in source for b in target)
    return time.perf_counter() - started
