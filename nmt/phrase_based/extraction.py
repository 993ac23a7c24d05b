"""Finding the phrase pairs that agree with the word links, in all sentences at once."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from corpus.links import Links
from corpus.ngrams import BOUNDARY, Batch, Integers
from nmt.overlap import running_totals
from nmt.phrase_based.features import APART, MONOTONE, SWAP

LONGEST_PHRASE = 7


class LinkedSide(NamedTuple):
    """One language of a linked corpus."""

    words: Integers
    links: Integers
    """The position in `words` of each link's end on this side."""

    def link_counts(self) -> Integers:
        return np.bincount(self.links, minlength=len(self.words))


class Spans(NamedTuple):
    """Occurrences of phrase pairs. An end is the position after the last word."""

    source_start: Integers
    source_end: Integers
    target_start: Integers
    target_end: Integers


def linked_sides(
    source: Batch, target: Batch, links: Sequence[Links]
) -> tuple[LinkedSide, LinkedSide]:
    ends = np.array(list(chain.from_iterable(links)), np.int64).reshape(-1, 2)
    sizes = list(map(len, links))
    return (
        LinkedSide(source.words, np.repeat(source.starts + 1, sizes) + ends[:, 0]),
        LinkedSide(target.words, np.repeat(target.starts + 1, sizes) + ends[:, 1]),
    )


def extract(source: LinkedSide, target: LinkedSide) -> Spans:
    """Every pair of spans that holds a link and that no link leaves.

    A word that is a phrase nowhere is paired with each word that it is linked to. Without that it
    would be unknown outside the contexts in which it was seen.
    """
    spans = Spans(*np.hstack(list(_widened(tight(source, target, LONGEST_PHRASE), target))))
    alone = source.words[spans.source_start[spans.source_end - spans.source_start == 1]]
    needed = ~np.isin(source.words[source.links], alone)
    here, there = source.links[needed], target.links[needed]
    return Spans(*np.hstack([spans, (here, here + 1, there, there + 1)]))


def orientations(spans: Spans, source: LinkedSide, target: LinkedSide) -> tuple[Integers, Integers]:
    """How each occurrence lies to the target word before it, and to the one after it."""
    boundaries = (np.flatnonzero(side.words == BOUNDARY) for side in (source, target))
    here, there = np.hstack([(source.links, target.links), tuple(boundaries)])
    links = here * len(target.words) + there

    def lie(neighbour: Integers, in_order: Integers, swapped: Integers) -> Integers:
        linked = np.isin(np.array([in_order, swapped]) * len(target.words) + neighbour, links)
        return np.select(list(linked), [MONOTONE, SWAP], APART)

    before, after = spans.source_start - 1, spans.source_end
    return lie(spans.target_start - 1, before, after), lie(spans.target_end, after, before)


def tight(source: LinkedSide, target: LinkedSide, longest: int) -> Spans:
    """The pairs of up to `longest` source words whose target begins and ends with a linked word."""
    first, last = np.full_like(source.words, len(target.words)), np.full_like(source.words, -1)
    np.minimum.at(first, source.links, target.links)
    np.maximum.at(last, source.links, target.links)
    source_links, target_links = (running_totals(side.link_counts()) for side in (source, target))
    start = np.flatnonzero(source.words != BOUNDARY)
    low, high, found = first[start], last[start], []
    for length in range(1, longest + 1):
        end = start + length
        low, high = np.minimum(low, first[end - 1]), np.maximum(high, last[end - 1])
        closed = (
            source_links[end] - source_links[start] == target_links[high + 1] - target_links[low]
        )
        found.append(np.array([start, end, low, high + 1])[:, closed & (low <= high)])
        goes_on = source.words[end] != BOUNDARY
        start, low, high = start[goes_on], low[goes_on], high[goes_on]
    return Spans(*np.hstack(found))


def _widened(spans: Spans, target: LinkedSide) -> Iterator[Integers]:
    """Each pair with every choice of the unlinked target words around it."""
    taken = (target.link_counts() > 0) | (target.words == BOUNDARY)
    fences = np.flatnonzero(taken)
    start, end = spans.target_start, spans.target_end
    room_before = start - 1 - fences[np.searchsorted(fences, start) - 1]
    room_after = fences[np.searchsorted(fences, end)] - end
    room, rows = LONGEST_PHRASE - (end - start), np.array(spans)
    for before, after in product(range(LONGEST_PHRASE), repeat=2):
        fits = (before <= room_before) & (after <= room_after) & (before + after <= room)
        yield rows[:, fits] + np.array([[0], [0], [-before], [after]])
