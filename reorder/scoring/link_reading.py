"""What a file of word links leaves unsaid: which words it counts, and whose come first."""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import NamedTuple

from corpus.links import Links, swap_links

SECOND_BY_CUSTOM = "en"  # as `align` and a corpus's files have it
SHORT_FILE = 20  # in a longer one, a single link out of range is a slip and tells nothing


class Sides(NamedTuple):
    """The tokens of sentences, and of their translations if those are at hand."""

    sentences: list[list[str]]
    translations: list[list[str]]


def counts_spaces(links: Sequence[Links], sides: Callable[[bool], Sides]) -> bool:
    """Links count what spaces divide, unless our tokeniser's words fit them far better.

    `sides` gives the tokens at spaces (True), or the tokeniser's.
    """

    def best_fit(words: Sides) -> tuple[int, int]:
        return min((_misfits(each, words), _strain(each, words)) for each in _both_ways(links))

    misfits, strain = best_fit(sides(True))
    ours, our_strain = best_fit(sides(False))
    if misfits > (len(links) >= SHORT_FILE) and ours < misfits / 2:
        return False
    return ours > misfits or not _far_less(our_strain, strain, sides(True))


def sentences_come_first(links: Sequence[Links], sides: Sides, language: str) -> bool:
    """The likelier order, for where the sentences' lengths would allow either."""
    as_given, swapped = (_strain(each, sides) for each in _both_ways(links))
    if _far_less(min(as_given, swapped), max(as_given, swapped), sides):
        return as_given < swapped
    return comes_first_by_custom(language)


def comes_first_by_custom(language: str) -> bool:
    return language not in (SECOND_BY_CUSTOM, "")


def _both_ways(links: Sequence[Links]) -> tuple[list[Links], list[Links]]:
    """As given and swapped, and counted from 0 even if the file counts from 1."""
    start = int(all(i and j for line in links for i, j in line))
    given = [[(i - start, j - start) for i, j in line] for line in links]
    return given, list(map(swap_links, given))


def _misfits(links: list[Links], sides: Sides) -> int:
    """How many lines have a link that points past the last word."""
    rows = zip(links, sides.sentences, sides.translations or repeat(None), strict=False)
    return sum(
        any(i >= len(own) or (other is not None and j >= len(other)) for i, j in line)
        for line, own, other in rows
    )


def _strain(links: list[Links], sides: Sides) -> int:
    """How unlikely a reading is, though it fits."""
    return (_different_pairs if sides.translations else _slack)(links, sides)


def _far_less(strain: int, other: int, sides: Sides) -> bool:
    return strain < other * (0.9 if sides.translations else 0.5)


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
