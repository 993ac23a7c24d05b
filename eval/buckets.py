"""Groups of sentences, or of words, to score apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from corpus.errors import InputError
from corpus.ngrams import Flags, Floats, Integers

TENS = (10, 20, 30, 40, 50, 60)
MAX_EDGES = 100
NOWHERE = -1


@dataclass(frozen=True, eq=False)
class Buckets:
    title: str
    meaning: str
    labels: Sequence[str]
    places: Integers
    """Each item's bucket, or NOWHERE."""
    ordered: bool = True
    """The buckets are steps on one scale, so a line may join them."""

    @property
    def typeset(self) -> list[str]:
        """The labels with dashes in their ranges, which no spreadsheet takes for dates."""
        return [re.sub(r"(?<=\d)-", "–", label) for label in self.labels]

    @cached_property
    def members(self) -> list[Integers]:
        """The indices of the items in each bucket."""
        return [np.flatnonzero(self.places == bucket) for bucket in range(len(self.labels))]

    @property
    def sizes(self) -> list[int]:
        return [len(items) for items in self.members]


def by_count(title: str, values: Integers, edges: Sequence[int], meaning: str = "") -> Buckets:
    """A bucket starts at each edge: 10 and 20 give <10, 10-19 and ≥20."""
    inner = (f"{low}-{high - 1}" if high - low > 1 else f"{low}" for low, high in pairwise(edges))
    labels = [f"<{edges[0]}" if edges[0] > 1 else "0", *inner, f"≥{edges[-1]}"]
    return Buckets(title, meaning, labels, np.searchsorted(edges, values, side="right"))


def by_reordering(taus: Floats) -> Buckets:
    """By the share of word pairs that swap between source and reference. NaN has no bucket."""
    edges = (10, 20, 30, 40, 50)
    labels = [f"<{edges[0]}%", *(f"{a}-{b}%" for a, b in pairwise(edges)), f"≥{edges[-1]}%"]
    places = np.searchsorted(edges, (50 * (1 - taus)).round(6), side="right")
    meaning = "Share of word pairs that swap between source and reference"
    return Buckets("Reordering", meaning, labels, np.where(np.isnan(taus), NOWHERE, places))


def by_near_duplicate(flags: Flags) -> Buckets:
    meaning = "Whether training has a line within one word edit"
    return Buckets(
        "Novelty", meaning, ["novel", "near-duplicate"], flags.astype(np.int64), ordered=False
    )


def fitting_edges(lengths: Integers) -> Sequence[int]:
    """Round edges that cut all but the outliers into at most seven buckets."""
    low, high = (int(length) for length in np.quantile(lengths, [0.02, 0.98]))
    step = next(step for step in (1, 2, 3, 5, 10, 20, 50, 100, 1000) if high - low < 7 * step)
    return range((low // step + 1) * step, high + 1, step)[:6] or [high + 1]


def parse_edges(text: str) -> list[int]:
    """Edges as a user types them, such as `5, 10 20`."""
    parts = re.findall(r"[^\s,;，、،]+", text)
    if not 0 < len(parts) <= MAX_EDGES or not all(re.fullmatch(r"\d{1,9}", p) for p in parts):
        raise InputError(
            f"'{text}' is no list of bucket edges. Give up to {MAX_EDGES} whole numbers, each the "
            "start of a bucket, such as 10,20,30."
        )
    return sorted({int(part) for part in parts} - {0}) or [1]
