"""Describing a node in the rule language."""

from functools import lru_cache
from typing import NamedTuple

from reorder.engine.labels import folded
from reorder.engine.sentence import Sentence
from reorder.language.lexer import spell
from reorder.language.syntax import ANY, ATTRIBUTES, KEYWORDS, SELF, SOFT_KEYWORDS, THIS
from reorder.tree import NO_NODE

_FAMILIES = ("NN", "VB", "JJ", "RB")  # Penn tags that differ only by inflection
_NEEDS_QUOTES = frozenset((*KEYWORDS, *SOFT_KEYWORDS, *ATTRIBUTES, THIS, ANY, "size"))


class Description(NamedTuple):
    """Tests that a node passes. One that cannot be given is empty."""

    role: str  # self, a relation, or a phrase's category
    family: str  # its kind, as broadly as the labels allow
    detail: str  # what narrows the role next: a tag, or a function label
    lemma: str


def describe(sentence: Sentence, node: int) -> Description:
    category, relation, is_head = sentence.roles[node]
    word = sentence.tree.words[sentence.head_words[node]]
    lemma = lemma_test(word.lemma or word.form)
    if sentence.tree.kind == "phrase":
        function = f"rel={spell(relation)}" if relation else ""
        return Description(SELF if is_head else _label(category), _label(category), function, lemma)
    family = f"{category[:2]}*" if category.startswith(_FAMILIES) else _label(word.pos or category)
    return Description(SELF if is_head else _label(relation), family, _label(category), lemma)


def patterns_for(sentence: Sentence, node: int) -> list[str]:
    """Patterns that match at this node, from general to specific, each ready to follow `at`."""
    own = describe(sentence, node)
    below = (describe(sentence, child).role for child in sentence.children[node])
    children = [f"with {role}" for role in dict.fromkeys(below) if role not in (SELF, "", ANY)]
    parent = sentence.parents[node]
    above = "" if parent == NO_NODE else f"under {describe(sentence, parent).family or ANY}"
    ladder = [
        [own.role],
        [own.role, above],
        [own.role, own.detail, above],
        [own.role, own.detail, above, *children],
        [own.role, own.detail, own.lemma, above, *children],
    ]
    return list(dict.fromkeys(joined(tests[0] or ANY, *tests[1:]) for tests in ladder))


def joined(*tests: str) -> str:
    return " ".join(dict.fromkeys(filter(None, tests)))


@lru_cache(100_000)
def lemma_test(lemma: str) -> str:
    return f"lemma={spell(folded(lemma))}"


@lru_cache(1_000)
def _label(label: str) -> str:
    return f'"{label}"' if label in _NEEDS_QUOTES else label and spell(label)
