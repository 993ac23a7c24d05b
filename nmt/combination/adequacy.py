"""How well the words of one sentence account for those of another, by IBM model 1."""

from typing import NamedTuple

import numpy as np

from corpus.ngrams import BOUNDARY, Batch, Floats, Integers
from eval.ngrams import positions

_ROUNDS = 6
_SMOOTHING = 0.01
_FLOOR = 1e-4
"""The chance of a word that nothing accounts for."""
_WORD_BITS = 32


class WordTable(NamedTuple):
    keys: Integers
    """A given word and a word that it accounts for, in rising order."""
    chances: Floats

    def score(self, given: Batch, explained: Batch) -> Floats:
        """The log probability of each sentence of `explained`."""
        keys, words, owners = _cells(given, explained)
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        chances = np.bincount(words, self.chances[places] * (self.keys[places] == keys))
        logarithms = np.log(chances / np.bincount(words) + _FLOOR)
        return np.asarray(np.bincount(owners, logarithms, len(given.starts)))


def learn_word_table(given: Batch, explained: Batch) -> WordTable:
    cells, words, _ = _cells(given, explained)
    keys, kinds = np.unique(cells, return_inverse=True)
    firsts, chances = keys >> _WORD_BITS, np.ones(len(keys))
    for _ in range(_ROUNDS):
        shares = chances[kinds]
        counts = np.bincount(kinds, shares / np.bincount(words, shares)[words])
        chances = counts / (np.bincount(firsts, counts)[firsts] + _SMOOTHING)
    kept = chances > _FLOOR
    return WordTable(keys[kept], chances[kept].astype(np.float32))


def _cells(given: Batch, explained: Batch) -> tuple[Integers, Integers, Integers]:
    """The key and the explained word of each pair of words, and the sentence of each such word.

    The boundary before a given sentence accounts for words that translate nothing.
    """
    is_word = explained.words != BOUNDARY
    owners = (~is_word).cumsum()[is_word] - 1
    widths = np.diff(given.starts, append=len(given.words) - 1)[owners]
    words = np.arange(len(owners)).repeat(widths)
    firsts = given.words[given.starts[owners][words] + positions(widths)]
    return firsts << _WORD_BITS | explained.words[is_word][words], words, owners
