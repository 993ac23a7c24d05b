"""Turning the items of an action into functions that pick nodes or rank them."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TypeVar

from reorder.engine.labels import Labels
from reorder.engine.matching import compile_conditions
from reorder.engine.search import Check, MatchContext
from reorder.engine.sentence import Sentence
from reorder.language.syntax import Pattern, Selector

T = TypeVar("T")
Pick = Callable[[MatchContext, Sequence[int]], Sequence[int]]


def compile_selector(selector: Selector, labels: Labels) -> Pick:
    """A function that gives the named node, or those of the candidates that fit the pattern."""
    if isinstance(selector, str):
        return lambda search, _: (search.names[selector],)
    mask, wanted = labels.mask(selector)
    fits = compile_conditions(selector, labels)

    def pick(search: MatchContext, candidates: Sequence[int]) -> Sequence[int]:
        bits, found = search.bits, []
        for node in candidates:
            if bits[node] & mask == wanted and (fits is None or fits(search, node)):
                found.append(node)  # noqa: PERF401 (a comprehension is slower on rows this short)
        return found

    return pick


def home_of(sentence: Sentence, node: int, this: int) -> int:
    """The phrase in which a named node is placed: `this` if it stands there, or else its own."""
    return this if this in sentence.ancestors(node) else sentence.parents[node]


def compile_choice(
    options: Sequence[tuple[Selector, T]], default: T, labels: Labels
) -> Callable[[MatchContext, int], T]:
    """A function that gives a node the value of the first option that it fits."""
    entries = [
        (*labels.mask(item), compile_conditions(item, labels), value)
        if isinstance(item, Pattern)
        else (0, 0, partial(_is_named, item), value)
        for item, value in options
    ]

    @cache
    def open_options(bits: int) -> tuple[list[tuple[Check, T]], T]:
        """Those that hang on a node's surroundings, and the value that it has failing them."""
        conditional: list[tuple[Check, T]] = []
        for mask, wanted, fits, value in entries:
            if bits & mask == wanted:
                if fits is None:
                    return conditional, value
                conditional.append((fits, value))
        return conditional, default

    def choose(search: MatchContext, node: int) -> T:
        conditional, otherwise = open_options(search.bits[node])
        for fits, value in conditional:
            if fits(search, node):
                return value
        return otherwise

    return choose


def _is_named(name: str, search: MatchContext, node: int) -> bool:
    return search.names[name] == node
