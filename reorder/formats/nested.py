"""Phrases as treebank readers find them, one inside another, and their way into the one tree."""

from dataclasses import dataclass, field

from reorder.heads import find_head
from reorder.tree import Phrase, Tree, Word, phrase_tree

WRAPPERS = {"", "ROOT", "TOP", "VROOT"}
"""Categories that only stand above a sentence."""


@dataclass(slots=True, eq=False)
class Node:
    """A word, which has a position, or a phrase, whose children are in sentence order."""

    category: str
    relation: str = ""
    children: list["Node"] = field(default_factory=list)
    position: int | None = None


def as_tree(words: list[Word], root: Node) -> Tree:
    """Number the nodes and find the heads. Every phrase must hold a word."""
    while root.category in WRAPPERS and len(root.children) == 1:
        root = root.children[0]
    top_down = [root]
    for node in top_down:
        top_down += node.children

    numbers: dict[Node, int] = {}
    phrases: list[Phrase] = []
    relations = [""] * len(words)
    for node in reversed(top_down):
        if node.position is not None:
            numbers[node] = node.position
            relations[node.position] = node.relation
        elif below := node.children:
            category = node.category or "ROOT"
            head = find_head(category, tuple([(n.category, n.relation) for n in below]))
            numbers[node] = len(relations)
            phrases.append(Phrase(category, [numbers[n] for n in below], numbers[below[head]]))
            relations.append(node.relation)
    return phrase_tree(words, phrases, relations)
