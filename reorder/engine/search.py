"""The state of matching in one sentence, and the limit on its work."""

from collections.abc import Callable
from dataclasses import dataclass, field

from reorder.engine.sentence import Sentence

MAX_LOOKS = 2_000_000
MAX_LOOKS_PER_PAIR = 20  # of nodes, on top of that: sound rules compare each sibling with each


class TooCostlyError(Exception):
    """The rules have looked at or copied more of one sentence than any sound rule needs."""


@dataclass(slots=True)
class MatchContext:
    """One sentence, the bits of its nodes, and the nodes that the current rule has named."""

    sentence: Sentence
    bits: list[int]
    names: dict[str, int] = field(default_factory=dict)
    looks_left: int = field(init=False)

    def __post_init__(self) -> None:
        self.looks_left = MAX_LOOKS + MAX_LOOKS_PER_PAIR * len(self.bits) ** 2

    def spend(self, looks: int) -> None:
        self.looks_left -= looks
        if self.looks_left < 0:
            raise TooCostlyError("has too many ways to match. Give its nodes narrower tests.")


Check = Callable[[MatchContext, int], bool]

Act = Callable[[MatchContext, int], bool]
"""Tells whether it found the nodes that it works on, even if they were in place already."""
