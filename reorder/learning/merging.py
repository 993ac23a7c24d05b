"""Making one rule of several."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from reorder.language.lexer import quote
from reorder.language.syntax import ACTIONS, Rule
from reorder.learning.candidate import Candidate
from reorder.scoring.score import Score
from reorder.scoring.scorer import with_rules

TOLERANCE = 0.001  # in mean tau
MAX_CLASHES = 15  # phrases

_FIRST_ACTION = re.compile(rf"^[ \t]+(?:{'|'.join(ACTIONS)})\b", re.MULTILINE)
_NAME = re.compile(r'^rule ".*"$', re.MULTILINE)


def with_alternatives(score: Score, learned: Sequence[Candidate]) -> tuple[Score, list[Candidate]]:
    """Learned rules that differ in one mover or lemma become one, where that loses nothing."""
    present = [each for each in learned if each.rule in score.rule_set.rules]
    for one, other in combinations(present, 2):
        if union := _union(one, other):
            rules = [union.rule if r == one.rule else r for r in score.rule_set.rules]
            tried = with_rules(score, [rule for rule in rules if rule != other.rule])
            if (tried.tau or 0) >= (score.tau or 0) - 1e-9:
                return with_alternatives(tried, [*present, union])
    return score, present


def _union(one: Candidate, other: Candidate) -> Candidate | None:
    first, second = (re.split(r"([][()\s=])", f"{c.at} \0 {c.action}") for c in (one, other))
    differing = [at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b]
    if len(first) != len(second) or len(differing) != 1:
        return None
    [at] = differing
    is_lemma = first[at - 2 : at] == ["lemma", "="]
    is_mover = "".join(first[:at]).endswith(("move ", "move [", "order ", "... > "))
    is_plain = all(re.fullmatch(r'([\w:-]+|"[\w.]+"|\|)+', each[at]) for each in (first, second))
    if not (is_plain and (is_lemma or is_mover)):
        return None
    first[at] += f"|{second[at]}"
    return Candidate(_either(one.name, other.name), *"".join(first).split(" \0 "))


def _either(one: str, other: str) -> str:
    """Two names, with the words in which they differ joined by "or"."""
    first, second, ending = one.split(), other.split(), list[str]()
    while first and second and first[-1] == second[-1]:
        ending.insert(0, first.pop())
        second.pop()
    shared = next((n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), 0)
    return " ".join([*first, "or", _lowered(" ".join(second[shared:])), *ending])


class _Entry(NamedTuple):
    rule: Rule
    edited: set[tuple[int, int]]  # sentences and their phrases


def with_shared_patterns(
    score: Score, texts: Mapping[Rule, str], size: int, kept: Container[Rule]
) -> tuple[Score, dict[Rule, str]]:
    """While there are over `size` rules, two with one pattern become a rule with the actions of
    both. One of them must pass the rules between, so those must seldom touch its phrases."""
    entries, texts = [_Entry(rule, set()) for rule in score.rule_set.rules], dict(texts)
    for number, history in enumerate(score.histories):
        for step in history[1:]:
            entries[step.rule].edited.update((number, edit.phrase) for edit in step.sentence.edits)
    while len(entries) > size:
        free = [n for n, (rule, _) in enumerate(entries) if rule not in kept and _is_plain(rule)]
        options = [
            (
                sum(len(entries[moved].edited & e.edited) for e in entries[a + 1 : b]),
                b - a,
                a,
                b,
                moved,
            )
            for a, b in combinations(free, 2)
            if entries[a].rule.pattern == entries[b].rule.pattern
            for moved in (b, a)
        ]
        if not options or min(options)[0] > MAX_CLASHES:
            break
        *_, a, b, moved = min(options)
        one, other = entries[a].rule, entries[b].rule
        name = f"{one.name}; {_lowered(other.name)}"
        both = replace(one, name=name, actions=one.actions + other.actions)
        actions = _FIRST_ACTION.search(texts[other])
        assert actions
        renamed = _NAME.sub(f"rule {quote(name)}".replace("\\", "\\\\"), texts[one])
        texts[both] = renamed + texts[other][actions.start() :]
        entries[a + b - moved] = _Entry(both, entries[a].edited | entries[b].edited)
        del entries[moved]
    tried = with_rules(score, [entry.rule for entry in entries])
    return tried if (tried.tau or 0) >= (score.tau or 0) - TOLERANCE else score, texts


def _is_plain(rule: Rule) -> bool:
    """A barrier or a probability would hold for the other rule's actions too."""
    return rule == Rule(rule.pattern, rule.actions)


def _lowered(name: str) -> str:
    return name[:1].lower() + name[1:]
