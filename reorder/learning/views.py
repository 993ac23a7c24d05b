"""The ways in which a learned rule may describe a node."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from reorder.describe import describe, joined
from reorder.engine.sentence import Sentence

SHORT, LONG = 3, 8  # words in a phrase
MAX_COMPLEXITY = 3


class Views(NamedTuple):
    """Patterns that one node fits. One that cannot be given is empty."""

    nothing: str = ""
    role: str = ""
    family: str = ""
    role_family: str = ""
    role_detail: str = ""
    role_lemma: str = ""
    family_lemma: str = ""
    role_size: str = ""
    role_child: str = ""
    role_child_lemma: str = ""


# The views allowed for each part of a rule, and how much each adds to the rule's complexity.
_PARENT = {"nothing": 0, "family": 1, "role_family": 2, "family_lemma": 2}
_MOVER = {"role": 0, "role_family": 1, "role_detail": 1, "role_size": 1, "role_child": 1}
_MOVER |= {"role_lemma": 1, "role_child_lemma": 2}
_LANDMARK = {"role": 0, "role_lemma": 2}


def templates() -> Iterator[tuple[int, list[int]]]:
    """Each kind of rule: its complexity, and which view it takes of parent, mover and landmark."""
    for parts in product(_PARENT.items(), _MOVER.items(), _LANDMARK.items()):
        if (complexity := sum(cost for _, cost in parts)) <= MAX_COMPLEXITY:
            yield complexity, [Views._fields.index(view) for view, _ in parts]


def views_of_nodes(sentence: Sentence) -> Iterator[Views]:
    described = [describe(sentence, node) for node in range(len(sentence.children))]
    for node, span in enumerate(sentence.tree.spans()):
        role, family, detail, lemma = described[node]
        if not role:
            yield Views(family=family, family_lemma=joined(family, lemma))
            continue
        size = f"size<{SHORT}" if len(span) < SHORT else f"size>{LONG}" if len(span) > LONG else ""
        dependents = (child for child in sentence.children[node] if child != sentence.heads[node])
        child = described[first := min(dependents, default=node)]
        with_child = f"{role} with {child.role}" if first != node and child.role else ""
        yield Views(
            role=role,
            family=family,
            role_family=joined(role, family),
            role_detail=joined(role, detail),
            role_lemma=joined(role, lemma),
            family_lemma=joined(family, lemma),
            role_size=size and f"{role} {size}",
            role_child=with_child,
            role_child_lemma=with_child and f"{with_child} {child.lemma}",
        )
