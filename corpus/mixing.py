"""Drawing from several sets of sentence pairs, so that a large one does not swamp the rest."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from random import Random
from typing import NamedTuple


class SourceSize(NamedTuple):
    lengths: Sequence[int]
    """The tokens of each pair."""
    max_pairs: int | None = None
    max_share: float | None = None
    """Of the tokens of all that is drawn."""


def draw(sources: Sequence[SourceSize], *, seed: int = 1) -> list[list[int]]:
    """For each source, the indices of as many pairs as its limits allow, chosen at random."""
    orders = [_shuffled(source, seed) for source in sources]
    running = [
        list(accumulate(source.lengths[index] for index in order))
        for source, order in zip(sources, orders, strict=True)
    ]
    sizes = [max(sums, default=0) for sums in running]
    allowed = _allowances(sizes, [source.max_share or 1 for source in sources])
    return [
        sorted(index for index, so_far in zip(order, sums, strict=True) if so_far <= most)
        for order, sums, most in zip(orders, running, allowed, strict=True)
    ]


def _shuffled(source: SourceSize, seed: int) -> list[int]:
    # Each has a generator of its own, so that changing one leaves the others' choice as it was.
    order = list(range(len(source.lengths)))
    Random(seed).shuffle(order)
    return order[: source.max_pairs]


def _allowances(sizes: list[int], shares: Sequence[float]) -> list[int]:
    """Cutting one set shrinks the whole, and so the others' allowances. Cut until none is over."""
    while True:
        total = sum(sizes)
        cut = [min(size, ceil(share * total)) for size, share in zip(sizes, shares, strict=True)]
        if cut == sizes:
            return sizes
        sizes = cut
