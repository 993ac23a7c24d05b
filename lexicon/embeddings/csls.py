"""Nearest neighbours by CSLS, which marks down the hubs that lie close to everything."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from corpus.progress import Progress, silent, track

Matrix = NDArray[np.floating]
Rows = NDArray[np.intp]

NEIGHBOURS = 10
BLOCK_CELLS = 4_000_000  # similarities held at one time


def unit(matrix: Matrix) -> Matrix:
    scaled: Matrix = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)
    return scaled.astype(np.float32)


def nearest(
    sources: Matrix, targets: Matrix, *, count: int = 1, progress: Progress = silent
) -> tuple[Rows, Matrix]:
    """For each source, the best `count` targets and their cosines."""
    sources, targets = unit(sources), unit(targets)
    blocks = _cosines(targets, sources, "Finding hubs among the vectors", progress)
    hubness = np.concatenate([_top(block, NEIGHBOURS)[1].mean(axis=1) for block in blocks])
    # CSLS is 2 cos - the target's hubness - the source's, and the last changes no ranking.
    penalty = hubness / 2
    blocks = _cosines(sources, targets, "Finding translations", progress)
    found = [_top(np.subtract(block, penalty, out=block), count) for block in blocks]
    best, scores = (np.concatenate(part) for part in zip(*found, strict=True))
    return best, scores + penalty[best]


def mutual_neighbours(sources: Matrix, targets: Matrix) -> Rows:
    forward, backward = nearest(sources, targets)[0][:, 0], nearest(targets, sources)[0][:, 0]
    rows = np.flatnonzero(backward[forward] == np.arange(len(forward)))
    return np.stack([rows, forward[rows]], axis=1)


def _cosines(queries: Matrix, targets: Matrix, task: str, progress: Progress) -> Iterator[Matrix]:
    size = max(64, BLOCK_CELLS // len(targets))
    for start in track(range(0, len(queries), size), task, progress):
        yield queries[start : start + size] @ targets.T


def _top(scores: Matrix, count: int) -> tuple[Rows, Matrix]:
    """Each row's highest scores, best first, with their columns. This overwrites them."""
    rows = np.arange(len(scores))
    columns, values = [], []
    for _ in range(min(count, scores.shape[1])):  # for so few, quicker than partitioning
        columns.append(best := scores.argmax(axis=1))
        values.append(scores[rows, best])
        scores[rows, best] = -np.inf
    return np.stack(columns, axis=1), np.stack(values, axis=1)
