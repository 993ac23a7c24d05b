"""Parsing only some of a sentence's words, and putting their arcs back among the others."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from reorder.tree import NO_NODE, Word


class Arc(NamedTuple):
    word: Word
    governor: int
    relation: str


ArcParser = Callable[[list[list[str]]], list[list[Arc]]]
Marks = tuple[int, int]  # the positions of an opening mark and its closing one


def parse_without(
    parse: ArcParser, sentences: list[list[str]], hidden: Sequence[Collection[int]]
) -> Iterator[dict[int, Arc]]:
    """For each sentence, the arcs of the words that are not hidden, by their positions."""
    kept = [positions_without(len(s), own) for s, own in zip(sentences, hidden, strict=True)]
    shown = [[words[at] for at in part] for words, part in zip(sentences, kept, strict=True)]
    for part, found in zip(kept, parse(shown), strict=True):
        yield placed(part, found, NO_NODE, "root")


def positions_without(size: int, hidden: Collection[int]) -> Sequence[int]:
    return [at for at in range(size) if at not in hidden] if hidden else range(size)


def placed(part: Sequence[int], found: list[Arc], host: int, relation: str) -> dict[int, Arc]:
    """The arcs of some of a sentence's words, by their positions in the whole."""
    if host == NO_NODE and isinstance(part, range):
        return dict(enumerate(found))
    return {
        at: Arc(word, host, relation) if governor == NO_NODE else Arc(word, part[governor], label)
        for at, (word, governor, label) in zip(part, found, strict=True)
    }


def hung(marks: Marks, words: tuple[Word, Word], host: int) -> dict[int, Arc]:
    return {at: Arc(word, host, "punct") for at, word in zip(marks, words, strict=True)}


def in_order(arcs: dict[int, Arc]) -> list[Arc]:
    return [arcs[at] for at in range(len(arcs))]
