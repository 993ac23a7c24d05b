"""Choosing the feature weights by minimum-risk training: for the highest expected dev BLEU."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpus.ngrams import Floats
from corpus.progress import Progress, Step
from eval import bleu
from eval.metrics import sentence_counts
from nmt.minimum_risk import fit_weights
from nmt.phrase_based.model import Lookup, Model
from nmt.stream import Pair

ROUNDS = 8
_BEAM, _CANDIDATES = 20, 50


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
            weights = fit_weights(model.weights, np.hstack(features), np.hstack(counts))
            model = replace(model, weights=weights)
    return best
