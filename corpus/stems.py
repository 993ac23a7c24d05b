"""Which beginnings of words each line has, found for a whole corpus at once.

A stem is the first five letters of a word, a letter of a script without spaces, or a question mark.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from corpus.scripts import UNSPACED

_STEM_LENGTH, _LETTERS_READ, _LINES_AT_ONCE = 5, 1_000, 2_000
_ALONE = regex.compile(rf"[{UNSPACED}?؟？]")
_IN_A_WORD = regex.compile(r"\w")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # a stem is known by a 64-bit hash of its letters


def stem_matrices(sides: Sequence[Sequence[str]]) -> list[Any]:
    """For each side, a sparse matrix of lines by stems. The sides share their columns."""
    from scipy import sparse  # slow to import

    starts, kinds = range(0, len(sides[0]), _LINES_AT_ONCE), _Kinds()
    parts = [[_stems(side[n : n + _LINES_AT_ONCE], kinds) for n in starts] for side in sides]
    columns = np.unique(np.concatenate([stems for side in parts for stems, _, _ in side]))
    matrices = []
    for side in parts:
        own = np.concatenate([columns.searchsorted(stems)[found] for stems, found, _ in side])
        ends = np.concatenate([[0], *(counts for _, _, counts in side)]).cumsum()
        cells = np.ones(len(own), np.float32), own.astype(np.int32), ends.astype(np.int32)
        matrix = sparse.csr_array(cells, (len(sides[0]), len(columns)))
        matrix.sum_duplicates()
        matrix.data[:] = 1
        matrices.append(matrix)
    return matrices


class _Kinds:
    """For each character met so far, whether it is a stem alone, and whether words hold it."""

    def __init__(self) -> None:
        self._met, self._alone, self._in_word = np.zeros((3, 0x110000), bool)

    def of(self, chars: NDArray[np.intp]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        for code in np.unique(chars[~self._met[chars]]).tolist():
            self._met[code] = True
            self._alone[code] = bool(_ALONE.match(chr(code)))
            self._in_word[code] = bool(_IN_A_WORD.match(chr(code)))
        return self._alone[chars], self._in_word[chars]


def _stems(lines: Sequence[str], kinds: _Kinds) -> tuple[NDArray[Any], ...]:
    """The different stems, each stem of the text as an index into them, and each line's count."""
    lowered = [line[:_LETTERS_READ].lower() for line in lines]
    text = " ".join(["", *lowered, " " * _STEM_LENGTH]).encode("utf-32-le", "surrogatepass")
    chars = np.frombuffer(text, np.uint32).astype(np.intp)
    alone, in_word = kinds.of(chars)
    spaced = in_word & ~alone
    starts = np.flatnonzero(alone[1:] | (spaced[1:] & ~in_word[:-1])) + 1
    hashes, goes_on = chars[starts].astype(np.uint64), spaced[starts]
    for offset in range(1, _STEM_LENGTH):
        goes_on &= spaced[at := starts + offset]
        hashes = hashes * _MULTIPLIER + (chars[at] * goes_on).astype(np.uint64)
    line_ends = np.cumsum([0, *(len(line) + 1 for line in lowered)])
    stems, found = np.unique(hashes, return_inverse=True)
    return stems, found.astype(np.int32), np.diff(starts.searchsorted(line_ends))
