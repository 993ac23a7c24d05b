"""The words that rules add or rewrite, and how they join their neighbours."""

from collections.abc import Iterable
from typing import NamedTuple

from corpus.token import Side, is_word
from reorder.tree import NO_NODE


class Piece(NamedTuple):
    form: str
    word: int = NO_NODE  # the position of the word that it repeats or replaces
    joins: Side = ""
    copied: bool = False

    @property
    def shown(self) -> str:
        """With a + on the side where it joins."""
        return "+" * (self.joins == "previous") + self.form + "+" * (self.joins == "next")


def written(pieces: Iterable[Piece]) -> list[str]:
    """The words that pieces make. Nothing joins punctuation."""
    words: list[str] = []
    waits = False
    for form, _, joins, _ in pieces:
        if (waits and is_word(form)) or (joins == "previous" and words and is_word(words[-1])):
            words[-1] += form
        else:
            words.append(form)
        waits = joins == "next"
    return words
