"""Weights for the features of candidate translations, chosen for the highest expected BLEU."""

import numpy as np

from corpus.ngrams import Floats
from eval import bleu

_SHARPNESS = 2.0
"""Scales scores, so that the expected translation is near the one that is chosen."""
_CAUTION = 0.2
"""BLEU points that a step must gain for each unit of its squared length."""


def fit_weights(start: Floats, features: Floats, counts: Floats) -> Floats:
    """`features` and BLEU's `counts` are by [sentence, candidate]."""
    from scipy.optimize import minimize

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
