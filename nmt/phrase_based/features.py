"""What a translation is scored by. Its score is the sum of each feature times its weight."""

import numpy as np

from corpus.ngrams import Integers

MONOTONE, SWAP, APART = range(3)
_ORIENTATIONS = ("monotone", "swap", "apart")

STARTING_WEIGHTS = {
    "target phrase given source": 0.4,
    "source phrase given target": 0.4,
    "target words given source": 0.4,
    "source words given target": 0.4,
    "words": 1.5,
    "phrases": 0.0,
    "phrases seen once": -0.5,
    "unlinked source words": 0.0,
    "unlinked target words": 0.0,
    **{f"{orientation} to the previous phrase": 0.5 for orientation in _ORIENTATIONS},
    **{f"{orientation} to the next phrase": 0.5 for orientation in _ORIENTATIONS},
    "language model": 1.0,
    "words jumped": -0.1,
}
# Where each group stands among the weights. All before LANGUAGE_MODEL are in the phrase table.
PHRASE, TO_PREVIOUS, TO_NEXT = slice(0, 9), slice(9, 12), slice(12, 15)
LANGUAGE_MODEL, JUMPS = 15, 16


def orientation(
    previous_start: Integers, previous_end: Integers, start: Integers, end: Integers
) -> Integers:
    """How the source span of a phrase lies to that of the phrase that was translated before it."""
    return np.where(start == previous_end, MONOTONE, np.where(end == previous_start, SWAP, APART))
