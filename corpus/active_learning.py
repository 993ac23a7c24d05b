"""Active learning: the sentences whose translation would teach the most for each word of effort.

An n-gram is worth how often the text has it, and less each time that the pairs have it too.
Sentences are taken greedily. Worth only ever falls, so only the best one need be weighed again.
"""

import heapq
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from corpus.ngrams import BOUNDARY, FIRST_WORD, Floats, Integers

ORDER = 3
DECAY = 0.5
"""An n-gram keeps this share of its worth with each pair that has it. One is too few to align."""
LONGER = 0.5
"""What an n-gram counts for, beside one that is a word shorter."""
OWN_OCCURRENCE = 0.8
"""Taken off each frequency, since most of what a text has once will never come again."""
OVERHEAD = 1
"""The effort of starting on a sentence, in words."""


class Ranked(NamedTuple):
    line: int
    """Its index in the text."""
    words: int
    new_words: list[str]
    """Those that neither the pairs nor an earlier choice have."""


def words_in(tokens: Iterable[str]) -> int:
    """Punctuation is no effort."""
    return sum(map(_is_word, tokens))


class Coverage:
    """What the pairs lack of a text. Both are tokenised and folded, and in the same language."""

    def __init__(self, paired: Iterable[Sequence[str]], text: Iterable[Sequence[str]]) -> None:
        numbers = defaultdict[str, int](count(FIRST_WORD).__next__)
        known, wanted = _numbered(paired, numbers), _numbered(text, numbers)
        self._spellings = [""] * FIRST_WORD + list(numbers)
        self._has_word = np.zeros(len(self._spellings), bool)
        self._has_word[known] = True
        self._starts = np.flatnonzero(np.append(1, wanted == BOUNDARY))
        ngrams, worths = list[Integers](), list[Floats]()
        for length, own in enumerate(_ngrams(np.append(known, wanted))):
            kinds = own.max(initial=0) + 1
            in_pairs = np.bincount(own[: len(known)], minlength=kinds)
            in_text = np.bincount(own := own[len(known) :], minlength=kinds)
            worth = (in_text - OWN_OCCURRENCE).clip(0) * DECAY**in_pairs * LONGER**length
            worth[:FIRST_WORD] = 0
            ngrams.append(own + sum(map(len, worths)))
            worths.append(worth)
        self._ngrams, self._worth = np.column_stack(ngrams), np.concatenate(worths)
        self._sizes = self._sums(np.array(list(map(_is_word, self._spellings)), int)[wanted])

    def ranking(self) -> Iterator[Ranked]:
        """The best first. Each counts as translated once the caller has passed it to `add`."""
        # These count a repeated n-gram twice. That is a bound, which is all that the heap needs.
        bounds = self._sums(self._worth[self._ngrams].sum(axis=1))
        usable = np.flatnonzero(self._sizes)
        costs = -(bounds / (self._sizes + OVERHEAD))[usable]
        heapq.heapify(heap := list(zip(costs.tolist(), usable.tolist(), strict=True)))
        while heap:
            _, line = heapq.heappop(heap)
            words = int(self._sizes[line])
            gain = float(self._worth[np.unique(self._of(line))].sum()) / (words + OVERHEAD)
            if heap and (-gain, line) > heap[0]:
                heapq.heappush(heap, (-gain, line))
            else:
                yield Ranked(line, words, self._new_words(line))

    def add(self, line: int) -> None:
        self._worth[self._of(line)] *= DECAY
        self._has_word[self._of(line)[:, 0]] = True

    def _new_words(self, line: int) -> list[str]:
        words = self._of(line)[:, 0]
        new = (self._spellings[n] for n in dict.fromkeys(words[~self._has_word[words]].tolist()))
        return [word for word in new if any(map(str.isalpha, word))]

    def _of(self, line: int) -> Integers:
        """By [word, length - 1]: the n-gram that starts there."""
        return self._ngrams[self._starts[line] : self._starts[line + 1]]

    def _sums(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self._starts[:-1])


def _is_word(token: str) -> bool:
    return any(map(str.isalnum, token))


def _numbered(sentences: Iterable[Sequence[str]], numbers: defaultdict[str, int]) -> Integers:
    """With a boundary after each sentence."""
    ended = ([*map(numbers.__getitem__, sentence), BOUNDARY] for sentence in sentences)
    return np.asarray(array("q", chain.from_iterable(ended)), np.int64)


def _ngrams(words: Integers) -> Iterator[Integers]:
    """For each length, the number of the n-gram from each place. BOUNDARY stands for none."""
    yield (numbers := words)
    for extra in range(1, ORDER):
        last = np.roll(words, -extra)
        coded = numbers * (words.max(initial=0) + 1) + last
        is_whole = (numbers != BOUNDARY) & (last != BOUNDARY)
        numbers = np.where(
            is_whole, np.unique(coded, return_inverse=True)[1] + FIRST_WORD, BOUNDARY
        )
        yield numbers
