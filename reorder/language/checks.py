"""Things in a rule file that are allowed, but probably not meant."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice

from corpus.errors import InputError
from reorder.engine.labels import Labels, wildcard
from reorder.engine.reorderer import Reorderer
from reorder.language.syntax import (
    ATTRIBUTES,
    KEYWORDS,
    LABEL,
    SELF,
    THIS,
    Pattern,
    Rule,
    RuleSet,
    Test,
    patterns_in,
)
from reorder.scheme import fitting_schemes, known_schemes
from reorder.tree import Tree

MAX_REMARKS = 200

_KINDS = {
    LABEL: ("relation", "category", "tag", "pos"),
    "rel": ("relation",),
    "cat": ("category", "tag"),
    "tag": ("tag",),
    "pos": ("pos",),
}


Remark = InputError
"""A remark has a place and a remedy as an error has, but it is shown and never raised."""


def check_rules(rule_set: RuleSet, trees: Iterable[Tree] = ()) -> list[Remark]:
    """Labels that neither the scheme nor the trees have, and names that nothing uses."""
    known, labels = _known_labels(rule_set, trees), Labels()
    remarks = (remark for rule in rule_set.rules for remark in _remarks(rule, known, labels))
    return list(islice(remarks, MAX_REMARKS))


def check_pattern(pattern: Pattern, trees: Sequence[Tree]) -> list[Remark]:
    """`check_rules` for a pattern that is to be sought in trees like these."""
    scheme = next(iter(fitting_schemes(trees)), "")
    return check_rules(RuleSet((Rule(pattern, ()),), scheme=scheme), trees)


def check_on_trees(rule_set: RuleSet, trees: Iterable[Tree]) -> list[Remark]:
    """`check_rules` and `idle_rules` in one pass over a stream of trees."""
    reorderer, matches = Reorderer(rule_set), [0] * len(rule_set.rules)

    def counted(tree: Tree) -> Tree:
        for step in reorderer.trace(tree):
            matches[step.rule] += len(step.nodes)
        return tree

    return check_rules(rule_set, map(counted, trees)) + idle_rules(rule_set, matches)


def idle_rules(rule_set: RuleSet, matches: Iterable[int]) -> list[Remark]:
    """The file's own rules that never fired, given each rule's number of matches."""
    return [
        Remark(f'the rule "{rule.name}" never fires on these sentences.', rule.file, rule.line)
        for rule, count in zip(rule_set.rules, matches, strict=True)
        if not count and rule.file == rule_set.file
    ]


def _known_labels(rule_set: RuleSet, trees: Iterable[Tree]) -> dict[str, set[str]]:
    seen: dict[str, set[str]] = {kind: set() for kind in _KINDS[LABEL]}
    for tree in trees:
        seen["relation"].update(tree.relations)
        seen["category"].update(tree.categories)
        seen["tag"].update([word.tag for word in tree.words])
        seen["pos"].update([word.pos for word in tree.words])
    if not rule_set.scheme and not any(seen.values()):
        return {}
    for kind, labels in known_schemes()[rule_set.scheme].labels.items() if rule_set.scheme else ():
        seen[kind].update(labels)
    seen["relation"].update(
        [SELF, *(part for label in seen["relation"] for part in label.split(":"))]
    )
    return {name: set().union(*map(seen.__getitem__, kinds)) for name, kinds in _KINDS.items()}


def _remarks(rule: Rule, known: dict[str, set[str]], labels: Labels) -> Iterator[Remark]:
    parts = [p for part in (rule.pattern, *rule.actions, *rule.barriers) for p in patterns_in(part)]
    names_used = {part for part in parts if isinstance(part, str)}
    for pattern in (part for part in parts if isinstance(part, Pattern)):
        yield from _unknown_labels(pattern, known, rule)
        yield from _slips(pattern, names_used, rule, labels)


def _unknown_labels(pattern: Pattern, known: dict[str, set[str]], rule: Rule) -> Iterator[Remark]:
    for test in pattern.tests:
        labels = known.get(test.attribute, set())
        for value in test.values if labels else ():
            if value not in labels and not any(map(wildcard(value), labels)):
                cause = f"these trees have no label '{value}'. {_advice(test, value, labels)}"
                yield Remark(cause, rule.file, test.line, test.column)


def _advice(test: Test, value: str, labels: set[str]) -> str:
    words = (*KEYWORDS, THIS) if test.attribute == LABEL else ()
    choices = {choice.lower(): choice for choice in (*sorted(labels), *words)}
    if nearest := get_close_matches(value.lower(), choices, n=1):
        return f"Did you mean '{choices[nearest[0]]}'?"
    return f"For a word, write word={value}."


def _slips(pattern: Pattern, used: set[str], rule: Rule, labels: Labels) -> Iterator[Remark]:
    unused = pattern.name and pattern.name not in used
    if unused and (near := get_close_matches(pattern.name, ATTRIBUTES, n=1)):
        cause = f"'{pattern.name}=' names a node, and is never used. Did you mean '{near[0]}='?"
        yield Remark(cause, rule.file, rule.line)
    if labels.mask(pattern)[1] < 0:
        yield Remark(f"no node can pass these tests: {pattern.text}", rule.file, rule.line)
