"""Telling from labels alone at which nodes a rule is worth trying."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from operator import or_

from reorder.engine.labels import Labels
from reorder.engine.sentence import Sentence
from reorder.language.syntax import (
    Condition,
    Either,
    Head,
    Link,
    Move,
    Order,
    Pattern,
    Rule,
)

NEEDS = 3  # how many of the children that a rule needs are indexed


class RuleIndex:
    """A set of rules is an int with a bit for each. One int holds NEEDS such sets side by side."""

    def __init__(self, rules: Sequence[Rule], labels: Labels) -> None:
        self._size = size = len(rules)
        self._fitting = _lookup(((rule.pattern, bit) for bit, rule in enumerate(rules)), labels)
        self._met_anyway = (1 << NEEDS * size) - 1
        entries = []
        for number, rule in enumerate(rules):
            for need, alternatives in enumerate(_needs(rule)[:NEEDS]):
                self._met_anyway ^= 1 << (bit := need * size + number)
                entries += [(pattern, bit) for pattern in alternatives]
        self._met_by = _lookup(entries, labels)
        self._members = cache(lambda bits: [n for n in range(size) if bits >> n & 1])

    def agenda(
        self, sentence: Sentence, bits: Sequence[int], start: int
    ) -> list[tuple[int, list[int]]]:
        """The rules from `start` on with the nodes that they may match, the next rule last."""
        parents, size = sentence.parents, self._size
        met = [self._met_anyway] * (len(bits) + 1)  # the spare slot is the root's parent
        for parent, needs in zip(parents, map(self._met_by, bits), strict=True):
            if needs:
                met[parent] |= needs
        nodes_of = defaultdict(list)
        for node, rules in enumerate(map(self._fitting, bits)):
            if rules and (
                rules := rules & (needs := met[node]) & needs >> size & needs >> 2 * size
            ):
                for number in self._members(rules) if sentence.is_attached(node) else ():
                    nodes_of[number].append(node)
        return sorted((entry for entry in nodes_of.items() if entry[0] >= start), reverse=True)


def _needs(rule: Rule) -> list[list[Pattern]]:
    """The children without which a rule cannot match. Any one of each inner list will do."""
    needs = list(filter(None, map(_children_asked, rule.pattern.conditions)))
    objects = [
        action.what
        for action in rule.actions
        if not isinstance(action, Order | Head) and isinstance(action.what, Pattern)
    ]
    if len(objects) == len(rule.actions):
        needs.insert(0, objects)
        match rule.actions:
            case [Move(landmark=Pattern() as landmark)]:
                needs.insert(1, [landmark])
    return needs


def _children_asked(condition: Condition) -> list[Pattern]:
    """One of these must be a child if the condition is to hold. Empty if none need be."""
    match condition:
        case Link(kind="with", negated=False):
            return [condition.pattern]
        case Either(negated=False):
            ways = (filter(None, map(_children_asked, each)) for each in condition.alternatives)
            asked = [next(way, []) for way in ways]
            return [pattern for each in asked for pattern in each] if all(asked) else []
    return []


def _lookup(entries: Iterable[tuple[Pattern, int]], labels: Labels) -> Callable[[int], int]:
    """From a node's label bits to the bits of the entries whose tests it passes."""
    sets: dict[tuple[int, int], int] = defaultdict(int)
    for pattern, bit in entries:
        sets[labels.mask(pattern)] |= 1 << bit
    table = [(mask, wanted, found) for (mask, wanted), found in sets.items()]
    return cache(
        lambda bits: reduce(or_, [n for mask, wanted, n in table if bits & mask == wanted], 0)
    )
