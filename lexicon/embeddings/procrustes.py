"""Procrustes: the rotation that brings known translations closest together."""

import numpy as np

from lexicon.embeddings.csls import Matrix, Rows


def procrustes(sources: Matrix, targets: Matrix, pairs: Rows) -> tuple[Matrix, Matrix]:
    """Sources and targets in the targets' space. Each pair is a source row and a target row."""
    return sources @ best_rotation(sources, targets, pairs), targets


def best_rotation(sources: Matrix, targets: Matrix, pairs: Rows) -> Matrix:
    left, _, right = np.linalg.svd(sources[pairs[:, 0]].T @ targets[pairs[:, 1]])
    rotation: Matrix = left @ right
    return rotation
