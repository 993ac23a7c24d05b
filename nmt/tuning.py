"""Tuning the weights of a model's features on dev, without flattering its dev score.

Dev is cut into folds, and weights are also tuned without each of them. A dev sentence is then
translated with weights that never saw its reference.
"""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import Floats, Sentences
from eval import bleu
from nmt.engine import Model, Search, Translation

FOLDS = 4
_SHARPNESS = 2.0
"""Scales scores, so that the expected translation is near the one that is chosen."""
_CAUTION = 0.2
"""BLEU points that a step must gain for each unit of its squared length."""


def tuning_sets(sources: Sentences) -> list[NDArray[np.bool_]]:
    """All of dev, and then what is left without each fold."""
    folds = np.array(list(map(fold_of, sources)))
    return [folds != left_out for left_out in range(-1, FOLDS)]


def cross_fitted(model: Model, sources: Sentences, search: Search) -> list[Translation]:
    """Translate dev itself as if it were new text."""
    models, found = model.folds() or [model], dict[int, list[Translation]]()
    for fold, own in enumerate(models):
        rows = [n for n, source in enumerate(sources) if fold_of(source) % len(models) == fold]
        found.update(zip(rows, own.candidates([sources[n] for n in rows], 1, search), strict=True))
    return [found[row][0] for row in range(len(sources))]


def fit_weights(start: Floats, features: Floats, counts: Floats) -> Floats:
    """For the highest expected BLEU. `features` and its `counts` are by [sentence, candidate]."""
    from scipy.optimize import minimize

    if not len(features):
        return start
    # A candidate that was drawn again must not weigh more for it.
    marks = np.arange(len(features))[:, None] + 1j * (features @ start).round(4)
    _, kept = np.unique(marks, return_index=True)  # sorted by sentence, which is the real part
    owners = kept // features.shape[1]
    features, counts = (each.reshape(-1, each.shape[-1])[kept] for each in (features, counts))
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    nudges = 1e-3 * np.eye(counts.shape[1])

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = features @ (_SHARPNESS * weights)
        chances = np.exp(scores - np.maximum.reduceat(scores, firsts)[owners])
        chances /= np.add.reduceat(chances, firsts)[owners]
        expected = chances @ counts
        value = float(bleu.score(expected))
        gains = counts @ ((bleu.score(expected + nudges) - value) / nudges.max())
        gains -= np.add.reduceat(chances * gains, firsts)[owners]
        step = weights - start
        slope = _SHARPNESS * (chances * gains) @ features
        return _CAUTION * float(step @ step) - value, 2 * _CAUTION * step - slope

    return np.asarray(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 30}).x)


def fold_of(source: Sequence[str]) -> int:
    """By its text, so that a repeated sentence stays in one fold."""
    return crc32(ascii(list(source)).encode()) % FOLDS
