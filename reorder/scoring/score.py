"""What a rule set did to each sentence, and the figures that follow from that."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from eval.order import mean_score
from reorder.engine.sentence import Sentence
from reorder.language.syntax import Rule, RuleSet
from reorder.scoring.target import Target


class ScoredStep(NamedTuple):
    rule: int
    matches: int
    sentence: Sentence
    agreement: int


@dataclass
class Effect:
    """What one rule did where it stands. Sentences are numbered from 0."""

    rule: Rule
    matches: int = 0
    matched: list[int] = field(default_factory=list)
    helped: list[int] = field(default_factory=list)
    hurt: list[int] = field(default_factory=list)
    gain: float = 0.0  # in the corpus's mean tau


@dataclass(frozen=True)
class Score:
    """Each history starts with the sentence as it was parsed, and has a step for each match."""

    rule_set: RuleSet
    targets: Sequence[Target]
    histories: Sequence[Sequence[ScoredStep]]

    @property
    def sentences(self) -> list[Sentence]:
        return [history[-1].sentence for history in self.histories]

    @cached_property
    def taus(self) -> list[float | None]:
        """None for a sentence with no pair of linked words."""
        pairs = zip(self.targets, self.histories, strict=True)
        return [target.tau(history[-1].agreement) for target, history in pairs]

    @property
    def tau(self) -> float | None:
        return mean_score(self.taus)

    @cached_property
    def scored(self) -> int:
        """How many sentences have a tau."""
        return sum(1 for target in self.targets if target.pairs)

    @cached_property
    def ceiling(self) -> float | None:
        """The best mean tau that sorting the children of each phrase could give."""
        return mean_score(target.ceiling for target in self.targets)

    @cached_property
    def fuzzy(self) -> float | None:
        pairs = zip(self.targets, self.sentences, strict=True)
        return mean_score(target.fuzzy(sentence) for target, sentence in pairs)

    @cached_property
    def effects(self) -> list[Effect]:
        """One for each rule, in the set's order."""
        effects = [Effect(rule) for rule in self.rule_set.rules]
        for number, (target, history) in enumerate(zip(self.targets, self.histories, strict=True)):
            before = target.agreement
            for rule, matches, _, agreement in history[1:]:
                effect = effects[rule]
                effect.matches += matches
                effect.matched.append(number)
                if agreement != before:
                    (effect.helped if agreement > before else effect.hurt).append(number)
                    effect.gain += (agreement - before) / target.pairs / self.scored
                    before = agreement
        return effects

    def changes_by(self, rule: int) -> dict[int, float]:
        """The change in tau of each sentence whose words the rule moves, where it stands."""
        return {
            number: self.targets[number].tau(step.agreement - before.agreement) or 0.0
            for number in self.effects[rule].matched
            for before, step in pairwise(self.histories[number])
            if step.rule == rule and step.sentence.edits
        }

    def changes_from(self, earlier: "Score") -> dict[int, float]:
        """The change in tau of each sentence that has one, from the worst to the best."""
        pairs = enumerate(zip(earlier.taus, self.taus, strict=True))
        changes = {n: (new or 0) - (old or 0) for n, (old, new) in pairs if new != old}
        return dict(sorted(changes.items(), key=lambda change: change[1]))
