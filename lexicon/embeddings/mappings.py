"""Mappings fitted to known translations: Procrustes, a plain rotation, and GeoMM.

GeoMM (Jawanpuria et al. 2019): a rotation for each language, and one metric for both.
It fits X U B V' Y' to the 0/1 matrix of known translations by least squares, with an L2 penalty
on B. The paper searches for the rotations U, V and the metric B by Riemannian conjugate gradient.
But every matrix is some U B V' and has the norm of its B, so this is ridge regression in the
product. We solve that exactly, and its singular value decomposition gives the three factors.
"""

import numpy as np

from lexicon.embeddings.csls import Matrix, Rows

PENALTY = 10  # in units of the mean curvature of the fit, so that it suits any size of dictionary


def procrustes(sources: Matrix, targets: Matrix, pairs: Rows) -> tuple[Matrix, Matrix]:
    """Sources and targets in the targets' space. Each pair is a source row and a target row."""
    return sources @ best_rotation(sources, targets, pairs), targets


def best_rotation(sources: Matrix, targets: Matrix, pairs: Rows) -> Matrix:
    left, _, right = np.linalg.svd(sources[pairs[:, 0]].T @ targets[pairs[:, 1]])
    rotation: Matrix = left @ right
    return rotation


def geomm(sources: Matrix, targets: Matrix, pairs: Rows) -> tuple[Matrix, Matrix]:
    """Sources and targets in the shared space: times U and V, and then the root of B."""
    left, metric, right = np.linalg.svd(fitted_product(sources, targets, pairs))
    root = np.sqrt(metric)
    return sources @ (left * root).astype(np.float32), targets @ (right.T * root).astype(np.float32)


def fitted_product(sources: Matrix, targets: Matrix, pairs: Rows) -> Matrix:
    x, y = (side[np.unique(rows)] for side, rows in zip((sources, targets), pairs.T, strict=True))
    (x_variances, x_axes), (y_variances, y_axes) = (
        np.linalg.eigh(side.T.astype(np.float64) @ side) for side in (x, y)
    )
    agreement = x_axes.T @ (sources[pairs[:, 0]].T @ targets[pairs[:, 1]]) @ y_axes
    curvature = np.outer(x_variances, y_variances)
    product: Matrix = x_axes @ (agreement / (curvature + PENALTY * curvature.mean())) @ y_axes.T
    return product
