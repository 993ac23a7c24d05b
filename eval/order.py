"""How close an order of words is to the order of their translations."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import fmean

Places = Sequence[float | None]
"""For each word, where it stands in the translation. None if it has no link."""


def word_places(links: Iterable[tuple[int, int]], size: int) -> list[float | None]:
    """A word's place is the mean of the positions that it is linked to."""
    linked: list[list[int]] = [[] for _ in range(size)]
    for word, position in links:
        linked[word].append(position)
    return [sum(positions) / len(positions) if positions else None for positions in linked]


def comparable_pairs(places: Places) -> int:
    """The pairs of linked words whose places differ."""
    counts = Counter(place for place in places if place is not None).values()
    return (sum(counts) ** 2 - sum(count**2 for count in counts)) // 2


def agreement(order: Iterable[int], places: Places) -> int:
    """Pairs in the translation's order, less pairs against it."""
    seen: list[float] = []
    balance = 0
    for word in order:
        if (place := places[word]) is not None:
            at = bisect_right(seen, place)
            balance += bisect_left(seen, place) - (len(seen) - at)
            seen.insert(at, place)
    return balance


def kendall_tau(order: Iterable[int], places: Places) -> float | None:
    """From -1 (mirrored) to 1 (the same order). None if no pair can be compared."""
    pairs = comparable_pairs(places)
    return agreement(order, places) / pairs if pairs else None


def fuzzy_reordering_score(order: Iterable[int], places: Places) -> float | None:
    """From 0 to 1: the share of neighbours that are neighbours, or tied, in the translation too."""
    linked = [place for word in order if (place := places[word]) is not None]
    ranks = {place: rank for rank, place in enumerate(sorted(set(linked)))}
    if len(ranks) < 2:
        return None
    return fmean([0 <= ranks[right] - ranks[left] <= 1 for left, right in pairwise(linked)])


def mean_score(scores: Iterable[float | None]) -> float | None:
    """The corpus score: the mean over the sentences that have one."""
    known = [score for score in scores if score is not None]
    return fmean(known) if known else None
