"""Finding the known words that are spelled most like a rare one, such as other forms of it."""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from corpus.ngrams import Floats, Integers
from nmt.phrase_based.trie import ranks_in_runs
from nmt.records import sorted_together

_MOST, _LEAST_SIMILARITY = 5, 0.3
_WORDS_AT_ONCE = 500
_LONGEST = 40  # letters of a word that are compared


class Matches(NamedTuple):
    asked: Integers
    known: Integers
    similarity: Floats
    """The cosine of the two words' letter n-grams, of which the rare ones count more."""


class SpellingIndex:
    def __init__(self, words: Sequence[str]) -> None:
        self._numbers: dict[str, int] = {}
        pieces = [
            [self._numbers.setdefault(piece, len(self._numbers)) for piece in _pieces(word)]
            for word in words
        ]
        uses = np.bincount([n for own in pieces for n in own], minlength=len(self._numbers) + 1)
        self._rarity = np.log((len(words) + 3) / (uses + 2))  # the last is for any new piece
        self._known = self._vectors(pieces).T.tocsr()

    def matches(self, words: Sequence[str]) -> Matches:
        """A word does not match itself."""
        new, nothing = len(self._numbers), np.zeros(0, np.int64)
        found = [Matches(nothing, nothing, np.zeros(0))]
        for start in range(0, len(words), _WORDS_AT_ONCE):
            part = words[start : start + _WORDS_AT_ONCE]
            pieces = [[self._numbers.get(piece, new) for piece in _pieces(word)] for word in part]
            cosines = (self._vectors(pieces) @ self._known).tocoo()
            near = np.flatnonzero((cosines.data > _LEAST_SIMILARITY) & (cosines.data < 0.999))
            near = near[np.lexsort((cosines.col[near], -cosines.data[near], cosines.row[near]))]
            near = near[ranks_in_runs(cosines.row[near]) < _MOST]
            found.append(Matches(start + cosines.row[near], cosines.col[near], cosines.data[near]))
        return sorted_together(found)

    def _vectors(self, pieces: list[list[int]]) -> Any:
        from scipy.sparse import csr_array

        rows = np.arange(len(pieces)).repeat([*map(len, pieces)])
        columns = np.array([n for own in pieces for n in own], np.int64)
        squares = self._rarity[columns]
        values = np.sqrt(squares / np.bincount(rows, squares)[rows])
        return csr_array((values, (rows, columns)), (len(pieces), len(self._rarity)))


def _pieces(word: str) -> list[str]:
    """Runs of three and four letters, and longer beginnings, since most languages add suffixes."""
    marked = f" {unicodedata.normalize('NFD', word)[:_LONGEST]} "
    runs = [marked[at : at + size] for size in (3, 4) for at in range(len(marked) - size + 1)]
    return [*dict.fromkeys(runs), *(marked[:size] for size in range(5, min(len(marked), 8)))]
