"""Things in a rule file that are allowed, but probably not meant."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice

from corpus.errors import InputError, suggest
from reorder.engine.labels import Labels, wildcard
from reorder.engine.reorderer import Reorderer
from reorder.language.syntax import (
    ATTRIBUTES,
    ENTITY_TYPES,
    KEYWORDS,
    LABEL,
    SELF,
    THIS,
    Action,
    Insert,
    Pattern,
    Replace,
    Rule,
    RuleSet,
    Test,
    fields_in,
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
    "entity": ("entity",),
}
_UD_FEATURES = """PronType NumType Poss Reflex Foreign Abbr Typo Gender Animacy NounClass Number
    Case Definite Deixis Degree VerbForm Mood Tense Aspect Voice Evident Polarity Person Polite
    Clusivity"""
_FIELDS = ("word", "lemma", "tag", "pos", "entity")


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
    entities, features = set(ENTITY_TYPES), set[str]()
    for tree in trees:
        entities.update([word.entity for word in tree.words if word.entity])
        features.update([word.features for word in tree.words])
        seen["relation"].update(tree.relations)
        seen["category"].update(tree.categories)
        seen["tag"].update([word.tag for word in tree.words])
        seen["pos"].update([word.pos for word in tree.words])
    if not rule_set.scheme and not any(seen.values()):
        return {}
    named = {feature.partition("=")[0] for each in features for feature in each.split("|")}
    fields = {*_FIELDS, *_UD_FEATURES.split(), *filter(None, named)}
    seen["entity"] = entities
    for kind, labels in known_schemes()[rule_set.scheme].labels.items() if rule_set.scheme else ():
        seen[kind].update(labels)
    seen["relation"].update(
        [SELF, *(part for label in seen["relation"] for part in label.split(":"))]
    )
    known = {name: set().union(*map(seen.__getitem__, kinds)) for name, kinds in _KINDS.items()}
    return known | {"field": fields}


def _remarks(rule: Rule, known: dict[str, set[str]], labels: Labels) -> Iterator[Remark]:
    parts = [p for part in (rule.pattern, *rule.actions, *rule.barriers) for p in patterns_in(part)]
    names_used = {part for part in parts if isinstance(part, str)}
    for pattern in (part for part in parts if isinstance(part, Pattern)):
        yield from _unknown_labels(pattern, known, rule)
        yield from _slips(pattern, names_used, rule, labels)
    for action in rule.actions:
        for cause in _unknown_fields(action, known.get("field", set())):
            yield Remark(cause, rule.file, rule.line)


def _unknown_fields(action: Action, fields: set[str]) -> Iterator[str]:
    for field in fields_in(action) if fields else ():
        if field.attribute.lower() not in map(str.lower, fields):
            advice = suggest(field.attribute, sorted(fields))
            yield f"these trees have no feature '{field.attribute}'. {advice}"
    for word in action.words if isinstance(action, Insert | Replace) else ():
        plain = word if isinstance(word, str) else " ".join(p for p in word if isinstance(p, str))
        if found := re.search(r"\{[^{}]+\}", plain):
            example = "name a node, as in 'with subject=nsubj', and write {subject.Number}"
            yield f"{found[0][:40]} is written as it stands. To read a feature, {example}."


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
    if test.attribute == "entity":
        return suggest(value, sorted(labels))
    return f"For a word, write word={value}."


def _slips(pattern: Pattern, used: set[str], rule: Rule, labels: Labels) -> Iterator[Remark]:
    unused = pattern.name and pattern.name not in used
    if unused and (near := get_close_matches(pattern.name, ATTRIBUTES, n=1)):
        cause = f"'{pattern.name}=' names a node, and is never used. Did you mean '{near[0]}='?"
        yield Remark(cause, rule.file, rule.line)
    elif unused and pattern.name in _UD_FEATURES.split():
        cause = f"'{pattern.name}=' names a node. For the feature, write feature={pattern.text}."
        yield Remark(cause, rule.file, rule.line)
    if labels.mask(pattern)[1] < 0:
        yield Remark(f"no node can pass these tests: {pattern.text}", rule.file, rule.line)
