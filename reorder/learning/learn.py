"""Finding the rules that would help most, one after another."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from math import isclose
from operator import itemgetter

from corpus.progress import Progress, Step, silent
from reorder.describe import describe
from reorder.language.syntax import SELF
from reorder.learning.candidate import Candidate, Proposal, move_candidate, try_candidate
from reorder.learning.moves import Estimate, MoveTable
from reorder.scoring.score import Score
from reorder.scoring.scorer import with_rules

CAUTION = 2.0  # standard errors that a gain must exceed
SIMPLICITY = 0.9  # what a gain still counts for, for each further test that its rule needs
TRIED_EACH_ROUND = 4
OVERLAP = 0.5  # of their sentences, above which two suggestions count as the same idea


def suggest_rules(
    score: Score, *, count: int = 8, dismissed: Collection[str] = ()
) -> list[Proposal]:
    """Different rules, each of which could come next. `dismissed` holds texts not to offer."""
    found = islice(_Learner(score).proposals(dismissed, varied=True), 2 * count)
    chosen: list[Proposal] = []
    for _, proposal in sorted(found, key=itemgetter(0), reverse=True):
        if not any(_alike(proposal, other) for other in chosen):
            chosen.append(proposal)
    return chosen[:count]


def learn_rules(
    score: Score, *, max_rules: int = 100, progress: Progress = silent
) -> Iterator[Proposal]:
    """Rules to append to the scored set, in order, until no further rule is sure to help."""
    progress(Step("Learning rules", 0, max_rules))
    learner, learned = _Learner(score), 0
    while learned < max_rules and (found := list(islice(learner.proposals(), TRIED_EACH_ROUND))):
        _, best = max(found, key=itemgetter(0))
        learner.accept(best)
        learned += 1
        progress(Step("Learning rules", learned, max_rules, {"tau": learner.score.tau or 0}))
        yield best
    progress(Step("Learning rules", learned, learned))


def _alike(one: Proposal, other: Proposal) -> bool:
    shared = [n for n in one.helped if isclose(one.changes[n], other.changes.get(n, 0))]
    return len(shared) > OVERLAP * len(one.helped)


class _Learner:
    def __init__(self, score: Score) -> None:
        self.score = score
        self._table = MoveTable(score)
        self._failed: set[Candidate] = set()
        self._sentences_with: dict[str, set[int]] = defaultdict(set)
        for number, sentence in enumerate(score.sentences):
            for word in range(len(sentence.tree.words)):
                self._sentences_with[describe(sentence, word).lemma].add(number)

    def accept(self, proposal: Proposal) -> None:
        self.score = with_rules(self.score, [proposal.candidate.rule])
        self._table.update(self.score)

    def proposals(
        self, dismissed: Collection[str] = (), *, varied: bool = False
    ) -> Iterator[tuple[float, Proposal]]:
        """Candidates that prove good when really applied, with their worth: the likeliest first.

        If `varied`, only one is given for each kind of child and side to which it moves.
        """
        estimates = self._table.best(CAUTION, each=20)
        ranked = [
            (
                gain * SIMPLICITY**tests,
                tests,
                (mover.split()[0], side),
                move_candidate(at, mover, side, to),
            )
            for gain, tests, at, mover, side, to in estimates
        ]
        ranked += _head_candidates(estimates)
        given = set()
        for _, complexity, idea, candidate in sorted(ranked, reverse=True):
            if candidate.text in dismissed:
                given.add(idea)
            if candidate in self._failed or (varied and idea in given):
                continue
            proposal = try_candidate(self.score, candidate, self._within(candidate))
            if (gain := proposal.safe_gain(CAUTION)) > 0 and proposal.held_out_gain >= 0:
                given.add(idea)
                yield gain * SIMPLICITY**complexity, proposal
            else:
                self._failed.add(candidate)

    def _within(self, candidate: Candidate) -> set[int] | None:
        words = f"{candidate.at} {candidate.action}".replace("]", " ").split()
        known = (self._sentences_with[word] for word in words if word in self._sentences_with)
        return min(known, key=len, default=None)


def _head_candidates(
    estimates: Sequence[Estimate],
) -> Iterator[tuple[float, int, tuple[str, str], Candidate]]:
    """Where several kinds of dependent should cross the head, one rule can move them all."""
    crossing: dict[tuple[str, str], list[Estimate]] = defaultdict(list)
    for estimate in estimates:
        plain = " " not in estimate.mover + estimate.parent
        if plain and estimate.landmark == SELF and estimate.complexity == bool(estimate.parent):
            crossing[estimate.parent, estimate.side].append(estimate)
    for (parent, side), moves in crossing.items():
        if len(moves) > 1:
            roles = "|".join(move.mover for move in moves)
            edge = "last" if side == "before" else "first"
            name = f"The head goes {edge}" + (f" in {parent}" if parent else "")
            gain = sum(move.safe_gain for move in moves)
            for manner in (edge, f"{edge} reversed"):
                candidate = Candidate(name, parent, f"head {manner} except !{roles}")
                yield gain, bool(parent), (SELF, manner), candidate
