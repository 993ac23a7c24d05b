"""Logistic regression over named clues."""

from collections import Counter
from collections.abc import Mapping, Sequence

_PENALTY = 1.0
_LEAST_WEIGHT = 0.02


def fit(
    examples: Sequence[tuple[Sequence[str], bool]], prior: Mapping[str, float]
) -> dict[str, float]:
    """Weights that add up to the log odds of True. With few examples they stay near `prior`."""
    if len(examples) < 2:
        return dict(prior)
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
    start = np.array([prior.get(clue, 0.0) for clue in names])
    signs = np.array([1 if answer else -1 for _, answer in examples])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        margins, moved = signs * (table @ weights), weights - start
        value = np.logaddexp(0, -margins).sum() + _PENALTY * (moved @ moved)
        return value, table.T @ (-signs * expit(-margins)) + 2 * _PENALTY * moved

    best = minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-5).x
    weights = {**prior, **dict(zip(names, best.round(2).tolist(), strict=True))}.items()
    return {clue: weight for clue, weight in weights if abs(weight) >= _LEAST_WEIGHT}
