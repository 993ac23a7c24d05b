"""Alignment by agreement (Liang, Taskar and Klein 2006).

A hidden Markov model for each direction learns which words translate each other, and how far the
links of neighbouring words lie apart. The two learn together, and a link counts only as far as
both believe in it. That keeps a rare word from collecting all the words that nothing else explains.
"""

from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.links import Links
from corpus.ngrams import BOUNDARY, FIRST_WORD, UNKNOWN, Floats, Integers, Sentences, encode
from corpus.progress import Progress, track
from eval.ngrams import positions

Singles = NDArray[np.float32]
Indices = NDArray[np.uint32]

_ROUNDS, _ROUNDS_BY_WORDS_ALONE = 8, 4
_UNLINKED_ODDS = 0.3
_PRIOR_COUNT, _SAME_SPELLING_COUNT = 0.001, 1.0
_ANY_JUMP = 0.015  # added to the chance of every jump, for languages that differ in order


class Side(NamedTuple):
    words: Integers
    starts: Integers
    """Where the boundaries stand: before each sentence, and after the last."""


class Cells(NamedTuple):
    """For each pair, a row for each word of the second side and a column for each of the first."""

    starts: Integers
    kinds: Indices
    """Cells with the same two words are of one kind."""
    first: Indices
    second: Indices
    """The words of each kind."""


class _Work(NamedTuple):
    """Room for the forward-backward algorithm on one pair."""

    forward: Singles
    linked: Singles
    emitted: Singles
    leaving: Singles
    later: Singles
    arriving: Singles
    sums: Singles
    scales: Singles


class Direction(NamedTuple):
    """A model that explains the words of `side`, and what one round finds with it."""

    side: Side
    translation: Singles
    """By kind of cell."""
    unlinked: Singles
    """By word."""
    jumps: Singles
    """The jump of 0 is in the middle."""
    mirrored: Singles
    jump_totals: Floats
    work: _Work
    unlinked_counts: Floats
    jump_counts: Singles
    """These lack the factor `jumps`."""
    links: Integers
    """For each place of `side`, the position that is likelier than not its link, or -1."""


def agreed_links(first: Sentences, second: Sentences, progress: Progress) -> list[list[Links]]:
    """The links from `first` to `second`, and those of the other way. No sentence may be empty."""
    from lexicon.compiled.hmm import expect

    numbers = [
        {word: n for n, word in enumerate(dict.fromkeys(chain(*side)), FIRST_WORD)}
        for side in (first, second)
    ]
    sides = [*map(_side, (first, second), numbers)]
    cells, longest = _cells(*sides), max(map(len, chain(first, second)))
    twins = np.array([UNKNOWN] * FIRST_WORD + [numbers[1].get(w, UNKNOWN) for w in numbers[0]])
    prior = np.where(twins[cells.first] == cells.second, _SAME_SPELLING_COUNT, 0).astype(np.float32)
    there = _untrained(sides[1], 1 + 10 * prior, longest)
    back = _untrained(sides[0], 1 + 10 * prior, longest)
    for done in track(range(1, _ROUNDS + 1), "Aligning words", progress):
        counts = prior.copy()
        expect(cells, there, back, done > _ROUNDS_BY_WORDS_ALONE, counts)
        if done < _ROUNDS:
            there = _retrained(there, counts, cells.first, done >= _ROUNDS_BY_WORDS_ALONE)
            back = _retrained(back, counts, cells.second, done >= _ROUNDS_BY_WORDS_ALONE)
    return [_links(there), _links(back)]


def _side(sentences: Sentences, numbers: dict[str, int]) -> Side:
    words = encode(sentences, numbers).words
    return Side(words, np.flatnonzero(words == BOUNDARY))


def _cells(first: Side, second: Side) -> Cells:
    from lexicon.compiled.hmm import number_cells

    widths, heights = np.diff(first.starts) - 1, np.diff(second.starts) - 1
    starts = np.append(0, np.cumsum(widths * heights))
    cells = Cells(starts, *np.empty((3, starts[-1]), np.uint32))
    visits = np.column_stack([np.arange(len(heights)).repeat(heights), positions(heights)])
    visits = visits[np.argsort(second.words[second.words != BOUNDARY], kind="stable")]
    count = number_cells(first, second, visits, cells, np.full(first.words.max() + 1, -1))
    return cells._replace(first=cells.first[:count], second=cells.second[:count])


def _untrained(side: Side, odds: Singles, longest: int) -> Direction:
    words = side.words.max() + 1
    return _direction(side, odds / words, np.ones(words), np.ones(2 * longest + 5))


def _retrained(model: Direction, counts: Singles, causes: Indices, with_jumps: bool) -> Direction:
    totals = np.bincount(causes, counts) + _PRIOR_COUNT * len(model.unlinked)
    translation = (counts + _PRIOR_COUNT) / totals.astype(np.float32)[causes]
    seen = model.jump_counts * model.jumps
    jumps = seen / seen.sum() + _ANY_JUMP if with_jumps else model.jumps
    return _direction(model.side, translation, model.unlinked_counts + _PRIOR_COUNT, jumps)


def _direction(
    side: Side, translation: np.ndarray, unlinked: Floats, jumps: np.ndarray
) -> Direction:
    room = len(jumps) // 2
    return Direction(
        side,
        translation.astype(np.float32, copy=False),
        (_UNLINKED_ODDS * unlinked / unlinked.sum()).astype(np.float32),
        jumps.astype(np.float32),
        jumps[::-1].astype(np.float32),
        np.append(0, jumps.cumsum(dtype=float)),
        _Work(*np.zeros((3, room, room), np.float32), *np.zeros((5, room), np.float32)),
        np.zeros(len(unlinked)),
        np.zeros(len(jumps), np.float32),
        np.zeros_like(side.words),
    )


def _links(model: Direction) -> list[Links]:
    chosen = model.links.tolist()
    return [
        [(i, j) for j, i in enumerate(chosen[start + 1 : end]) if i >= 0]
        for start, end in pairwise(model.side.starts.tolist())
    ]
