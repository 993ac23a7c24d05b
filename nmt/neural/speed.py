"""Timing a few epochs, by the processor's clock, so that other programs do not distort it."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from corpus.ngrams import Pair
from nmt.engine import Training
from nmt.neural.training import train_network
from nmt.settings import Settings

BATCH_SIZES = (400, 2_000)
TOKENS, WORDS = 12_000, 4_000
"""Of the made-up text that is trained on."""


def measure_training(settings: Settings, sentence_length: int) -> dict[str, float]:
    pairs = _made_up_pairs(sentence_length)
    small, large = (_seconds_a_token(pairs, replace(settings, batch_tokens=n)) for n in BATCH_SIZES)
    an_update = max(0.0, small - large) / (1 / BATCH_SIZES[0] - 1 / BATCH_SIZES[1])
    return {"a token": max(0.0, large - an_update / BATCH_SIZES[1]), "an update": an_update}


def _made_up_pairs(length: int) -> list[Pair]:
    random = Random(1)
    words = [f"w{number % WORDS}" for number in range(TOKENS)]
    sides = [random.sample(words, TOKENS) for _ in range(2)]
    starts = [0]
    while (end := starts[-1] + round(length * random.uniform(0.7, 1.3))) <= TOKENS:
        starts.append(end)
    # Sources are mostly longer than their translations.
    return [(sides[0][a : b + (b - a) // 3], sides[1][a:b]) for a, b in pairwise(starts)]


class _TimedError(Exception):
    """Breaks off the training."""


def _seconds_a_token(pairs: list[Pair], settings: Settings) -> float:
    """Of the faster of the second and third epoch. The first also compiles kernels."""
    starts: list[float] = []

    def examples(seed: int, epoch: int) -> Iterable[Pair]:
        if epoch:
            starts.append(time.process_time())
        if len(starts) == 3:
            raise _TimedError
        return pairs

    with TemporaryDirectory() as folder, suppress(_TimedError):
        # So many epochs, and so large a dev set, that no validation falls among the first three.
        endless = replace(settings, epochs=1_000)
        train_network(Training(examples, pairs, endless, threads=1), Path(folder))
    tokens = sum(len(target) + 1 for _, target in pairs)
    return min(later - earlier for earlier, later in pairwise(starts)) / tokens
