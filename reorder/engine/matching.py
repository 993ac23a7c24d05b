"""Turning patterns into functions that look for their nodes."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import count

from reorder.engine.labels import Labels
from reorder.engine.search import Check, MatchContext
from reorder.engine.sentence import Sentence
from reorder.language.syntax import (
    Condition,
    Either,
    Link,
    Pattern,
    Place,
    Selector,
    Size,
    patterns_in,
)
from reorder.tree import NO_NODE

Solve = Callable[[MatchContext, tuple[int, ...]], bool]
"""Whether what is left of a pattern holds, given the nodes that are named already."""

_UNNAMED = count()
_LINKED: dict[str, Callable[[Sentence, int], Sequence[int]]] = {
    "with": lambda sentence, node: sentence.children[node],
    "under": lambda sentence, node: () if (up := sentence.parents[node]) == NO_NODE else (up,),
    "inside": lambda sentence, node: list(sentence.ancestors(node)),
    "contains": Sentence.descendants,
    "beside": lambda sentence, node: [n for n in sentence.siblings(node) if n != node],
}


def compile_pattern(pattern: Pattern, labels: Labels) -> Check:
    mask, wanted = labels.mask(pattern)
    if (fits := compile_conditions(pattern, labels)) is None:
        return lambda search, node: search.bits[node] & mask == wanted
    return lambda search, node: search.bits[node] & mask == wanted and fits(search, node)


def compile_conditions(pattern: Pattern, labels: Labels) -> Check | None:
    """All that a pattern asks of a node besides its labels, or None if that is nothing."""
    if not pattern.name and not pattern.conditions:
        return None
    if _names_nodes(pattern):
        return _backtracking(pattern, labels)
    return reduce(_both, (_condition(condition, labels) for condition in pattern.conditions))


def _names_nodes(part: Pattern | Condition) -> bool:
    return any(isinstance(each, Pattern) and each.name for each in patterns_in(part))


def _both(one: Check, other: Check) -> Check:
    return lambda search, node: one(search, node) and other(search, node)


def _one_of(one: Check, other: Check) -> Check:
    return lambda search, node: one(search, node) or other(search, node)


def _backtracking(pattern: Pattern, labels: Labels) -> Check:
    """Try the nodes that a name could stand for, leftmost first, until all conditions hold."""
    own_name = pattern.name or f" {next(_UNNAMED)}"
    solve = _chained(own_name, pattern.conditions, lambda search, taken: True, labels)

    def fits(search: MatchContext, node: int) -> bool:
        search.names[own_name] = node
        return solve(search, (node,))

    return fits


def _chained(owner: str, conditions: Sequence[Condition], rest: Solve, labels: Labels) -> Solve:
    """The conditions on the node named `owner`, and then the `rest` of the pattern."""
    for condition in reversed(conditions):
        rest = _step(owner, condition, rest, labels)
    return rest


def _step(owner: str, condition: Condition, rest: Solve, labels: Labels) -> Solve:
    if isinstance(condition, Place | Size) or condition.negated or not _names_nodes(condition):
        holds = _condition(condition, labels)
        return lambda search, taken: holds(search, search.names[owner]) and rest(search, taken)
    if isinstance(condition, Either):
        ways = [_chained(owner, each, rest, labels) for each in condition.alternatives]

        def either(search: MatchContext, taken: tuple[int, ...]) -> bool:
            search.spend(len(ways))
            return any(way(search, taken) for way in ways)

        return either
    name, linked_to = condition.pattern.name or f" {next(_UNNAMED)}", _LINKED[condition.kind]
    mask, wanted = labels.mask(condition.pattern)
    further = _chained(name, condition.pattern.conditions, rest, labels)

    def bind(search: MatchContext, taken: tuple[int, ...]) -> bool:
        linked = linked_to(search.sentence, search.names[owner])
        search.spend(len(linked))
        for node in linked:
            if search.bits[node] & mask == wanted and node not in taken:
                search.names[name] = node
                if further(search, (*taken, node)):
                    return True
        return False

    return bind


def _condition(condition: Condition, labels: Labels) -> Check:
    if isinstance(condition, Size):
        check = _size(condition.words)
    elif isinstance(condition, Link):
        check = _link(condition, labels)
    elif isinstance(condition, Either):
        ways = (compile_conditions(Pattern((), each), labels) for each in condition.alternatives)
        check = reduce(_one_of, filter(None, ways))
    else:
        check = _place(condition, labels)
    return (lambda search, node: not check(search, node)) if condition.negated else check


def _size(words: int) -> Check:
    def check(search: MatchContext, node: int) -> bool:
        size = len(search.sentence.words_under(node))
        search.spend(size)
        return size > words

    return check


def _link(link: Link, labels: Labels) -> Check:
    mask, wanted = labels.mask(link.pattern)
    fits, linked_to = compile_conditions(link.pattern, labels), _LINKED[link.kind]

    def check(search: MatchContext, node: int) -> bool:
        bits, linked = search.bits, linked_to(search.sentence, node)
        search.spend(len(linked))
        for other in linked:
            if bits[other] & mask == wanted and (fits is None or fits(search, other)):
                return True
        return False

    return check


def _place(place: Place, labels: Labels) -> Check:
    if not place.landmarks:
        end = 0 if place.kind == "first" else -1
        return lambda search, node: search.sentence.siblings(node)[end] == node
    if place.kind == "between":
        (after_one, before_one), (after_other, before_other) = (
            [_side(landmark, side, False, labels) for side in (-1, 1)]
            for landmark in place.landmarks
        )
        return lambda search, node: (
            (after_one(search, node) and before_other(search, node))
            or (after_other(search, node) and before_one(search, node))
        )
    return _side(place.landmarks[0], 1 if place.kind == "before" else -1, place.adjacent, labels)


def _side(landmark: Selector, side: int, adjacent: bool, labels: Labels) -> Check:
    """Whether the landmark is found to the right (1) or to the left (-1) of a node."""
    if isinstance(landmark, str):

        def named(search: MatchContext, node: int) -> bool:
            left, right = (node, search.names[landmark])[::side]
            gap = _gap(search, left, right)
            return gap == 0 if adjacent else gap >= 0

        return named
    mask, wanted = labels.mask(landmark)
    fits = compile_conditions(landmark, labels)

    def sibling(search: MatchContext, node: int) -> bool:
        row, bits = search.sentence.siblings(node)[::side], search.bits
        start = row.index(node) + 1
        others = row[start : start + 1] if adjacent else row[start:]
        search.spend(len(others) + 1)
        for other in others:
            if bits[other] & mask == wanted and (fits is None or fits(search, other)):
                return True
        return False

    return sibling


def _gap(search: MatchContext, left: int, right: int) -> int:
    """How much stands between two nodes: negative unless `left` is wholly before `right`."""
    sentence = search.sentence
    row = sentence.siblings(left)
    search.spend(len(row))
    if right in row:
        return row.index(right) - row.index(left) - 1
    order, first, second = sentence.order, sentence.words_under(left), sentence.words_under(right)
    search.spend(len(order))
    if not (first and second):
        return -1
    return order.index(second[0]) - order.index(first[-1]) - 1
