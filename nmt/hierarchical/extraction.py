"""Cutting rules from phrase pairs, by making gaps of one or two smaller pairs inside them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import Floats, Integers
from eval.ngrams import positions
from nmt.overlap import running_totals
from nmt.phrase_based.extraction import LONGEST_PHRASE, LinkedSide, tight
from nmt.phrase_based.language_model import PADDING

LONGEST_PAIR = 10
"""In source words, of a phrase pair that rules are cut from."""
SOURCE_SYMBOLS, TARGET_SYMBOLS = 5, LONGEST_PHRASE
FIRST_GAP, SECOND_GAP = -2, -3
"""Symbols beside the words. Gaps are numbered by their order in the source."""


class Cuts(NamedTuple):
    """One side of some occurrences of rules. A second gap that is not there is empty."""

    start: Integers
    end: Integers
    first_start: Integers
    first_end: Integers
    second_start: Integers
    second_end: Integers

    def total(self, totals: Floats | Integers) -> Floats:
        """Over the words that are left, of values whose running totals these are."""
        start, end, *gaps = (totals[places] for places in self)
        return np.asarray(end - start - (gaps[1] - gaps[0]) - (gaps[3] - gaps[2]))

    def sizes(self) -> Integers:
        """In symbols."""
        first, second = self.first_end - self.first_start, self.second_end - self.second_start
        return np.asarray(self.end - self.start - first - second + 1 + (second > 0))

    def where(self, kept: np.ndarray) -> "Cuts":
        return Cuts(*(places[kept] for places in self))

    def symbols(self, words: Integers, width: int) -> NDArray[np.int32]:
        """As padded rows."""
        columns, place = np.empty((width, len(self.start)), np.int32), self.start
        for column in columns:
            column[:] = words.take(place, mode="clip")
            first, second = place == self.first_start, place == self.second_start
            column[first], column[second] = FIRST_GAP, SECOND_GAP
            column[place >= self.end] = PADDING
            place = np.where(first, self.first_end, np.where(second, self.second_end, place + 1))
        return columns.T


def cut_rules(source: LinkedSide, target: LinkedSide) -> tuple[Cuts, Cuts]:
    """Each keeps a linked word, and no two gaps are adjacent in its source."""
    pairs = np.array(tight(source, target, LONGEST_PAIR))
    link_counts = source.link_counts()
    gaps = pairs[:, (link_counts[pairs[0]] > 0) & (link_counts[pairs[1] - 1] > 0)]
    gaps = gaps[:, np.argsort(gaps[0], kind="stable")]
    from_word = np.searchsorted(gaps[0], np.arange(len(source.words) + 2))

    def inside(start: Integers, room: Integers | int, end: Integers) -> tuple[Integers, Integers]:
        """The gaps that begin within `room` words from `start`, each with the row it is for."""
        sizes = (from_word[np.minimum(start + room, end)] - from_word[start]).clip(0)
        rows = np.arange(len(start)).repeat(sizes)
        found = from_word[start][rows] + positions(sizes)
        fits = gaps[1, found] <= end[rows]
        return rows[fits], found[fits]

    outer, first = inside(pairs[0], SOURCE_SYMBOLS, pairs[1])
    room = SOURCE_SYMBOLS - 2 - (gaps[0, first] - pairs[0, outer])
    rows, second = inside(gaps[1, first] + 1, room.clip(0), pairs[1, outer])
    whole, early = pairs[:, np.append(outer, outer[rows])], gaps[:, np.append(first, first[rows])]
    late = np.hstack([np.zeros((4, len(outer)), np.int64), gaps[:, second]])
    here, there = (Cuts(*whole[side], *early[side], *late[side]) for side in ([0, 1], [2, 3]))
    fits = (here.sizes() <= SOURCE_SYMBOLS) & (there.sizes() <= TARGET_SYMBOLS)
    kept = np.flatnonzero(fits & (here.total(running_totals(link_counts)) > 0))
    return here.where(kept), there.where(kept)
