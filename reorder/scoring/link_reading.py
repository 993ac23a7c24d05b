"""What a file of word links leaves unsaid: which words it counts, and whose come first."""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import NamedTuple

from corpus.links import Links, swap_links

SECOND_BY_CUSTOM = "en"  # as `align` and a corpus's files have it
SHORT_FILE = 20  # in a longer one, a single link out of range is a slip and tells nothing
FAR_FEWER = 0.9


class Sides(NamedTuple):
    """The tokens of sentences, and of their translations if those are at hand."""

    sentences: list[list[str]]
    translations: list[list[str]]


class LinkReading(NamedTuple):
    at_spaces: bool  # or else by our tokeniser
    sentences_first: bool


class _Fit(NamedTuple):
    reading: LinkReading
    misfits: int
    pairs: int
    slack: int


def likeliest_reading(
    links: Sequence[Links], sides: Callable[[bool], Sides], language: str
) -> LinkReading:
    """Words at spaces and the customary order hold, unless another reading fits far better.

    `sides` gives the tokens at spaces (True), or the tokeniser's.
    """
    start = int(all(i and j for line in links for i, j in line))  # a file may count from 1
    given = [[(i - start, j - start) for i, j in line] for line in links]
    slips = int(len(links) >= SHORT_FILE)

    def fit(at_spaces: bool, first: bool) -> _Fit:
        turned, words = given if first else list(map(swap_links, given)), sides(at_spaces)
        measures = (each(turned, words) for each in (_misfits, _different_pairs, _slack))
        return _Fit(LinkReading(at_spaces, first), *measures)

    def better(usual: _Fit, other: _Fit) -> _Fit:
        if usual.misfits > slips and other.misfits < usual.misfits / 2:
            return other
        if other.misfits > usual.misfits or usual.pairs < FAR_FEWER * other.pairs:
            return usual
        is_better = other.pairs < FAR_FEWER * usual.pairs or other.slack < usual.slack / 2
        return other if is_better else usual

    custom = comes_first_by_custom(language)
    by_order = (better(fit(True, first), fit(False, first)) for first in (custom, not custom))
    return better(*by_order).reading


def comes_first_by_custom(language: str) -> bool:
    return language not in (SECOND_BY_CUSTOM, "")


def _misfits(links: list[Links], sides: Sides) -> int:
    """How many lines have a link that points past the last word."""
    rows = zip(links, sides.sentences, sides.translations or repeat(None), strict=False)
    return sum(
        any(i >= len(own) or (other is not None and j >= len(other)) for i, j in line)
        for line, own, other in rows
    )


def _different_pairs(links: list[Links], sides: Sides) -> int:
    """Read rightly, links join the same two words again and again."""
    rows = zip(links, *sides, strict=False)
    return len(
        {
            (own[i], other[j]) if i < len(own) and j < len(other) else (number, i, j)
            for number, (line, own, other) in enumerate(rows)
            for i, j in line
        }
    )


def _slack(links: list[Links], sides: Sides) -> int:
    """Read rightly, links reach to about the end of each sentence."""
    rows = zip(links, sides.sentences, strict=False)
    return sum((len(own) - 1 - max(line)[0]) ** 2 for line, own in rows if line)
