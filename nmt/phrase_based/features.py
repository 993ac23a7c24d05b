"""What a translation is scored by. Its score is the sum of each feature times its weight."""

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
# The phrase table's features come first, then one for each language model, and last the jumps.
WORDS, FIRST_TO_PREVIOUS, FIRST_TO_NEXT, PAST_ORIENTATIONS = 4, 9, 12, 15
PHRASE = slice(0, FIRST_TO_PREVIOUS)
TO_PREVIOUS, TO_NEXT = (
    slice(FIRST_TO_PREVIOUS, FIRST_TO_NEXT),
    slice(FIRST_TO_NEXT, PAST_ORIENTATIONS),
)
