"""The ways in which a learned rule may describe a node."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from reorder.describe import Description, describe, joined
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
    role_opener: str = ""
    role_opener_lemma: str = ""
    role_largest: str = ""
    role_largest_detail: str = ""


# The views allowed for each part of a rule, and how much each adds to the rule's complexity.
_PARENT = {"nothing": 0, "family": 1, "role_family": 2, "family_lemma": 2}
_MOVER = {"role": 0, "role_family": 1, "role_detail": 1, "role_size": 1, "role_lemma": 1}
_MOVER |= {"role_opener": 1, "role_opener_lemma": 2, "role_largest": 1, "role_largest_detail": 2}
_LANDMARK = {"role": 0, "role_lemma": 2}


def templates() -> Iterator[tuple[int, list[int]]]:
    """Each kind of rule: its complexity, and which view it takes of the parts of a `Shift`."""
    for parts in product(_PARENT.items(), _MOVER.items(), _LANDMARK.items(), [("role", 0)]):
        if (complexity := sum(cost for _, cost in parts)) <= MAX_COMPLEXITY:
            yield complexity, [Views._fields.index(view) for view, _ in parts]


def is_punctuation(sentence: Sentence, node: int) -> bool:
    word = sentence.tree.words[sentence.head_words[node]]
    is_mark = word.pos == "PUNCT" if word.pos else not any(map(str.isalnum, word.form))
    return is_mark or sentence.roles[node][1] == "punct"


def views_of_nodes(sentence: Sentence) -> Iterator[Views]:
    """Punctuation has none, so that no rule moves it by itself or leans on it."""
    nodes, spans = range(len(sentence.children)), sentence.tree.spans()
    blank = Description("", "", "", "")
    described = [blank if is_punctuation(sentence, n) else describe(sentence, n) for n in nodes]
    for node, (role, family, detail, lemma) in enumerate(described):
        if not role:
            yield Views(family=family, family_lemma=joined(family, lemma))
            continue
        words = len(sentence.words_under(node))
        size = f"size<{SHORT}" if words < SHORT else f"size>{LONG}" if words > LONG else ""
        own = role, family, joined(role, family), joined(role, detail), joined(role, lemma)
        views = Views("", *own, joined(family, lemma), size and f"{role} {size}")
        head = sentence.heads[node]
        if below := [n for n in sentence.children[node] if n != head and described[n].role]:
            opener = described[min(below, key=lambda child: spans[child].start)]
            largest = described[max(below, key=lambda child: len(spans[child]))]
            views = views._replace(
                role_opener=f"{role} with {opener.role}",
                role_opener_lemma=f"{role} with {opener.role} {opener.lemma}",
                role_largest=f"{role} with {largest.role}",
                role_largest_detail=f"{role} with {joined(largest.role, largest.detail)}",
            )
        yield views
