"""Procrustes: the rotation that brings known translations closest together."""

import numpy as np

from lexicon.embeddings.csls import Matrix, Rows, nearest

REFINED_WORDS = 10_000  # rarer words have vectors too rough to learn from


def procrustes(sources: Matrix, targets: Matrix, pairs: Rows) -> Matrix:
    """`pairs` has a source row and a target row on each line. Map with `sources @ rotation`."""
    left, _, right = np.linalg.svd(sources[pairs[:, 0]].T @ targets[pairs[:, 1]])
    rotation: Matrix = left @ right
    return rotation


def mutual_neighbours(sources: Matrix, targets: Matrix) -> Rows:
    """The pairs of common words, already in one space, that choose each other."""
    sources, targets = sources[:REFINED_WORDS], targets[:REFINED_WORDS]
    forward, backward = nearest(sources, targets)[0][:, 0], nearest(targets, sources)[0][:, 0]
    rows = np.flatnonzero(backward[forward] == np.arange(len(forward)))
    return np.stack([rows, forward[rows]], axis=1)
