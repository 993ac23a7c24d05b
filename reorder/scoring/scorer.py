"""Scoring one rule set after another on the same sentences, redoing only what an edit changes."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from operator import attrgetter

from corpus.links import Links
from corpus.progress import Progress, silent, track
from reorder.collector import uncollected
from reorder.engine.reorderer import Reorderer
from reorder.language.syntax import Rule, RuleSet
from reorder.scoring.score import Score, ScoredStep
from reorder.scoring.target import Target
from reorder.tree import Tree

_RULE = attrgetter("rule")


class Scorer:
    """Links are (word of the tree, word of the translation). Without any, matches still count."""

    @uncollected()
    def __init__(self, trees: Iterable[Tree], links: Iterable[Links] | None = None) -> None:
        if links is None:
            self.targets = [Target(tree, []) for tree in trees]
        else:
            self.targets = [Target(*pair) for pair in zip(trees, links, strict=True)]
        starts = [[ScoredStep(-1, 0, t.start, t.agreement)] for t in self.targets]
        self.unchanged = self._latest = Score(RuleSet(), self.targets, starts)

    @property
    def ceiling(self) -> float | None:
        return self.unchanged.ceiling

    def score(self, rule_set: RuleSet) -> Score:
        self._latest = score = rescore(self._latest, rule_set)
        return score


@uncollected()
def rescore(earlier: Score, rule_set: RuleSet) -> Score:
    """Start each sentence from before the rules that differ. If it comes out of them as it did
    earlier, the rest of its history still holds."""
    if rule_set.annotation != earlier.rule_set.annotation:
        for target in earlier.targets:
            rule_set.check(target.tree)
    old, new = earlier.rule_set.rules, rule_set.rules
    start = _shared(old, new)
    kept = _shared(old[start:][::-1], new[start:][::-1])
    old_stop, new_stop = len(old) - kept, len(new) - kept
    if start == old_stop == new_stop:
        return replace(earlier, rule_set=rule_set)
    edited = Reorderer(replace(rule_set, rules=new[start:new_stop]))
    later = Reorderer(replace(rule_set, rules=new[new_stop:]))
    shift, histories = new_stop - old_stop, []
    for target, steps in zip(earlier.targets, earlier.histories, strict=True):
        history = list(steps[: bisect_left(steps, start, key=_RULE)])
        _extend(history, target, edited, start)
        resume = bisect_left(steps, old_stop, key=_RULE)
        if history[-1].sentence != steps[resume - 1].sentence:
            _extend(history, target, later, new_stop)
        elif shift:
            history += [ScoredStep(step.rule + shift, *step[1:]) for step in steps[resume:]]
        else:
            history += steps[resume:]
        histories.append(history)
    return Score(rule_set, earlier.targets, histories)


def _extend(history: list[ScoredStep], target: Target, rules: Reorderer, first_number: int) -> None:
    """Apply further rules to the end of a sentence's history."""
    agreement = history[-1].agreement
    for number, nodes, sentence in rules.trace(history[-1].sentence) if rules.rules else ():
        agreement = target.agreement_after(sentence, agreement)
        history.append(ScoredStep(first_number + number, len(nodes), sentence, agreement))


def with_rules(score: Score, rules: Sequence[Rule]) -> Score:
    """The score with these rules in place of the set's own."""
    return rescore(score, replace(score.rule_set, rules=tuple(rules)))


@uncollected()
def with_rule_added(score: Score, rule: Rule, within: Iterable[int] | None = None) -> Score:
    """`within` saves time if it is known which sentences the rule could match."""
    rules, histories = score.rule_set.rules, list(score.histories)
    added = Reorderer(replace(score.rule_set, rules=(rule,)))
    for number in range(len(histories)) if within is None else within:
        histories[number] = history = list(histories[number])
        _extend(history, score.targets[number], added, len(rules))
    return Score(replace(score.rule_set, rules=(*rules, rule)), score.targets, histories)


def ablation(score: Score, *, progress: Progress = silent) -> list[float]:
    """For each rule, how much lower the mean tau is without it."""
    rules = score.rule_set.rules
    numbers = track(range(len(rules)), "Leaving out each rule", progress)
    scores = (with_rules(score, rules[:n] + rules[n + 1 :]) for n in numbers)
    return [(score.tau or 0) - (without.tau or 0) for without in scores]


def _shared(old: Sequence[Rule], new: Sequence[Rule]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
