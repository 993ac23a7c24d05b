"""The gain of every move of one child past its siblings, summed over moves that read alike.

The sums are estimates, since moves in one phrase can interfere. They say which rules to try.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reorder.collector import uncollected
from reorder.engine.sentence import Sentence
from reorder.learning.candidate import Shift, is_held_out
from reorder.learning.views import Views, templates, views_of_nodes
from reorder.scoring.score import Score
from reorder.scoring.target import Target

SIDES = ("before", "after")
MAX_CHILDREN = 30


class GainEstimate(NamedTuple):
    safe_gain: float
    complexity: int
    shift: Shift


class _Template(NamedTuple):
    complexity: int
    kinds: NDArray[np.int32]  # which kind of move each row is
    descriptions: NDArray[np.int32]  # of the parent, mover and landmark of each kind


class MoveTable:
    """A row for each mover and landmark in each phrase of the sentences that are not held out."""

    @uncollected()
    def __init__(self, score: Score) -> None:
        texts: dict[str, int] = defaultdict(lambda: len(texts))
        views = [[texts[text] for text in Views()]]  # the first stands for the edge
        rows: list[tuple[int, int, int]] = []
        self._starts: dict[int, dict[int, int]] = {}
        self._roles: dict[int, list[int]] = {}
        for number, sentence in enumerate(score.sentences):
            if is_held_out(number) or not score.targets[number].pairs:
                continue
            base = len(views)
            views += ([texts[text] for text in view] for view in views_of_nodes(sentence))
            self._roles[number] = [view[Views._fields.index("role")] for view in views[base:]]
            self._starts[number] = {}
            for phrase, children in enumerate(sentence.children):
                if 1 < len(children) <= MAX_CHILDREN:
                    self._starts[number][phrase] = len(rows)
                    nodes = [base + child for child in sorted(children)]
                    rows += ((base + phrase, a, b * (a != b)) for a in nodes for b in nodes)
        self._texts = list(texts)
        self._templates = list(_templates(np.array(views), np.array(rows, int).reshape(-1, 3)))
        self._gains = np.zeros((len(SIDES), len(rows)))
        self._seen: dict[int, Sequence[Sequence[int]]] = {}
        self.update(score)

    def update(self, score: Score) -> None:
        """Follow rules that have sorted phrases since, without changing what is in them."""
        for number, starts in self._starts.items():
            sentence, seen = score.histories[number][-1].sentence, self._seen.get(number)
            for phrase, start in starts.items() if sentence.children is not seen else ():
                if seen is None or sentence.children[phrase] != seen[phrase]:
                    gains = _gains(score.targets[number], sentence, phrase, self._roles[number])
                    self._gains[:, start : start + len(gains[0])] = gains
            self._seen[number] = sentence.children

    def best(self, caution: float, each: int) -> list[GainEstimate]:
        """The most promising moves of each template and side, less `caution` standard errors."""
        found = []
        for side, all_gains in zip(SIDES, self._gains, strict=True):
            rows = np.flatnonzero(all_gains)
            gains = all_gains[rows]
            for complexity, all_kinds, descriptions in self._templates if len(rows) else ():
                kinds = all_kinds[rows]
                safe = np.bincount(kinds, gains) - caution * np.sqrt(np.bincount(kinds, gains**2))
                promising = np.flatnonzero(safe > 0)
                for kind in promising[np.argsort(-safe[promising], kind="stable")[:each]]:
                    parent, mover, landmark = (self._texts[text] for text in descriptions[kind])
                    if mover:
                        shift = Shift(parent, mover, side, landmark)
                        found.append(GainEstimate(safe[kind], complexity, shift))
        return found


def _templates(views: NDArray[np.int64], rows: NDArray[np.int64]) -> Iterator[_Template]:
    size = views.max() + 1
    for complexity, columns in templates():
        parent, mover, landmark = views[rows, columns].T
        keys, kinds = np.unique((parent * size + mover) * size + landmark, return_inverse=True)
        descriptions = np.stack([keys // size**2, keys // size % size, keys % size], axis=1)
        yield _Template(complexity, kinds.astype(np.int32), descriptions.astype(np.int32))


def _gains(
    target: Target, sentence: Sentence, phrase: int, roles: Sequence[int]
) -> tuple[list[float], list[float]]:
    """For the phrase's rows, the tau gained by moving left and by moving right."""
    row = sentence.children[phrase]
    size, scale = len(row), 2 / target.pairs
    slot = {child: rank for rank, child in enumerate(sorted(row))}
    # A rule takes its landmark to be the first sibling of that role, or the last.
    firsts = {roles[child]: at for at, child in reversed(list(enumerate(row)))}.values()
    lasts = {roles[child]: at for at, child in enumerate(row)}.values()
    left, right = [0.0] * size**2, [0.0] * size**2
    for at, preferences in enumerate(target.preferences(sentence, phrase)):
        if not any(preferences):
            continue
        passed, start = [0, *accumulate(preferences)], slot[row[at]] * size
        for other in firsts:
            if other < at:
                left[start + slot[row[other]]] = scale * (passed[at] - passed[other])
        for other in lasts:
            if other > at:
                right[start + slot[row[other]]] = scale * (passed[at] - passed[other + 1])
        left[start + slot[row[at]]] = scale * passed[at]
        right[start + slot[row[at]]] = scale * (passed[at] - passed[-1])
    return left, right
