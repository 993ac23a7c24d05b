"""Finding the test sentences that have a near-duplicate in the training text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.leaks import LeakFilter
from corpus.ngrams import Flags, Integers, Sentences
from eval.ngrams import lengths_of, positions

BATCH = 4096
Hashes = NDArray[np.uint64]


class _Variants(NamedTuple):
    whole: Hashes  # for each sentence
    masked: Hashes  # for each word: its sentence with any word in its place
    shortened: Hashes  # for each word: its sentence without it
    sentences: Integers  # for each word


def near_duplicates(sentences: Sentences, training: Iterable[Sequence[str]]) -> Flags:
    """Whether each sentence is within one edit of a training line, or the leak filter finds it."""
    held_out, given_away = LeakFilter(map(" ".join, sentences)), set[int]()

    def searched() -> Iterator[Sequence[str]]:
        for words in training:
            given_away.update(held_out.given_away(" ".join(words)))
            yield words

    flags = within_one_edit(sentences, searched())
    flags[list(given_away)] = True
    return flags


def within_one_edit(sentences: Sentences, training: Iterable[Sequence[str]]) -> Flags:
    """Whether each sentence is within one changed, added or dropped word of a training line.

    The training lines stream through. Sentences are compared by 64-bit hashes.
    """
    ours = _variants(sentences)
    keys = np.concatenate([ours.whole, ours.masked, ours.shortened])
    owners = np.concatenate([np.arange(len(sentences)), ours.sentences, ours.sentences])
    distinct, key_numbers = np.unique(keys, return_inverse=True)
    # Both being shortened to the same can take two edits, so those hits are kept apart.
    met, met_shortened = np.zeros((2, len(distinct)), bool)
    lines = iter(training)
    while len(distinct) and (batch := list(islice(lines, BATCH))):
        theirs = _variants(batch)
        met[_find(np.concatenate([theirs.whole, theirs.masked]), distinct)] = True
        met_shortened[_find(theirs.shortened, distinct)] = True
    flags = met_shortened[key_numbers[: len(sentences)]]
    flags[owners[met[key_numbers]]] = True
    return flags


def _find(hashes: Hashes, distinct: Hashes) -> Integers:
    hashes = np.sort(hashes)  # sorted look-ups stay in the processor's cache
    places = distinct.searchsorted(hashes).clip(max=len(distinct) - 1)
    return np.asarray(places[distinct[places] == hashes])


def _variants(sentences: Sentences) -> _Variants:
    """A sentence's hash is the sum of its words' hashes, each times a number for its position."""
    lengths = lengths_of(sentences)
    ends, position = lengths.cumsum(), positions(lengths)
    owner = np.arange(len(lengths)).repeat(lengths)
    words = np.fromiter(map(hash, chain.from_iterable(sentences)), np.int64).view(np.uint64)
    weights = np.random.PCG64(0).random_raw(lengths.max(initial=0) + 1) | np.uint64(1)

    terms = words * weights[position + 1]
    sums = np.cumulative_sum(terms, include_initial=True)
    moved_left = np.cumulative_sum(words * weights[position], include_initial=True)
    whole = sums[ends] - sums[ends - lengths]
    before = sums[:-1] - sums[ends - lengths][owner]
    after = moved_left[ends][owner] - moved_left[1:]
    return _Variants(whole, whole[owner] - terms + weights[position + 1], before + after, owner)
