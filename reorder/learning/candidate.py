"""Rules that might be added to a set, and what each would do to the corpus."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple

from reorder.engine.reorderer import Reorderer
from reorder.language.lexer import as_item, quote
from reorder.language.loader import parse_rules
from reorder.language.syntax import ANY, Rule
from reorder.learning.wording import Wording
from reorder.scoring.score import Score

HELD_OUT_EVERY = 4  # sentences 3, 7, 11 and so on can veto a rule, but never find or rank one


def is_held_out(number: int) -> bool:
    return number % HELD_OUT_EVERY == HELD_OUT_EVERY - 1


class Candidate(NamedTuple):
    name: str
    at: str
    action: str

    @property
    def text(self) -> str:
        return f"rule {quote(self.name)}\n  at {self.at or ANY}\n  {self.action}\n"

    @property
    def rule(self) -> Rule:
        return parse_rules(self.text).rules[0]


class Shift(NamedTuple):
    """In phrases that fit `parent`, the children that fit `mover` go to one side of a sibling.

    Without a landmark they go to that edge of the phrase.
    """

    parent: str
    mover: str
    side: str
    landmark: str

    def candidate(self, words: Wording, *, plain: bool = False) -> Candidate:
        """Children on the right side already stay put. The `plain` rule draws them up too."""
        parent, mover, side, landmark = self
        if not landmark:
            edge = "first" if side == "before" else "last"
            name = words.name(f"{words.of(mover)} goes {edge}", parent)
            return Candidate(name, parent, f"move {as_item(mover)} {edge}")
        name = words.name(f"{words.of(mover)} goes {side} {words.of(landmark)}", parent)
        if not plain:
            tests, link, child = mover.partition(" with ")
            wrong_side = "after" if side == "before" else "before"
            mover = f"{tests} {wrong_side} {as_item(landmark)}{link}{child}"
        return Candidate(name, parent, f"move {as_item(mover)} {side} {as_item(landmark)}")


def head_candidate(parent: str, edge: str, limit: str, words: Wording) -> Candidate:
    """`edge` is first or last, perhaps reversed. `limit` may say what the head passes."""
    name = f"head goes {edge}".replace(" reversed", ", mirroring what it passes,").rstrip(",")
    return Candidate(words.name(name, parent), parent, f"head {edge} {limit}".rstrip())


@dataclass(frozen=True)
class Proposal:
    """A candidate at the end of a rule set. Gains are in mean tau; sentences count from 0."""

    candidate: Candidate
    changes: Mapping[int, float]  # in tau, for each sentence whose words it moves
    gain: float
    held_out_gain: float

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

    def safe_gain(self, caution: float) -> float:
        """The summed gain outside the held-out sentences, less `caution` standard errors."""
        changes = [change for number, change in self.changes.items() if not is_held_out(number)]
        return sum(changes) - caution * sqrt(sum(change**2 for change in changes))


def try_candidate(
    score: Score, candidate: Candidate, within: Iterable[int] | None = None
) -> Proposal:
    """`within` saves time if it is known which sentences the rule could match."""
    reorderer = Reorderer(replace(score.rule_set, rules=(candidate.rule,)))
    changes = {}
    for number in range(len(score.targets)) if within is None else within:
        target, last = score.targets[number], score.histories[number][-1]
        for step in reorderer.trace(last.sentence):
            if step.sentence.edits:
                gained = target.agreement_after(step.sentence, last.agreement) - last.agreement
                changes[number] = target.tau(gained) or 0.0
    scored = [number for number, target in enumerate(score.targets) if target.pairs]
    held_out = sum(change for number, change in changes.items() if is_held_out(number))
    gain = sum(changes.values()) / max(1, len(scored))
    return Proposal(candidate, changes, gain, held_out / max(1, sum(map(is_held_out, scored))))
