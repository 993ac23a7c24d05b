"""Logistic regression over named clues."""

from collections import Counter
from collections.abc import Sequence

_PENALTY = 1.0
_LEAST_WEIGHT = 0.02


def fit(examples: Sequence[tuple[Sequence[str], bool]]) -> dict[str, float]:
    """The weights that add up to the log odds of True. The empty clue, the bias, is in all."""
    if len(answers := {answer for _, answer in examples}) < 2:
        return {"": 1 if True in answers else -1}
    import numpy as np  # reading a model needs none of these
    from numpy.typing import NDArray
    from scipy.optimize import minimize
    from scipy.sparse import csr_array
    from scipy.special import expit

    counts = Counter(clue for clues, _ in examples for clue in clues)
    names = [clue for clue, count in counts.items() if count > 1]
    column = {clue: at for at, clue in enumerate(names)}
    rows = [[column[clue] for clue in clues if clue in column] for clues, _ in examples]
    columns, starts = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    table = csr_array((np.ones(len(columns)), columns, starts))
    signs = np.array([1 if answer else -1 for _, answer in examples])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        margins = signs * (table @ weights)
        value = np.logaddexp(0, -margins).sum() + _PENALTY * (weights @ weights)
        return value, table.T @ (-signs * expit(-margins)) + 2 * _PENALTY * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-5).x
    weights = zip(names, best.round(2).tolist(), strict=True)
    return {clue: weight for clue, weight in weights if abs(weight) >= _LEAST_WEIGHT}
