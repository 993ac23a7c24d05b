"""What the compiled loops share with the code that calls them. This module needs no Numba."""

from typing import Any

import numpy as np

from corpus.ngrams import Integers

Record = Any
Records = np.ndarray[Any, Any]
"""An array with named fields. Compiled code reads a field as an attribute."""

FREE = NONE = -1
HEAP = np.dtype([("worth", "f4"), ("item", "i4")])


def hash_keys(capacity: int) -> Integers:
    """An empty hash table, which is at most half full with `capacity` keys."""
    return np.full(1 << int(2 * capacity).bit_length(), FREE)
