"""Rules that might be added to a set, and what each would do to the corpus."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reorder.engine.reorderer import Reorderer
from reorder.language.lexer import as_item, quote
from reorder.language.loader import parse_rules
from reorder.language.syntax import ANY, Rule
from reorder.learning.wording import Wording
from reorder.learning.writing import comment
from reorder.scoring.score import Score

ADPOSITIONAL = ("prep", "agent", "PP")
"""Phrases that keep their noun, so that no preposition is stranded. What leaves them is deeper."""


class Candidate(NamedTuple):
    name: str
    at: str
    action: str
    reason: str = ""
    """The evidence for a rule that moves nothing, so that tau cannot speak for it."""

    @property
    def text(self) -> str:
        rule = f"rule {quote(self.name)}\n  at {self.at or ANY}\n  {self.action}\n"
        return comment(self.reason) + rule

    @property
    def rule(self) -> Rule:
        return _only_rule(self.text)


@lru_cache(1_000)
def _only_rule(text: str) -> Rule:
    return parse_rules(text).rules[0]


class Shift(NamedTuple):
    """In phrases that fit `parent`, the children that fit `mover` go to one side of a sibling.

    Without a landmark they go to that edge of the phrase. With a `source`, they are the children
    of the child that fits it, and leave that phrase.
    """

    parent: str
    mover: str
    side: str
    landmark: str
    source: str = ""

    def candidate(self, words: Wording, *, plain: bool = False) -> Candidate:
        """Children on the right side already stay put. The `plain` rule draws them up too."""
        parent, mover, side, landmark, source = literal = Shift(*map(words.literal, self))
        if not landmark:
            return literal._to_edge(words)
        place = f"{side} {words.of(landmark)}"
        if source:
            name = words.name(f"{words.of(mover)} leaves {words.of(source)} to go {place}", parent)
            link = "contains" if source in ADPOSITIONAL else "with"
            at = f"{parent or ANY} with {source} ({link} mover={as_item(mover)})"
            return Candidate(name, at, f"move mover {side} {as_item(landmark)}")
        name = words.name(f"{words.of(mover)} goes {place}", parent)
        if not plain:
            tests, link, child = mover.partition(" with ")
            wrong_side = "after" if side == "before" else "before"
            mover = f"{tests} {wrong_side} {as_item(landmark)}{link}{child}"
        return Candidate(name, parent, f"move {as_item(mover)} {side} {as_item(landmark)}")

    def _to_edge(self, words: Wording) -> Candidate:
        """Punctuation and the words that open a phrase keep their place at its edge."""
        edge, mover = "first" if self.side == "before" else "last", as_item(self.mover)
        name = words.name(f"{words.of(self.mover)} goes {edge}", self.parent)
        if not (marks := words.known("punct")):
            return Candidate(name, self.parent, f"move {mover} {edge}")
        if edge == "first":
            openers = words.known("punct", "cc", "case", "mark")
            action = f"order {mover} > ...\n  barrier [{openers} first]"
        else:
            action = f"order ... > {mover}\n  barrier [{marks} after self]"
        return Candidate(name, self.parent, action)


def head_candidate(parent: str, edge: str, limit: str, words: Wording) -> Candidate:
    """`edge` is first or last, perhaps reversed. `limit` may say what the head passes."""
    name = f"head goes {edge}".replace(" reversed", ", mirroring what it passes,").rstrip(",")
    if limit.startswith("only ") and len(passed := limit.split()[1:]) <= 2:
        side = "before" if edge.startswith("last") else "after"
        name = f"{' or '.join(map(words.of, passed))} goes {side} the head"
    return Candidate(words.name(name, parent), parent, f"head {edge} {limit}".rstrip())


@dataclass(frozen=True)
class Proposal:
    """A candidate at the end of a rule set. Gains are in mean tau; sentences count from 0."""

    candidate: Candidate
    changes: Mapping[int, float]  # in tau, for each sentence that it changes
    gain: float

    @property
    def text(self) -> str:
        return self.candidate.text

    @property
    def helped(self) -> list[int]:
        """The best example first."""
        helped = (number for number, change in self.changes.items() if change > 0)
        return sorted(helped, key=self.changes.__getitem__, reverse=True)

    @property
    def hurt(self) -> list[int]:
        hurt = (number for number, change in self.changes.items() if change < 0)
        return sorted(hurt, key=self.changes.__getitem__)

    def worth(self, caution: float) -> float:
        return worth_of(list(self.changes.values()), caution)


def damped(changes: NDArray[np.float64]) -> NDArray[np.float64]:
    """As evidence, many small changes outweigh a large one, which one wrong link can make."""
    return np.asarray(np.sign(changes) * np.sqrt(abs(changes)))


def worth_of(changes: Sequence[float], caution: float) -> float:
    """The summed gain, less its share that `caution` standard errors put in doubt; at least 0."""
    evidence = damped(np.array(changes, float))
    sure = evidence.sum() - caution * np.linalg.norm(evidence)
    return float(max(0, sum(changes)) * sure / evidence.sum()) if sure > 0 else 0.0


def try_candidate(
    score: Score, candidate: Candidate, within: Iterable[int] | None = None
) -> Proposal:
    """`within` saves time if it is known which sentences the rule could match."""
    reorderer = Reorderer(replace(score.rule_set, rules=(candidate.rule,)))
    changes = {}
    for number in range(len(score.targets)) if within is None else within:
        target, last = score.targets[number], score.histories[number][-1]
        for step in reorderer.trace(last.sentence):
            if step.sentence.edits or candidate.reason:
                gained = target.agreement_after(step.sentence, last.agreement) - last.agreement
                changes[number] = target.tau(gained) or 0.0
    return Proposal(candidate, changes, sum(changes.values()) / max(1, score.scored))
