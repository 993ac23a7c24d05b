"""Choosing the feature weights by minimum-risk training: for the highest expected dev score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypeVar

import numpy as np

from corpus.errors import InputError
from corpus.ngrams import Floats, Pair, Sentences
from corpus.progress import Progress
from nmt.engine import Lookup
from nmt.phrase_based.decoder import TEMPERATURE, Decoder
from nmt.phrase_based.features import WORDS
from nmt.phrase_based.lattice import Sampling
from nmt.tuning import Draw, tune_weights

D = TypeVar("D", bound=Decoder)

MAX_DEV_PAIRS = 1_000
BEAM, CANDIDATES = 20, 30
_LENGTH_STEPS, _NEAR_ENOUGH = (1.0, 0.7, 0.5), 0.08


def usable_pairs(dev: Sequence[Pair], seed: int) -> list[Pair]:
    usable = [pair for pair in dev if all(pair)]
    if not usable:
        raise InputError("There are no dev pairs to tune on. Give a few hundred.")
    return Random(seed).sample(usable, MAX_DEV_PAIRS) if len(usable) > MAX_DEV_PAIRS else usable


def tune(
    model: D, dev: Sequence[Pair], *, lookup: Lookup | None, seed: int, progress: Progress
) -> D:
    sources, references = zip(*dev, strict=True)
    sampling = Sampling(CANDIDATES, TEMPERATURE, np.random.default_rng(seed))
    draw = partial(model.searcher(sources, lookup), beam=BEAM, sampling=sampling)
    start = at_length(draw, model.weights, references)
    weights, *others = tune_weights(draw, start, sources, references, progress)
    return replace(model, weights=weights, fold_weights=others)


def at_length(draw: Draw, weights: Floats, references: Sentences) -> Floats:
    """With a weight for words at which the output is about as long as the references.

    Fitting is led astray by candidates that are all too long, or all too short.
    """
    wanted, words = sum(map(len, references)), np.eye(len(weights))[WORDS]
    for step in _LENGTH_STEPS:
        lines = draw(weights)[0].lines
        ratio = np.diff(lines.starts)[lines.firsts[:-1]].sum() / wanted
        if abs(ratio - 1) < _NEAR_ENOUGH:
            break
        weights = weights - step * np.tanh(3 * (ratio - 1)) * words
    return weights
