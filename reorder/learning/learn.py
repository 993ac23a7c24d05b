"""Finding the rules that would help most, one after another."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from math import isclose
from typing import NamedTuple

from corpus.progress import Progress, Step, silent
from reorder.collector import uncollected
from reorder.describe import lemma_test
from reorder.language.syntax import ANY, SELF
from reorder.learning.candidate import Candidate, Proposal, Shift, head_candidate, try_candidate
from reorder.learning.moves import GainEstimate, MoveTable
from reorder.learning.wording import Wording
from reorder.scoring.score import Score
from reorder.scoring.scorer import with_rules
from reorder.tree import Tree

CAUTION = 2.0  # standard errors that a gain must exceed
SIMPLICITY = 0.9  # what a gain still counts for, for each further test that its rule needs
TRIED_EACH_ROUND = 3
OVERLAP = 0.5  # of the sentences helped alike, above which two suggestions are the same idea


def suggest_rules(
    score: Score, *, count: int = 8, dismissed: Collection[str] = ()
) -> list[Proposal]:
    """Different rules, each of which could come next. `dismissed` holds texts not to offer."""
    found = islice(_Learner(score).findings(dismissed, varied=True), count + count // 2)
    chosen: list[Proposal] = []
    for _, proposal in sorted(found, key=lambda finding: -finding.worth):
        if not any(_alike(proposal, other) for other in chosen):
            chosen.append(proposal)
    return chosen[:count]


def learn_rules(
    score: Score, *, max_rules: int = 100, progress: Progress = silent
) -> Iterator[Proposal]:
    """Rules to append to the scored set, in order, until no further rule is sure to help."""
    progress(Step("Learning rules", 0, max_rules))
    learner, learned = _Learner(score), 0
    while learned < max_rules and (found := learner.likeliest()):
        best = max(found, key=lambda finding: finding.worth).proposal
        learner.accept(best)
        learned += 1
        progress(Step("Learning rules", learned, max_rules, {"tau": learner.score.tau or 0}))
        yield best
    progress(Step("Learning rules", learned, learned))


def _alike(one: Proposal, other: Proposal) -> bool:
    shared = [n for n in one.helped if isclose(one.changes[n], other.changes.get(n, 0))]
    return len(shared) > OVERLAP * len(one.helped)


class _Finding(NamedTuple):
    worth: float
    proposal: Proposal


class _Learner:
    def __init__(self, score: Score) -> None:
        self.score = score
        self._table = MoveTable(score)
        self._words = Wording(target.tree for target in score.targets[:200])
        self._failed: set[Candidate] = set()
        self._sentences_with: dict[str, set[int]] = defaultdict(set)
        for number, target in enumerate(score.targets):
            for test in _tests_passed(target.tree):
                self._sentences_with[test].add(number)

    def accept(self, proposal: Proposal) -> None:
        self.score = with_rules(self.score, [*self.score.rule_set.rules, proposal.candidate.rule])
        self._table.update(self.score)

    @uncollected()
    def likeliest(self) -> list[_Finding]:
        return list(islice(self.findings(), TRIED_EACH_ROUND))

    def findings(
        self, dismissed: Collection[str] = (), *, varied: bool = False
    ) -> Iterator[_Finding]:
        """Rules that prove good when really applied, the likeliest first.

        If `varied`, there is only one for each kind of child and side that it moves to.
        """
        estimates = self._table.best(CAUTION, each=20)
        estimates += _head_estimates(estimates)
        ideas = set()
        for _, complexity, shift in sorted(estimates, key=lambda each: -_worth(*each[:2])):
            idea = shift.mover.split()[0], shift.side
            if varied and idea in ideas:
                continue
            candidates = self._candidates(shift)
            if any(candidate.text in dismissed for candidate in candidates):
                ideas.add(idea)
            elif proposal := self._best_of(candidates, shift):
                ideas.add(idea)
                yield _Finding(_worth(proposal.safe_gain(CAUTION), complexity), proposal)

    def _candidates(self, shift: Shift) -> list[Candidate]:
        """The ways to write a shift as a rule, the plainest first."""
        if _is_head_rule(shift):
            edge = "last" if shift.side == "before" else "first"
            edges = edge, f"{edge} reversed"
            return [head_candidate(shift.parent, each, shift.mover, self._words) for each in edges]
        return list(dict.fromkeys(shift.candidate(self._words, plain=p) for p in (True, False)))

    def _best_of(self, candidates: Sequence[Candidate], shift: Shift) -> Proposal | None:
        if candidates[0] in self._failed:
            return None
        tests = f"{shift.parent} {shift.landmark}".split()
        tests += [] if _is_head_rule(shift) else shift.mover.split()
        known = [self._sentences_with[test] for test in tests if test in self._sentences_with]
        within = sorted(set.intersection(*known)) if known else None
        proposals = [try_candidate(self.score, candidate, within) for candidate in candidates]
        best = max(proposals, key=lambda proposal: proposal.safe_gain(CAUTION))
        if best.safe_gain(CAUTION) > 0 and best.held_out_gain >= 0:
            return best
        self._failed.add(candidates[0])
        return None


def _tests_passed(tree: Tree) -> set[str]:
    """The bare labels and lemmas that some node of the tree has."""
    labels = {part for label in set(tree.relations) for part in (label, *label.split(":"))}
    labels.update(tree.categories, [word.pos for word in tree.words])
    return labels - {SELF, ANY, "with"} | {lemma_test(w.lemma or w.form) for w in tree.words}


def _is_head_rule(shift: Shift) -> bool:
    return shift.mover.startswith("only ")


def _worth(gain: float, complexity: int) -> float:
    return gain * SIMPLICITY**complexity


def _head_estimates(estimates: Sequence[GainEstimate]) -> list[GainEstimate]:
    """Where several kinds of dependent should cross the head, one rule can pass them all."""
    crossing: dict[tuple[str, str], list[GainEstimate]] = defaultdict(list)
    for estimate in estimates:
        parent, _, side, landmark = estimate.shift
        if (
            landmark == SELF
            and estimate.complexity == bool(parent)
            and " " not in estimate.shift.mover
        ):
            crossing[parent, side].append(estimate)
    return [
        GainEstimate(
            sum(each.safe_gain for each in group),
            bool(parent),
            Shift(parent, " ".join(["only", *(each.shift.mover for each in group)]), side, SELF),
        )
        for (parent, side), group in crossing.items()
        if len(group) > 1
    ]
