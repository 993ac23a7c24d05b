"""How often a trait has each order, and what can be said from that."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from math import sqrt
from pathlib import Path
from typing import Literal, NamedTuple

MIN_CASES = 10
MIN_MIXED = 30  # with fewer, a dominant order could hide behind chance
DOMINANT = 2 / 3  # twice as common as the other order
Z = 1.96

Verdict = Literal["before", "after", "mixed", "thin"]


class Tally(NamedTuple):
    before: int
    total: int

    @classmethod
    def of(cls, are_before: Iterable[bool]) -> "Tally":
        counts = Counter(are_before)
        return cls(counts[True], counts.total())

    @property
    def share(self) -> float:
        """Of the order `before`."""
        return self.before / self.total if self.total else 0.5

    @property
    def commoner(self) -> Literal["before", "after"]:
        return "before" if self.share >= 0.5 else "after"

    @property
    def is_lopsided(self) -> bool:
        """More than chance would make it, by a sign test."""
        return self.total >= MIN_CASES and abs(2 * self.before - self.total) >= Z * sqrt(self.total)

    @property
    def verdict(self) -> Verdict:
        if self.is_lopsided and max(self.share, 1 - self.share) >= DOMINANT:
            return self.commoner
        return "mixed" if self.total >= MIN_MIXED else "thin"


def news_tallies(bridge: str) -> dict[str, Tally]:
    """By trait, for the bridges that have been measured."""
    tables = tomllib.loads(Path(__file__).with_name("news.toml").read_text("utf-8"))
    return {name: Tally(*counts) for name, counts in tables.get(bridge, {}).items()}
