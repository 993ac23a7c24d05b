"""Leaving out the rules that do harm, or least good."""

from collections.abc import Container
from math import inf

from reorder.language.syntax import Rule
from reorder.learning.candidate import worth_of
from reorder.scoring.score import Score
from reorder.scoring.scorer import with_rules

SURE = 3.0  # standard errors of gain in its place, above which a rule need not be tried without
HARMFUL = 1.5  # standard errors of loss: a rule that had its reasons gets the benefit of the doubt
UNSEEN_WORTH = 0.01  # in tau, of a move that no link shows: one of punctuation or function words


def pruned(score: Score, kept: Container[Rule]) -> Score:
    """Without the rules that move nothing or do harm, last first."""
    rules = score.rule_set.rules
    changes = [list(score.changes_by(number).values()) for number in range(len(rules))]
    for number, own in reversed(list(enumerate(changes))):
        if rules[number] not in kept and not worth_of(own, SURE):
            rest = score.rule_set.rules
            without = with_rules(score, rest[:number] + rest[number + 1 :])
            if not own or worth_of(list(without.changes_from(score).values()), HARMFUL):
                score = without
    return score


def shortened(score: Score, size: int, kept: Container[Rule]) -> Score:
    """With at most `size` rules. Those that gain least in their places go."""
    rules = score.rule_set.rules

    def worth(number: int) -> float:
        changes = score.changes_by(number).values()
        if rules[number] in kept:
            return inf
        return sum(changes) if any(changes) else UNSEEN_WORTH * len(changes)

    best = sorted(range(len(rules)), key=worth, reverse=True)[:size]
    return with_rules(score, [rules[number] for number in sorted(best)])
