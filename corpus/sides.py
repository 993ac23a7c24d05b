"""Telling which side of a corpus a further text belongs to."""

from collections.abc import Iterable, Sequence
from itertools import islice

LINES_TO_TELL = 300

_PAIRS_TO_KNOW = 5_000
_FEWEST_WORDS, _LEAST_SHARE, _CLEAR_LEAD = 5, 0.15, 4

Sentences = Iterable[Sequence[str]]


def is_of_other_side(text: Sentences, own: Sentences, other: Sentences) -> bool:
    """Whether its words are clearly those of the `other` side of the pairs. All are folded."""
    ours, theirs = (
        {w for line in islice(side, _PAIRS_TO_KNOW) for w in line} for side in (own, other)
    )
    words = [word for line in islice(text, LINES_TO_TELL) for word in line if word[0].isalpha()]
    only_ours = sum(word in ours and word not in theirs for word in words)
    only_theirs = sum(word in theirs and word not in ours for word in words)
    return only_theirs >= max(_FEWEST_WORDS, _LEAST_SHARE * len(words), _CLEAR_LEAD * only_ours)
