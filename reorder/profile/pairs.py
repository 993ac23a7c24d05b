"""A sentence of the bridge beside its translation, and where a trait's parts stand in both."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low
from typing import NamedTuple

from corpus.glosses import GlossedWord
from corpus.links import Links
from reorder.tree import Tree


@dataclass(frozen=True)
class LinkedPair:
    tree: Tree
    translation: Sequence[str]
    links: Links
    """(Word of the tree, word of the translation)."""
    glosses: Sequence[GlossedWord] = ()
    """For each word of the translation, or for none."""

    @cached_property
    def places(self) -> dict[int, int]:
        """For each linked word of the tree, the middle one of the words that translate it."""
        linked: dict[int, list[int]] = {}
        for word, place in self.links:
            linked.setdefault(word, []).append(place)
        return {
            word: median_low(places)
            for word, places in linked.items()
            if self.tree.words[word].pos != "PUNCT"
        }

    @cached_property
    def spans(self) -> list[range]:
        return self.tree.spans()

    @cached_property
    def head_words(self) -> list[int]:
        return self.tree.head_words()

    def places_under(self, node: int) -> list[int]:
        return [self.places[word] for word in self.spans[node] if word in self.places]


class Instance(NamedTuple):
    """Two nodes of a pair's tree that are the first and the second part of a trait."""

    sentence: int
    pair: LinkedPair
    a: int
    b: int

    @property
    def words(self) -> tuple[int, int]:
        return self.pair.head_words[self.a], self.pair.head_words[self.b]


class Case(NamedTuple):
    """An instance whose order can be seen in the translation."""

    sentence: int
    words: tuple[int, int]
    """The head words of its two parts, in the tree."""
    places: tuple[int, int]
    """In the translation. They are the same if the first part is an affix of the second."""
    is_before: bool
    marker: str = ""
    """The word, affix or gloss that was taken for a function word."""

    @property
    def is_before_in_bridge(self) -> bool:
        return self.words[0] < self.words[1]
