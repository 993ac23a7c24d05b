"""The gain of every move of one phrase past others, summed over the moves that read alike.

The sums are estimates, since moves in one phrase can interfere. They say which rules to try.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reorder.collector import uncollected
from reorder.describe import describe
from reorder.engine.sentence import Sentence
from reorder.learning.candidate import ADPOSITIONAL, Shift, damped
from reorder.learning.views import MAX_COMPLEXITY, Views, templates, views_of_nodes
from reorder.scoring.score import Score
from reorder.scoring.target import Target

SIDES = ("before", "after")
MAX_CHILDREN = 30
MIN_CASES = 4  # of a kind of move, below which no gain could be sure
NONE = -1  # the landmark of a move to the edge, and the source of a move among siblings
_ROLE = Views._fields.index("role")

Numbers = NDArray[np.int32]


class GainEstimate(NamedTuple):
    worth: float
    complexity: int
    shift: Shift
    kinds: Sequence[int]  # the table's numbers for it


class _Kinds(NamedTuple):
    """Each row's kind under one template. Kind 0 takes those that are too rare or too complex."""

    first: int  # the number of its kind 0 among those of all templates
    of_row: NDArray[np.unsignedinteger]


class _Moves(NamedTuple):
    """Those of one sentence, which have the rows of the table from `start` on."""

    start: int
    nodes: Numbers  # a row for each part of a Shift: parent, mover, landmark and source
    roles: list[int]
    parents: Sequence[int]  # the rows of a mover that has left its parent since say nothing


class MoveTable:
    """A row for each mover and landmark in each sentence."""

    @uncollected()
    def __init__(self, score: Score) -> None:
        texts: dict[str, int] = defaultdict(lambda: len(texts), {"": 0})
        views = [np.zeros((1, len(Views._fields)), np.int32)]  # the first stands for no node
        rows, size, base = [np.zeros((4, 0), np.int32)], 0, 1
        self._moves: dict[int, _Moves] = {}
        for number, (target, sentence) in enumerate(
            zip(score.targets, score.sentences, strict=True)
        ):
            if not target.pairs or not target.phrases:
                continue
            own = [[texts[text] for text in view] for view in views_of_nodes(sentence)]
            roles = [view[_ROLE] for view in own]
            nodes = np.array([*_possible(target, sentence, roles)], np.int32).reshape(-1, 4).T
            self._moves[number] = _Moves(size, nodes, roles, sentence.parents)
            views.append(np.array(own, np.int32))
            rows.append((nodes + base) * (nodes != NONE))
            size, base = size + nodes.shape[1], base + len(own)
        self._texts = list(texts)
        sizes = [moves.nodes.shape[1] for moves in self._moves.values()]
        self._numbers = np.repeat(list(self._moves), sizes).astype(np.int32)
        self._kinds, self._descriptions = _kinds(np.concatenate(views), np.hstack(rows))
        self._gains = np.zeros((len(SIDES), size))
        self._sums = np.zeros((len(SIDES), 3, len(self._descriptions)))
        self._seen: dict[int, Sentence] = {}
        self.update(score)

    def update(self, score: Score) -> None:
        """Follow the rules that have changed sentences since."""
        gains = self._gains.copy()
        for number, moves in self._moves.items():
            sentence, seen = score.histories[number][-1].sentence, self._seen.get(number)
            if seen is None or sentence.children != seen.children:
                rows = slice(moves.start, moves.start + moves.nodes.shape[1])
                gains[:, rows] = _gains(score.targets[number], sentence, moves)
                self._seen[number] = sentence
        for sums, old, new in zip(self._sums, self._gains, gains, strict=True):
            changed = np.flatnonzero(old != new)
            steps = _terms(new[changed]) - _terms(old[changed])
            for first, kinds in self._kinds:
                for total, step in zip(sums, steps, strict=True):
                    np.add.at(total[first:], kinds[changed], step)
        self._gains = gains

    def best(self, caution: Sequence[float], count: int) -> list[GainEstimate]:
        """The moves of most worth to each side. `caution` has a figure for each complexity."""
        found, complexity = [], self._descriptions[:, -1]
        for side, (gain, evidence, variance) in zip(SIDES, self._sums, strict=True):
            doubt = np.take(caution, complexity) * np.sqrt(np.maximum(variance, 0))
            worth = np.where(gain > 0, gain * (1 - doubt / np.maximum(evidence, 1e-6)), 0)
            worth[self._descriptions[:, 1] == 0] = 0
            promising = np.flatnonzero(worth > 1e-6)
            for kind in promising[np.argsort(-worth[promising], kind="stable")[:count]]:
                parent, mover, landmark, source = (
                    self._texts[text] for text in self._descriptions[kind, :-1]
                )
                shift = Shift(parent, mover, side, landmark, source)
                found.append(GainEstimate(worth[kind], complexity[kind], shift, [int(kind)]))
        return found

    def sentences(self, estimate: GainEstimate, *, changed: bool = False) -> list[int]:
        """Those that have such a move to make, or those whose tau it changes."""
        rows = np.zeros(len(self._numbers), bool)
        for kind in estimate.kinds:
            first, kinds = next(each for each in self._kinds[::-1] if each.first <= kind)
            rows |= kinds == kind - first
        if changed:
            rows &= self._gains[SIDES.index(estimate.shift.side)] != 0
        return list(np.unique(self._numbers[rows]).tolist())


def _terms(gains: NDArray[np.float64]) -> NDArray[np.float64]:
    evidence = damped(gains)
    return np.stack([gains, evidence, evidence**2])


def _possible(
    target: Target, sentence: Sentence, roles: Sequence[int]
) -> Iterator[tuple[int, int, int, int]]:
    """A child goes to the edge or beside a sibling, and so may a phrase within it."""
    is_linked = [False] * (len(roles) + 1)
    for node in (word for word, place in enumerate(target.places) if place is not None):
        while not is_linked[node]:
            is_linked[node], node = True, sentence.parents[node]
    for phrase in target.phrases:
        row = [child for child in sentence.children[phrase] if roles[child]]
        for child in filter(is_linked.__getitem__, row) if 1 < len(row) <= MAX_CHILDREN else ():
            others = [other for other in row if other != child]
            if child == sentence.heads[phrase]:
                continue  # others move round the head, so that its function words stay by it
            yield from ((phrase, child, other, NONE) for other in [*others, NONE])
            is_adpositional = describe(sentence, child).role in ADPOSITIONAL
            for holder in _inner_phrases(sentence, child) if is_adpositional else [child]:
                for mover in _inner_phrases(sentence, holder):
                    if is_linked[mover] and roles[mover]:
                        yield from ((phrase, mover, other, child) for other in others)


def _inner_phrases(sentence: Sentence, phrase: int) -> list[int]:
    row, head = sentence.children[phrase], sentence.heads[phrase]
    return [n for n in row[:MAX_CHILDREN] if sentence.children[n] and n != head]


def _kinds(views: Numbers, rows: Numbers) -> tuple[list[_Kinds], Numbers]:
    """The kinds under each template, and the texts and the complexity of every kind."""
    found, descriptions = [], list[NDArray[np.float64]]()
    roles, sources = np.unique(views[rows[3], _ROLE], return_inverse=True)
    sizes = *[views.max() + 1] * 3, max(1, len(roles))
    for cost, columns in templates():
        complexity = cost + (rows[3] > 0)
        parts = np.stack([views[nodes, at] for nodes, at in zip(rows, columns, strict=True)])
        usable = np.flatnonzero((parts[1] > 0) & (complexity <= MAX_COMPLEXITY))
        keys = np.ravel_multi_index((*parts[:3, usable], sources[usable]), sizes)
        _, first, kind, cases = np.unique(keys, True, True, True)
        is_common = cases >= MIN_CASES
        examples = usable[first[is_common]]
        of_row = np.zeros(len(sources), np.min_scalar_type(len(examples)))
        of_row[usable] = (is_common.cumsum() * is_common)[kind]
        found.append(_Kinds(sum(map(len, descriptions)), of_row))
        descriptions += np.zeros((1, 5)), np.vstack([parts[:, examples], complexity[examples]]).T
    return found, np.concatenate(descriptions).astype(np.int32)


def _gains(target: Target, sentence: Sentence, moves: _Moves) -> NDArray[np.float64]:
    """For each of a sentence's rows, the tau gained by moving before its landmark, and after."""
    size, places = len(moves.roles), list[float]()
    starts, stops, ranks = [0] * size, [0] * size, [0] * size  # counted in linked words
    is_first, is_last = [False] * size + [True], [False] * size + [True]

    pending = [sentence.tree.root]
    while pending:
        if (node := pending.pop()) < 0:
            stops[~node] = len(places)
            continue
        starts[node] = len(places)
        if row := sentence.children[node]:
            pending += ~node, *row[::-1]
            # A rule takes its landmark to be the first sibling of that role, or the last.
            firsts, lasts = dict[int, int](), dict[int, int]()
            for rank, child in enumerate(row):
                ranks[child], lasts[moves.roles[child]] = rank, child
                firsts.setdefault(moves.roles[child], child)
            for first, last in zip(firsts.values(), lasts.values(), strict=True):
                is_first[first] = is_last[last] = True
        else:
            if node < len(target.places) and (place := target.places[node]) is not None:
                places.append(place)
            stops[node] = len(places)

    # agreed[i, j] sums the agreement of each word before i with each word before j.
    agreed = np.zeros((len(places) + 1,) * 2)
    agreed[1:, 1:] = np.sign(np.subtract.outer(places, places)).T.cumsum(0).cumsum(1)
    parent, mover, landmark, source = moves.nodes
    start, stop, order = map(np.array, (starts, stops, ranks))
    at_edge, is_across = landmark == NONE, source != NONE
    beside = np.where(at_edge, parent, landmark)
    left, right, gaps = start[mover], stop[mover], np.stack([start[beside], stop[beside]])
    gains = agreed[right, left] - agreed[left, left] - agreed[right, gaps] + agreed[left, gaps]
    is_behind = order[mover] > order[landmark]
    applies = np.stack([is_behind, ~is_behind]) | at_edge | is_across
    applies &= np.array([is_first, is_last])[:, landmark]
    applies &= np.equal(sentence.parents, moves.parents)[mover]
    return np.asarray(gains * applies * (2 / target.pairs))
