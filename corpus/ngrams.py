"""Sentences as arrays of numbers, and a Witten-Bell n-gram model that scores many at once."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Sentences = Sequence[Sequence[str]]
"""Each sentence is a sequence of tokens."""
Pair = tuple[Sequence[str], Sequence[str]]
"""The tokens of a sentence and those of its translation."""

UNKNOWN, BOUNDARY, FIRST_WORD = 0, 1, 2


class Batch(NamedTuple):
    """Sentences as one array of word numbers, with a boundary before, between and after them."""

    words: Integers
    starts: Integers
    """Where the boundary before each sentence stands."""


def encode(sentences: Sentences, vocabulary: Mapping[str, int]) -> Batch:
    """`vocabulary` numbers its words from FIRST_WORD."""
    lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))
    numbers: Iterable[int] = map(vocabulary.get, chain.from_iterable(sentences), repeat(UNKNOWN))
    flat = np.fromiter(numbers, np.int64, lengths.sum())
    ends = np.cumsum(lengths)
    words = np.insert(flat, np.append(0, ends), BOUNDARY)
    return Batch(words, ends - lengths + np.arange(len(sentences)))


class _Level(NamedTuple):
    """The n-grams of one length. Each is coded as its history's index and its last word."""

    codes: Integers
    counts: Integers
    history_totals: Floats
    history_kinds: Integers


class NgramModel:
    def __init__(self, text: Batch, vocabulary_size: int, *, order: int) -> None:
        self._size = vocabulary_size + FIRST_WORD
        self._levels: list[_Level] = []
        words = text.words[1:]
        histories, known = np.zeros_like(words), 1
        for length in range(1, order + 1):
            whole = histories >= 0
            coded = histories[whole] * self._size + words[whole]
            codes, indices, counts = np.unique(coded, return_inverse=True, return_counts=True)
            of_history = codes // self._size
            totals = np.bincount(of_history, counts, known).astype(np.float64)
            self._levels.append(_Level(codes, counts, totals, np.bincount(of_history, None, known)))
            ending_here = np.full_like(words, -1)
            ending_here[whole] = indices
            histories, known = _shifted(ending_here, words, length), len(codes)

    def cross_entropy(self, text: Batch) -> Floats:
        """Bits per word of each sentence. Its end counts as a word."""
        words = text.words[1:]
        probabilities = np.full(len(words), 1 / self._size)
        histories = np.zeros_like(words)
        for length, level in enumerate(self._levels, 1):
            if not len(level.codes):
                break
            coded = histories * self._size + words
            places = np.minimum(np.searchsorted(level.codes, coded), len(level.codes) - 1)
            seen = level.codes[places] == coded
            kinds = np.where(histories >= 0, level.history_kinds[histories], 0)
            mixed = level.counts[places] * seen + kinds * probabilities
            totals = level.history_totals[histories] + kinds
            np.divide(mixed, totals, out=probabilities, where=kinds > 0)
            histories = _shifted(np.where(seen, places, -1), words, length)
        sizes = np.diff(np.append(text.starts, len(words)))
        return np.asarray(np.add.reduceat(-np.log2(probabilities), text.starts) / sizes)


def _shifted(ending_here: Integers, words: Integers, length: int) -> Integers:
    """The n-gram that ends at a word is the history of the next, but never across sentences."""
    histories = np.roll(ending_here, 1)  # the last boundary serves as the first
    if length > 1:
        histories[np.roll(words, 1) == BOUNDARY] = -1
    return histories
