"""When to learn how fast, and when to stop."""

import math
from collections.abc import Sequence

from nmt.curve import Point
from nmt.neural.presets import Hyperparameters

_WARM_UP_SHARE = 0.05
_MISSES_TO_HALVE = 3


def learning_rate(hyper: Hyperparameters, share_done: float, curve: Sequence[Point]) -> float:
    if hyper.schedule == "halving":
        halvings = sum(run > 0 and run % _MISSES_TO_HALVE == 0 for run in _misses(curve))
        return hyper.learning_rate * 0.5**halvings
    rising, falling = share_done / _WARM_UP_SHARE, (1 - share_done) / (1 - _WARM_UP_SHARE)
    return hyper.learning_rate * min(rising, falling)


def out_of_patience(hyper: Hyperparameters, curve: Sequence[Point]) -> bool:
    return bool(curve) and _misses(curve)[-1] >= hyper.patience


def _misses(curve: Sequence[Point]) -> list[int]:
    """At each validation, how many in a row have bettered neither the score nor the loss.

    The score alone would stop a slow start, and the loss rises while translations still improve.
    """
    runs, run, score, loss = [], 0, -math.inf, math.inf
    for point in curve:
        run = 0 if point.dev_score > score or point.dev_loss < loss else run + 1
        score, loss = max(score, point.dev_score), min(loss, point.dev_loss)
        runs.append(run)
    return runs
