"""Totals and agreement for better, equal and worse judgments."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from eval.significance import SignTest

Judgments = Mapping[int, int]
"""For each judged sentence: 1 if the system is better than the baseline, -1 if worse, else 0."""


class Agreement(NamedTuple):
    sentences: int
    """How many both have judged."""
    share: float
    kappa: float
    """Cohen's. NaN where chance alone would make them agree."""


def totals(judgments: Judgments) -> SignTest:
    counts = Counter(judgments.values())
    return SignTest(counts[1], counts[-1], counts[0])


def combined(judges: Iterable[Judgments]) -> Judgments:
    """The way that the judges lean on each sentence, so that a test counts it once."""
    balance: Counter[int] = Counter()
    for judgments in judges:
        balance.update(judgments)
    return {sentence: (votes > 0) - (votes < 0) for sentence, votes in balance.items()}


def agreement(first: Judgments, second: Judgments) -> Agreement:
    pairs = [(first[sentence], second[sentence]) for sentence in first.keys() & second.keys()]
    if not pairs:
        return Agreement(0, float("nan"), float("nan"))
    share = sum(a == b for a, b in pairs) / len(pairs)
    ours, theirs = (Counter(side) for side in zip(*pairs, strict=True))
    chance = sum(ours[answer] * theirs[answer] for answer in ours) / len(pairs) ** 2
    kappa = (share - chance) / (1 - chance) if chance < 1 else float("nan")
    return Agreement(len(pairs), share, kappa)
