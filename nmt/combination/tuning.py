"""Weighing a combination's features on dev, so that it is no worse there than either engine."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corpus.ngrams import Floats, Integers, Pair
from nmt import criterion
from nmt.combination.model import FEATURES, Combination
from nmt.engine import Search, Translation
from nmt.tuning import Candidates, by_fold, fit_weights, fold_of, objective, tuning_sets

BOTH, NEURAL, PHRASE_BASED = "both", "neural", "phrase-based"

_STARTS = (
    np.array([0.8, 0.8, 0.2, 0.4, 0.2, 0.5, 0.2, 0.2, 0.0, 0.5, 0.0, 0.0]),
    np.array([0.1, 0.3, 0.0, 0.2, 0.5, 2.0, 0.0, 0.1, 0.0, 0.2, 0.0, 0.5]),
)
"""Weights of `FEATURES` for text like the training text, and for other text. Fitting stays near."""
_ALONE = {NEURAL: np.eye(len(FEATURES))[-2], PHRASE_BASED: np.eye(len(FEATURES))[-1]}


class Tuned(NamedTuple):
    model: Combination
    translations: list[Translation]
    """Of dev, each by weights that never saw its reference."""
    scores: dict[str, float]
    """Of such translations by each engine and by both, the winner's first."""


def tune(model: Combination, dev: Sequence[Pair], search: Search) -> Tuned:
    sources, references = zip(*dev, strict=True)
    found = by_fold(
        model.phrase_based,
        sources,
        lambda fold, own: replace(model, phrase_based=fold).choices(own, search),
    )
    owners = np.arange(len(found)).repeat([len(each.translations) for each in found])
    translations = [each for own in found for each in own.translations]
    counts = criterion.count(
        [each.tokens for each in translations], [references[n] for n in owners]
    )
    features = np.vstack([each.features for each in found])
    pool = Candidates(owners, features.astype(np.float32), counts.astype(np.float32))
    weights, *others = (_fitted(pool.of(rows)) for rows in tuning_sets(sources))
    by_others = np.array([_chosen(pool, each) for each in others])
    chosen = {BOTH: by_others[list(map(fold_of, sources)), range(len(sources))]}
    chosen |= {name: _chosen(pool, alone) for name, alone in _ALONE.items()}
    totals = {name: _totals(pool, rows) for name, rows in chosen.items()}
    winner, *_ = ranking = sorted(totals, key=lambda name: -float(objective(totals[name])))
    return Tuned(
        replace(model, weights=_ALONE.get(winner, weights).tolist()),
        [translations[row] for row in chosen[winner]],
        {name: float(criterion.score(totals[name])) for name in ranking},
    )


def _fitted(pool: Candidates) -> Floats:
    found = (fit_weights(start, pool) for start in _STARTS)
    return max(found, key=lambda weights: float(objective(_totals(pool, _chosen(pool, weights)))))


def _chosen(pool: Candidates, weights: Floats) -> Integers:
    """The row of each sentence's best candidate."""
    order = np.lexsort((-pool.features @ weights, pool.owners))
    return order[np.flatnonzero(np.diff(pool.owners, prepend=-1))]


def _totals(pool: Candidates, rows: Integers) -> Floats:
    return np.asarray(pool.counts[rows].sum(axis=0, dtype=float))
