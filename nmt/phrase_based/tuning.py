"""Choosing the feature weights by minimum-risk training: for the highest expected dev score."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpus.ngrams import Pair
from corpus.progress import Progress, Step
from nmt import criterion
from nmt.engine import Lookup
from nmt.phrase_based.decoder import TEMPERATURE, Decoder
from nmt.phrase_based.lattice import Sampling, search
from nmt.phrase_based.options import find_options
from nmt.tuning import Pool, fit_weights, tuning_sets

ROUNDS = 7
_BEAM, _CANDIDATES = 20, 50


def tune(
    model: Decoder, dev: Sequence[Pair], *, lookup: Lookup | None, seed: int, progress: Progress
) -> Decoder:
    """Translate, fit the weights to all candidates so far, and repeat. The best round wins."""
    sources, references = zip(*dev, strict=True)
    options, pool = find_options(model.statistics, sources, lookup), Pool(references)
    sampling = Sampling(_CANDIDATES, TEMPERATURE, np.random.default_rng(seed))
    best, best_score = model, -1.0
    subsets = tuning_sets(sources)
    weights = [model.weights] * len(subsets)
    progress(Step("Tuning", 0, ROUNDS))
    for done in range(1, ROUNDS + 1):
        texts, features = search(options, sources, model.weights, _BEAM, sampling)
        counts = pool.count(texts._replace(lines=texts.lines.rows(texts.lines.firsts[:-1])))
        score = float(criterion.score(counts.sum(axis=0)))
        if score > best_score:
            best, best_score = model, score
        progress(Step("Tuning", done, ROUNDS, {criterion.LABEL: score}))
        if done < ROUNDS:
            pool.add_texts(texts, features)
            # The folds share these candidates, which costs them no search of their own.
            so_far = pool.candidates()
            weights = [
                fit_weights(start, so_far.of(rows))
                for start, rows in zip(weights, subsets, strict=True)
            ]
            model = replace(model, weights=weights[0])
    return replace(best, fold_weights=weights[1:])
