"""Self-learning: fitting a mapping again to the translations that it is surest of."""

from collections.abc import Callable

import numpy as np

from corpus.progress import Progress, track
from lexicon.embeddings.csls import Matrix, Rows, nearest

ROUNDS = 4
COMMON_WORDS = 10_000  # rarer words have vectors too rough to learn from

Mapped = tuple[Matrix, Matrix]
"""Both languages' vectors in one space."""


def refined(
    mapped: Mapped, fit: Callable[[Rows], Mapped], seeds: Rows, progress: Progress
) -> Mapped:
    for _ in track(range(ROUNDS), "Refining the mapping", progress):
        mapped = fit(np.unique(np.concatenate([seeds, _mutual_neighbours(*mapped)]), axis=0))
    return mapped


def _mutual_neighbours(sources: Matrix, targets: Matrix) -> Rows:
    sources, targets = sources[:COMMON_WORDS], targets[:COMMON_WORDS]
    forward, backward = nearest(sources, targets)[0][:, 0], nearest(targets, sources)[0][:, 0]
    rows = np.flatnonzero(backward[forward] == np.arange(len(forward)))
    return np.stack([rows, forward[rows]], axis=1)
