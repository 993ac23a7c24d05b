"""Choosing the feature weights by minimum-risk training: for the highest expected dev BLEU."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpus.ngrams import Floats
from corpus.progress import Progress, Step
from eval import bleu
from eval.metrics import sentence_counts
from nmt.phrase_based.model import Lookup, Model
from nmt.stream import Pair

ROUNDS = 8
_BEAM, _CANDIDATES = 20, 50
_SHARPNESS = 2.0
"""Scales scores, so that the expected translation is near the one that is chosen."""
_CAUTION = 0.2
"""BLEU points that a step must gain for each unit of its squared length."""


def tune(
    model: Model, dev: Sequence[Pair], *, lookup: Lookup | None, seed: int, progress: Progress
) -> Model:
    """Translate, fit the weights to all candidates so far, and repeat. The best round wins."""
    sources, references = zip(*dev, strict=True)
    repeated = [reference for reference in references for _ in range(_CANDIDATES)]
    random = np.random.default_rng(seed)
    features: list[Floats] = []
    counts: list[Floats] = []
    best, best_score = model, -1.0
    progress(Step("Tuning", 0, ROUNDS))
    for done in range(1, ROUNDS + 1):
        draw = int(random.integers(1 << 32))
        found = list(model.candidates(sources, _CANDIDATES, lookup=lookup, beam=_BEAM, seed=draw))
        rows = sentence_counts("bleu", [t for each in found for t in each.tokens], repeated)
        counts.append(rows.reshape(len(dev), _CANDIDATES, -1))
        features.append(np.array([each.features for each in found]))
        score = float(bleu.score(counts[-1][:, 0].sum(axis=0)))
        if score > best_score:
            best, best_score = model, score
        progress(Step("Tuning", done, ROUNDS, {"dev BLEU": score}))
        if done < ROUNDS:
            weights = _fitted(model.weights, np.hstack(features), np.hstack(counts))
            model = replace(model, weights=weights)
    return best


def _fitted(start: Floats, features: Floats, counts: Floats) -> Floats:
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
