"""A rule set, compiled and indexed by the labels that its rules need."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from corpus.errors import InputError
from reorder.engine.actions import compile_action
from reorder.engine.labels import Labels
from reorder.engine.matching import Search, TooCostlyError, compile_conditions
from reorder.engine.sentence import Sentence
from reorder.language.syntax import THIS, Drop, Insert, Link, Move, Pattern, Rule, RuleSet
from reorder.tree import Tree


class Step(NamedTuple):
    """A rule matched: its number in the set, the nodes it matched, and the sentence after it."""

    rule: int
    nodes: list[int]
    sentence: Sentence


class Reorderer:
    def __init__(self, rule_set: RuleSet) -> None:
        self.rules = rules = rule_set.rules
        self._kind = rule_set.kind
        self._labels = labels = Labels()
        self._masks = [labels.mask(rule.pattern) for rule in rules]
        self._conditions = [compile_conditions(rule.pattern, labels) for rule in rules]
        self._actions = [
            [compile_action(action, rule.barriers, labels) for action in rule.actions]
            for rule in rules
        ]
        self._fitting = _index([rule.pattern for rule in rules], labels)
        needs = [_needed_child(rule) for rule in rules]
        self._enabled_by_child = _index(needs, labels)
        self._childless = sum(1 << number for number, need in enumerate(needs) if need is None)

    def apply(self, tree: Tree) -> Sentence:
        """The reordered sentence, with its `order`, `tokens` and `text`."""
        sentence = Sentence.of(tree)
        for _ in self._run(sentence):
            pass
        return sentence

    def trace(self, start: Tree | Sentence) -> list[Step]:
        """A step for each rule that matches, going on from a tree or from an earlier result."""
        sentence = Sentence.of(start) if isinstance(start, Tree) else start.copy()
        return [Step(number, nodes, sentence.copy()) for number, nodes in self._run(sentence)]

    def _run(self, sentence: Sentence) -> Iterator[tuple[int, list[int]]]:
        """Change `sentence` rule by rule. After each that matched, yield its number and nodes."""
        if not self.rules or sentence.tree.kind == "unparsed":
            return
        if self._kind not in ("", sentence.tree.kind):
            kinds = f"These rules are for {self._kind} trees, not {sentence.tree.kind} trees"
            raise InputError(f"{kinds}. Load them with the trees that they are to reorder.")
        search = Search(sentence, self._labels.of_nodes(sentence))
        agenda = self._agenda(search, 0)
        while agenda:
            number, nodes = agenda.pop()
            shape, sentence.edits = sentence.parents, []
            try:
                matched = [node for node in nodes if self._fire(number, search, node)]
            except TooCostlyError as error:
                rule = self.rules[number]
                raise InputError(f"this rule {error}", rule.file, rule.line) from None
            if matched:
                yield number, matched
                if sentence.parents is not shape:
                    agenda = self._agenda(search, number + 1)

    def _fire(self, number: int, search: Search, node: int) -> bool:
        sentence, fits = search.sentence, self._conditions[number]
        mask, wanted = self._masks[number]
        search.names = {THIS: node}
        if search.bits[node] & mask != wanted or (fits and not fits(search, node)):
            return False
        acted = False
        for act in self._actions[number]:
            roles = sentence.roles
            acted |= act(search, node)
            if sentence.roles is not roles:
                search.bits = self._labels.of_nodes(sentence)
        return acted

    def _agenda(self, search: Search, first_rule: int) -> list[tuple[int, list[int]]]:
        """Rules with the nodes that they may match, the next rule last."""
        sentence, bits = search.sentence, search.bits
        enabled = [self._childless] * (len(bits) + 1)  # the spare slot is the root's parent
        for parent, rules in zip(sentence.parents, map(self._enabled_by_child, bits), strict=True):
            if rules:
                enabled[parent] |= rules
        nodes_of = defaultdict(list)
        for node, rules in enumerate(map(self._fitting, bits)):
            if (rules := rules & enabled[node]) and sentence.is_attached(node):
                for number in _members(rules):
                    nodes_of[number].append(node)
        return sorted((entry for entry in nodes_of.items() if entry[0] >= first_rule), reverse=True)


def _needed_child(rule: Rule) -> Pattern | None:
    """The most telling of the children without which the rule cannot match."""
    links = [link for link in rule.pattern.conditions if isinstance(link, Link)]
    needed = [link.pattern for link in links if link.kind == "with" and not link.negated]
    match rule.actions:
        case [Move(Pattern() as what) | Drop(Pattern() as what) | Insert(what=Pattern() as what)]:
            needed.append(what)
    return max(needed, key=lambda pattern: len(pattern.tests), default=None)


def _index(patterns: Sequence[Pattern | None], labels: Labels) -> Callable[[int], int]:
    """From a node's bits to the set of patterns whose tests it passes, as bits again."""
    sets: dict[tuple[int, int], int] = defaultdict(int)
    for number, pattern in enumerate(patterns):
        if pattern is not None:
            sets[labels.mask(pattern)] |= 1 << number
    entries = [(mask, wanted, numbers) for (mask, wanted), numbers in sets.items()]
    return cache(lambda bits: sum([n for mask, wanted, n in entries if bits & mask == wanted]))


def _members(numbers: int) -> Iterator[int]:
    while numbers:
        yield (number := numbers.bit_length() - 1)
        numbers ^= 1 << number
