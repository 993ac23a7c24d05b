"""Signs that two lines are not translations of each other. Each gives indices of pairs."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_OUTLIER = 5
_LONG_NUMBER = re.compile(r"\d\d{2,}")  # `re` skips ahead to a class, but not to a repeat
_GROUPING = re.compile(r"(?<=\d)[,.，\s](?=\d{3}(?!\d))")


def odd_lengths(pairs: Sequence[Sequence[str]]) -> list[int]:
    """Pairs whose lengths differ by far more than is usual in this corpus."""
    lengths, whole = scaled_lengths(pairs)
    if whole.sum() < 5:
        return []
    gaps = length_gaps(*lengths.T)
    deviation = max(1.4826 * float(np.median(gaps[whole])), 0.25)  # robust to outliers
    return [int(index) for index in np.flatnonzero(whole & (gaps > _OUTLIER * deviation))]


def other_numbers(pairs: Sequence[Sequence[str]]) -> list[int]:
    """Pairs that both hold long numbers, such as years, and share none."""
    found = []
    for number, (first, second) in enumerate(pairs):
        if (left := _numbers(first)) and (right := _numbers(second)) and not left & right:
            found.append(number)
    return found


def _numbers(line: str) -> set[int]:
    # Zeros at the end are left aside: Japanese writes 1,200,000 as 120万.
    digits = _LONG_NUMBER.findall(_GROUPING.sub("", line)) if _LONG_NUMBER.search(line) else ()
    return {int(str(int(number[:30])).rstrip("0") or "0") for number in digits}


def scaled_lengths(pairs: Sequence[Sequence[str]]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Lengths in characters, one side scaled to the other, and which pairs have two sides."""
    lengths = np.array([len(line.strip()) for pair in pairs for line in pair], float).reshape(-1, 2)
    whole = np.asarray(lengths.all(axis=1))
    if whole.any():
        lengths[:, 1] *= np.median(lengths[whole, 0] / lengths[whole, 1])
    return lengths, whole


def length_gaps(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    """Gale and Church's measure: the difference grows with the root of the length."""
    return np.abs(first - second) / np.sqrt((first + second) / 2 + 1)
