"""What the compiled loops share with the code that calls them. This module needs no Numba."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from corpus.ngrams import Integers

Columns = TypeVar("Columns", bound=tuple[Any, ...])
Record = Any
Records = np.ndarray[Any, Any]
"""An array with named fields. Compiled code reads a field as an attribute."""

FREE = NONE = -1
HEAP = np.dtype([("worth", "f4"), ("item", "i4")])


def hash_keys(capacity: int) -> Integers:
    """An empty hash table, which is at most half full with `capacity` keys."""
    return np.full(1 << int(2 * capacity).bit_length(), FREE)


def sorted_together(parts: Sequence[Columns]) -> Columns:
    """Named tuples of columns as one, with the rows in the order of the first column."""
    columns = [*map(np.concatenate, zip(*parts, strict=True))]
    order = np.argsort(columns[0], kind="stable")
    return type(parts[0])(*(column.take(order, axis=0) for column in columns))
