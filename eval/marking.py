"""Marking which words of a translation match its reference, and which are out of place."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher


@dataclass(frozen=True)
class Marks:
    """Positions in the translation, mapped to the same word's position in the reference."""

    reference: int
    """Which of the references this is about: the one with most words in common."""
    matching: dict[int, int]
    """Words that come in the reference's order."""
    misplaced: dict[int, int]
    missing: list[int]
    """The reference's words that the translation lacks."""


def mark_words(hypothesis: Sequence[str], *references: Sequence[str]) -> Marks:
    candidates = (_mark(hypothesis, words, number) for number, words in enumerate(references))
    return max(candidates, key=lambda marks: len(marks.matching) + len(marks.misplaced))


def _mark(hypothesis: Sequence[str], reference: Sequence[str], number: int) -> Marks:
    ours, theirs = dict(enumerate(hypothesis)), dict(enumerate(reference))
    matching, misplaced = _take_in_order(ours, theirs), {}
    while moved := _take_in_order(ours, theirs):
        misplaced.update(moved)
    return Marks(number, matching, misplaced, list(theirs))


def _take_in_order(ours: dict[int, str], theirs: dict[int, str]) -> dict[int, int]:
    """Pair off words that come in the same order, longest stretches first, and remove them."""
    here, there = list(ours), list(theirs)
    matcher = SequenceMatcher(None, list(ours.values()), list(theirs.values()), autojunk=False)
    links = {
        here[block.a + step]: there[block.b + step]
        for block in matcher.get_matching_blocks()
        for step in range(block.size)
    }
    for position, place in links.items():
        del ours[position], theirs[place]
    return links
