"""Finding sentences by a tree pattern, written as it stands in a rule after `at`."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reorder.engine.finder import Finder
from reorder.language.loader import parse_pattern
from reorder.tree import Tree


class Hit(NamedTuple):
    sentence: int
    """Its place among the trees that were searched, from 0."""
    nodes: list[int]
    spans: list[range]
    """For each node, the positions of its words."""


def search_pattern(pattern: str, trees: Iterable[Tree]) -> Iterator[Hit]:
    """The sentences in which a rule with this pattern would match, such as `VB* with dobj`."""
    finder = Finder(parse_pattern(pattern))
    for number, tree in enumerate(trees):
        if tree.kind != "unparsed" and (nodes := finder.find(tree)):
            spans = tree.spans()
            yield Hit(number, nodes, [spans[node] for node in nodes])
