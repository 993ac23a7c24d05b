"""Finding sentences by a tree pattern, written as it stands in a rule after `at`."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reorder.engine.reorderer import Reorderer
from reorder.engine.sentence import Sentence
from reorder.language.loader import parse_pattern
from reorder.language.syntax import Rule, RuleSet
from reorder.tree import Tree


class Hit(NamedTuple):
    sentence: int
    """Its place among the trees that were searched, from 0."""
    nodes: list[int]
    spans: list[range]
    """For each node, the positions of its words."""


def search_pattern(pattern: str, trees: Iterable[Tree]) -> Iterator[Hit]:
    """The sentences in which a rule with this pattern would match, such as `VB* with dobj`."""
    matcher = Reorderer(RuleSet(rules=(Rule(parse_pattern(pattern), actions=()),)))
    for number, tree in enumerate(trees):
        for _, nodes in matcher.run(Sentence.of(tree)):
            spans = tree.spans()
            yield Hit(number, nodes, [spans[node] for node in nodes])
