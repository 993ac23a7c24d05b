"""Finding the rules that would help most, one after another."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product
from math import isclose
from typing import NamedTuple

from corpus.progress import Progress, Step, silent
from reorder.collector import uncollected
from reorder.describe import describe, lemma_test
from reorder.language.syntax import ANY, SELF
from reorder.learning.candidate import (
    Candidate,
    Proposal,
    Shift,
    head_candidate,
    try_candidate,
    worth_of,
)
from reorder.learning.function_words import function_word_rules, untranslated_articles
from reorder.learning.moves import GainEstimate, MoveTable
from reorder.learning.passages import definitions
from reorder.learning.wording import Wording
from reorder.profile.pairs import LinkedPair
from reorder.scoring.score import Score
from reorder.scoring.scorer import with_rule_added
from reorder.tree import Tree

CAUTION = (2.0, 2.5, 3.0, 3.0)  # standard errors that a gain must exceed, by a rule's complexity
SIMPLICITY = 0.9  # what a gain still counts for, for each further test that its rule needs
PLAINNESS = 0.97  # the share of the best wording's worth that a plainer one must have
ESTIMATED, TRIED_EACH_ROUND = 150, 3
OVERLAP = 0.5  # of the sentences helped alike, above which two suggestions are the same idea
OFTEN = 0.15
AUXILIARIES = ("aux", "auxpass", "neg", "cop")


def suggest_rules(
    score: Score,
    *,
    count: int = 8,
    dismissed: Collection[str] = (),
    pairs: Sequence[LinkedPair] = (),
) -> list[Proposal]:
    """Different rules, each of which could come next. `dismissed` holds texts not to offer.

    With the scored sentences as `pairs`, rules for markers and dropped words come after them.
    """
    learner, articles = _Learner(score), untranslated_articles(pairs)
    findings = learner.findings(dismissed, varied=True)
    sound = (
        each for each in findings if articles.keys().isdisjoint(each.estimate.shift.mover.split())
    )
    found = islice(sound, count + count // 2)
    chosen: list[_Finding] = []
    for finding in sorted(found, key=lambda finding: -finding.worth):
        if not any(_alike(finding.proposal, other.proposal) for other in chosen):
            chosen.append(finding)
    moves = [try_candidate(score, *learner.worded(each.estimate)) for each in chosen[:count]]
    others = function_word_rules(pairs, articles, score.rule_set, learner.words)
    return moves + [try_candidate(score, each) for each in others if each.text not in dismissed]


def learn_rules(
    score: Score, *, max_rules: int = 100, progress: Progress = silent
) -> Iterator[tuple[Candidate, Score]]:
    """Rules to append to the scored set while one is sure to help, each with the new score."""
    progress(Step("Learning rules", 0, max_rules))
    learner, learned = _Learner(score), 0
    while learned < max_rules and (best := learner.add_best()):
        learned += 1
        progress(Step("Learning rules", learned, max_rules, {"tau": learner.score.tau or 0}))
        yield best, learner.score
    progress(Step("Learning rules", learned, learned))


def _alike(one: Proposal, other: Proposal) -> bool:
    shared = [n for n in one.helped if isclose(one.changes[n], other.changes.get(n, 0))]
    return len(shared) > OVERLAP * len(one.helped)


class _Finding(NamedTuple):
    worth: float
    estimate: GainEstimate
    proposal: Proposal


class _Learner:
    def __init__(self, score: Score) -> None:
        self.score = score
        self._table = MoveTable(score)
        trees = [target.tree for target in score.targets]
        self.words = Wording(trees[:200], defined=definitions(score.rule_set))
        self._clause_parts = _clause_parts(score)
        self._failed: set[Shift] = set()
        self._sentences_with: dict[str, set[int]] = defaultdict(set)
        for number, tree in enumerate(trees):
            for test in _tests_passed(tree):
                self._sentences_with[test].add(number)

    @uncollected()
    def add_best(self) -> Candidate | None:
        while found := list(islice(self.findings(), TRIED_EACH_ROUND)):
            estimate = max(found, key=lambda finding: finding.worth).estimate
            best, within = self.worded(estimate)
            added = with_rule_added(self.score, best.rule, within)
            # The rule may also match where the table had no row for it.
            if worth_of(
                list(added.changes_from(self.score).values()), CAUTION[estimate.complexity]
            ):
                self.score = added
                self._table.update(added)
                return best
            self._failed.add(estimate.shift)
        return None

    def findings(
        self, dismissed: Collection[str] = (), *, varied: bool = False
    ) -> Iterator[_Finding]:
        """Moves that prove good when really made, the likeliest first.

        If `varied`, there is only one for each kind of child and side that it moves to.
        """
        estimates = self._table.best(CAUTION, ESTIMATED)
        estimates += _head_estimates(estimates)
        ideas = set()
        for estimate in sorted(estimates, key=lambda each: -_worth(each.worth, each)):
            shift = estimate.shift
            idea = shift.mover.split()[0], shift.side
            if shift in self._failed or (varied and idea in ideas):
                continue
            candidates = self._candidates(shift)
            if any(candidate.text in dismissed for candidate in candidates):
                ideas.add(idea)
                continue
            within = self._table.sentences(estimate, changed=True)
            proposal = try_candidate(self.score, candidates[-1], within)
            if worth := proposal.worth(CAUTION[estimate.complexity]):
                ideas.add(idea)
                yield _Finding(_worth(worth, estimate), estimate, proposal)
            else:
                self._failed.add(shift)

    def worded(self, estimate: GainEstimate) -> tuple[Candidate, list[int] | None]:
        """The plainest rule that does about as well as any, and the sentences that it may match."""
        shift, candidates = estimate.shift, self._candidates(estimate.shift)
        within, caution = self._table.sentences(estimate), CAUTION[estimate.complexity]
        worths = [try_candidate(self.score, each, within).worth(caution) for each in candidates]
        good = (c for c, w in zip(candidates, worths, strict=True) if w >= PLAINNESS * max(worths))
        tests = f"{shift.parent} {shift.landmark} {shift.source}".split()
        tests += [] if _is_head_rule(shift) else shift.mover.split()
        known = [self._sentences_with[test] for test in tests if test in self._sentences_with]
        return next(good), sorted(set.intersection(*known)) if known else None

    def _candidates(self, shift: Shift) -> list[Candidate]:
        """The ways to write a shift as a rule. The last is the one that was estimated."""
        words = self.words
        if _is_head_rule(shift):
            edge = "last" if shift.side == "before" else "first"
            edges = edge, f"{edge} reversed"
            return [head_candidate(shift.parent, each, shift.mover, words) for each in edges]
        shifts, role = [shift], shift.source or shift.mover.split()[0]
        if shift.landmark == SELF and (shift.parent, role) in self._clause_parts:
            # Links seldom show auxiliaries, so nothing else would keep them by their verb.
            shifts.insert(0, shift._replace(landmark=f"{SELF}|{words.known(*AUXILIARIES)}"))
        both = (each.candidate(words, plain=plain) for each in shifts for plain in (True, False))
        return list(dict.fromkeys(both))


def _clause_parts(score: Score) -> set[tuple[str, str]]:
    """The kinds of parent and child that often have an auxiliary beside them."""
    seen, beside = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for sentence in score.sentences[:300]:
        for phrase, row in enumerate(sentence.children):
            roles = {describe(sentence, child).role for child in row}
            parents = "", describe(sentence, phrase).family
            seen.update(kinds := list(product(parents, roles - {*AUXILIARIES})))
            beside.update(() if roles.isdisjoint(AUXILIARIES) else kinds)
    return {kind for kind, count in beside.items() if count >= OFTEN * seen[kind]}


def _tests_passed(tree: Tree) -> set[str]:
    """The bare labels and lemmas that some node of the tree has."""
    labels = {part for label in set(tree.relations) for part in (label, *label.split(":"))}
    labels.update(tree.categories, [word.pos for word in tree.words])
    return labels - {SELF, ANY, "with"} | {lemma_test(w.lemma or w.form) for w in tree.words}


def _is_head_rule(shift: Shift) -> bool:
    return shift.mover.startswith("only ")


def _worth(gain: float, estimate: GainEstimate) -> float:
    return gain * SIMPLICITY**estimate.complexity


def _head_estimates(estimates: Sequence[GainEstimate]) -> list[GainEstimate]:
    """Where several kinds of dependent should cross the head, one rule can pass them all."""
    crossing: dict[tuple[str, str], list[GainEstimate]] = defaultdict(list)
    for estimate in estimates:
        parent, mover, side, landmark, _ = estimate.shift
        if landmark == SELF and estimate.complexity == bool(parent) and " " not in mover:
            crossing[parent, side].append(estimate)
    return [
        GainEstimate(
            sum(each.worth for each in group),
            bool(parent),
            Shift(parent, " ".join(["only", *(each.shift.mover for each in group)]), side, SELF),
            [kind for each in group for kind in each.kinds],
        )
        for (parent, side), group in crossing.items()
        if len(group) > 1
    ]
