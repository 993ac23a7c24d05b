"""Marking which words of a translation match its reference, and which are out of place."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

PHRASE_LENGTHS = (8, 4, 3)  # two words, such as `of the`, often meet by chance


@dataclass(frozen=True)
class Marks:
    """Positions in the translation, mapped to the same word's position in the reference."""

    reference: int
    """Which of the references this is about: the one with most words in common."""
    matching: dict[int, int]
    """As many words as come in the reference's order."""
    misplaced: dict[int, int]
    missing: list[int]
    """The reference's words that the translation lacks."""


def mark_words(hypothesis: Sequence[str], *references: Sequence[str]) -> Marks:
    candidates = [_link(hypothesis, reference) for reference in references]
    links = max(candidates, key=len)
    number, matching = candidates.index(links), _longest_ascending(links)
    misplaced = {position: place for position, place in links.items() if position not in matching}
    missing = sorted(set(range(len(references[number]))) - set(links.values()))
    return Marks(number, matching, misplaced, missing)


def _link(hypothesis: Sequence[str], reference: Sequence[str]) -> dict[int, int]:
    """Pair off equal words, in order where that is possible."""
    ours: list[Hashable] = list(hypothesis)
    theirs: list[Hashable] = list(reference)
    # A phrase's words get a name of their own, so that a phrase that moved stays whole.
    for position, place in _shared_phrases(hypothesis, reference).items():
        ours[position] = theirs[place] = position
    blocks = SequenceMatcher(None, ours, theirs).get_matching_blocks()
    links = {a + step: b + step for a, b, size in blocks for step in range(size)}
    left_over = defaultdict(list)
    for place in sorted(set(range(len(theirs))) - set(links.values()), reverse=True):
        left_over[theirs[place]].append(place)
    for position, word in enumerate(ours):
        if position not in links and left_over[word]:
            links[position] = left_over[word].pop()
    return links


def _shared_phrases(ours: Sequence[str], theirs: Sequence[str]) -> dict[int, int]:
    links: dict[int, int] = {}
    free = set(range(len(theirs)))

    def stretch(position: int, place: int) -> range:
        size = 0
        while position + size < len(ours) and position + size not in links and place + size in free:
            if ours[position + size] != theirs[place + size]:
                break
            size += 1
        return range(size)

    for length in PHRASE_LENGTHS:
        starts = defaultdict(list)
        for place in sorted(free):
            starts[tuple(theirs[place : place + length])].append(place)
        for position in range(len(ours) - length + 1):
            for place in (
                () if position in links else starts[tuple(ours[position : position + length])]
            ):
                if len(steps := stretch(position, place)) >= length:
                    links.update((position + step, place + step) for step in steps)
                    free.difference_update(place + step for step in steps)
                    break
    return links


def _longest_ascending(links: dict[int, int]) -> dict[int, int]:
    ends: list[int] = []  # for each length, the position that ends the best chain so far
    previous: dict[int, int | None] = {}
    for position in sorted(links):
        length = bisect_left(ends, links[position], key=links.__getitem__)
        previous[position] = ends[length - 1] if length else None
        ends[length : length + 1] = [position]
    chain, last = {}, ends[-1] if ends else None
    while last is not None:
        chain[last], last = links[last], previous[last]
    return chain
