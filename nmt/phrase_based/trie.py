"""N-grams as the nodes of a trie that is one sorted array, so that many are looked up at once."""

import numpy as np

from corpus.ngrams import BOUNDARY, Integers

ROOT, ABSENT = 0, -1
WORD_BITS = 31


def number_ngrams(words: Integers, longest: int) -> tuple[Integers, Integers]:
    """The trie of a text, and the node of each of its n-grams by [length, first position].

    Shorter n-grams get lower numbers. One may begin or end with a boundary, but not cross it.
    """
    nodes = np.full((longest + 1, len(words)), ABSENT)
    nodes[0] = ROOT
    levels = [np.array([np.iinfo(np.int64).min])]  # the root: first, and nobody's child
    starts = np.arange(len(words))
    for length in range(1, longest + 1):
        coded = nodes[length - 1, starts] << WORD_BITS | words[starts + length - 1]
        codes, indices = np.unique(coded, return_inverse=True)
        nodes[length, starts] = indices + sum(map(len, levels))
        levels.append(codes)
        goes_on = (words[starts + length - 1] != BOUNDARY) | (length == 1)
        starts = starts[goes_on & (starts + length < len(words))]
    return np.concatenate(levels), nodes


def children(trie: Integers, nodes: Integers, words: Integers) -> Integers:
    """Where each word leads from its node. From ABSENT, every word leads to ABSENT."""
    coded = nodes << WORD_BITS | words
    places = np.minimum(np.searchsorted(trie, coded), len(trie) - 1)
    return np.where(trie[places] == coded, places, ABSENT)


def ranks_in_runs(values: Integers) -> Integers:
    """For each value, how many equal ones stand directly before it."""
    places = np.arange(len(values))
    begins = np.diff(values, prepend=values[:1] - 1) != 0
    return np.asarray(places - np.maximum.accumulate(places * begins))
