"""Choosing the feature weights by minimum-risk training: for the highest expected dev BLEU."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpus.ngrams import Floats, Pair
from corpus.progress import Progress, Step
from eval import bleu
from eval.metrics import sentence_counts
from nmt.engine import Lookup
from nmt.phrase_based.decoder import Decoder
from nmt.tuning import fit_weights, tuning_sets

ROUNDS = 8
_BEAM, _CANDIDATES = 20, 50


def tune(
    model: Decoder, dev: Sequence[Pair], *, lookup: Lookup | None, seed: int, progress: Progress
) -> Decoder:
    """Translate, fit the weights to all candidates so far, and repeat. The best round wins."""
    sources, references = zip(*dev, strict=True)
    repeated = [reference for reference in references for _ in range(_CANDIDATES)]
    random = np.random.default_rng(seed)
    features: list[Floats] = []
    counts: list[Floats] = []
    best, best_score = model, -1.0
    subsets = tuning_sets(sources)
    weights = [model.weights] * len(subsets)
    progress(Step("Tuning", 0, ROUNDS))
    for done in range(1, ROUNDS + 1):
        draw = int(random.integers(1 << 32))
        found = list(model.paths(sources, _CANDIDATES, lookup=lookup, beam=_BEAM, seed=draw))
        rows = sentence_counts("bleu", [t for each in found for t in each.tokens], repeated)
        counts.append(rows.reshape(len(dev), _CANDIDATES, -1))
        features.append(np.array([each.features for each in found]))
        score = float(bleu.score(counts[-1][:, 0].sum(axis=0)))
        if score > best_score:
            best, best_score = model, score
        progress(Step("Tuning", done, ROUNDS, {"dev BLEU": score}))
        if done < ROUNDS:
            # The folds share these candidates, which costs them no search of their own.
            so_far = np.hstack(features), np.hstack(counts)
            weights = [
                fit_weights(start, *(table[rows] for table in so_far))
                for start, rows in zip(weights, subsets, strict=True)
            ]
            model = replace(model, weights=weights[0])
    return replace(best, fold_weights=weights[1:])
