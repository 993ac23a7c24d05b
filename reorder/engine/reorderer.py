"""A rule set, compiled and indexed by the labels that its rules need."""

from collections.abc import Iterator
from typing import NamedTuple

from corpus.errors import InputError
from reorder.engine.actions import compile_action
from reorder.engine.chance import by_chance
from reorder.engine.index import RuleIndex
from reorder.engine.labels import Labels
from reorder.engine.matching import compile_conditions
from reorder.engine.search import Check, MatchContext, TooCostlyError
from reorder.engine.sentence import Sentence
from reorder.language.syntax import THIS, Rule, RuleSet
from reorder.tree import Tree


class RuleStep(NamedTuple):
    """A rule matched: its number in the set, the nodes it matched, and the sentence after it."""

    rule: int
    nodes: list[int]
    sentence: Sentence


class Reorderer:
    def __init__(self, rule_set: RuleSet) -> None:
        self.rules = rules = rule_set.rules
        self._check, self._checked = rule_set.check, ("", "", "")
        self._labels = labels = Labels()
        self._masks = [labels.mask(rule.pattern) for rule in rules]
        self._conditions = [_conditions(rule, labels) for rule in rules]
        self._actions = [
            [compile_action(action, rule.barriers, labels) for action in rule.actions]
            for rule in rules
        ]
        self._index = RuleIndex(rules, labels)

    def apply(self, tree: Tree) -> Sentence:
        """The reordered sentence, with its `order`, `tokens` and `text`."""
        sentence = Sentence.of(tree)
        for _ in self._run(sentence):
            pass
        return sentence

    def trace(self, start: Tree | Sentence) -> list[RuleStep]:
        """A step for each rule that matches, going on from a tree or from an earlier result."""
        sentence = Sentence.of(start) if isinstance(start, Tree) else start.copy()
        return [RuleStep(number, nodes, sentence.copy()) for number, nodes in self._run(sentence)]

    def _run(self, sentence: Sentence) -> Iterator[tuple[int, list[int]]]:
        """Change `sentence` rule by rule. After each that matched, yield its number and nodes."""
        tree = sentence.tree
        if (sort := (tree.language, tree.kind, tree.scheme)) != self._checked:
            self._check(tree)
            self._checked = sort
        if not self.rules or tree.kind == "unparsed":
            return
        search = MatchContext(sentence, self._labels.of_nodes(sentence))
        agenda = self._index.agenda(sentence, search.bits, 0)
        while agenda:
            number, nodes = agenda.pop()
            shape, sentence.edits = sentence.parents, []
            try:
                matched = self._fire(number, search, nodes)
            except TooCostlyError as error:
                rule = self.rules[number]
                raise InputError(f"this rule {error}", rule.file, rule.line) from None
            if matched:
                yield number, matched
                if sentence.parents is not shape:
                    agenda = self._index.agenda(sentence, search.bits, number + 1)

    def _fire(self, number: int, search: MatchContext, nodes: list[int]) -> list[int]:
        sentence, fits, actions = search.sentence, self._conditions[number], self._actions[number]
        mask, wanted = self._masks[number]
        search.spend(len(actions) * len(search.bits))
        roles, matched = sentence.roles, []
        for node in nodes:
            search.names[THIS] = node
            if search.bits[node] & mask != wanted or (fits and not fits(search, node)):
                continue
            acted = False
            for act in actions:
                acted |= act(search, node)
                if sentence.roles is not roles:
                    roles, search.bits = sentence.roles, self._labels.of_nodes(sentence)
                    search.spend(len(roles))
            if acted:
                matched.append(node)
        return matched


def _conditions(rule: Rule, labels: Labels) -> Check | None:
    fits = compile_conditions(rule.pattern, labels)
    return by_chance(rule.chance, fits) if rule.chance else fits
