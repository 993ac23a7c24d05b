"""What a file of word links leaves unsaid: which words it counts, and whose come first."""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import NamedTuple

from corpus.links import Links, swap_links

SHORT_FILE = 20  # in a longer one, a single link out of range is a slip and tells nothing
FAR_FEWER = 0.9


class Sides(NamedTuple):
    """The tokens of sentences, and of their translations if those are at hand."""

    sentences: list[list[str]]
    translations: list[list[str]]


class LinkReading(NamedTuple):
    """One way to read the links, and three measures of how badly it fits."""

    at_spaces: bool  # or else by our tokeniser
    sentences_first: bool
    misfits: int
    pairs: int
    slack: int


def likeliest_reading(
    links: Sequence[Links], sides: Callable[[bool], Sides], is_bridge: bool
) -> LinkReading:
    """Links count words at spaces and name the sentence first, unless another way fits far better.

    `sides` gives the tokens at spaces (True), or the tokeniser's.
    """
    start = int(all(i and j for line in links for i, j in line))  # a file may count from 1
    from_zero = [[(i - start, j - start) for i, j in line] for line in links]
    is_long = len(links) >= SHORT_FILE

    def fit(at_spaces: bool, first: bool) -> LinkReading:
        turned, words = from_zero if first else list(map(swap_links, from_zero)), sides(at_spaces)
        measures = (each(turned, words) for each in (_misfits, _different_pairs, _slack))
        return LinkReading(at_spaces, first, *measures)

    def better(usual: LinkReading, other: LinkReading) -> LinkReading:
        if usual.misfits > int(is_long) and other.misfits < usual.misfits / 2:
            return other
        if other.misfits > usual.misfits or usual.pairs < FAR_FEWER * other.pairs:
            return usual
        is_better = other.pairs < FAR_FEWER * usual.pairs or other.slack < usual.slack / 2
        return other if is_better else usual

    first, second = (better(fit(True, order), fit(False, order)) for order in (True, False))
    # A long file that fits our tokeniser's words comes from `align`, which has the bridge second.
    is_from_align = is_long and not second.at_spaces and is_bridge
    return better(second, first) if is_from_align else better(first, second)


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
