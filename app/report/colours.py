"""One colour and one marker for each system, the same in every figure and table."""

from collections.abc import Mapping, Sequence
from itertools import chain, cycle

# Okabe and Ito's palette for colour-blind readers. Grey stands in for its black and a darker
# yellow for its yellow, so that each shows on a light and on a dark page.
KNOWN = {
    "sup": ("#8a8a8a", "square"),
    "no-reorder": ("#e69f00", "triangle-up"),
    "reorder": ("#0f7fc4", "circle"),
    "reorder-plus": ("#009e73", "diamond"),
    "no-reorder-plus": ("#d55e00", "triangle-down"),
    "back": ("#cc79a7", "cross"),
    "sup-smt": ("#56b4e9", "x"),
    "back-smt": ("#b5ab1e", "star"),
}
FURTHER = {
    "#bb3f5c": "pentagon",
    "#44aa99": "triangle-left",
    "#a5713b": "hourglass",
    "#8f6fe0": "triangle-right",
    "#6b9f3a": "bowtie",
    "#aa4499": "hexagram",
}
SYMBOLS = dict(KNOWN.values()) | FURTHER
"""Each colour has a marker of its own, so that figures also read in black and white."""


def colours_for(names: Sequence[str], fixed: Mapping[str, str] | None = None) -> dict[str, str]:
    """The built-in systems and those `fixed` have their own. Others take the free ones in turn."""
    own = {name: KNOWN[name][0] for name in names if name in KNOWN} | dict(fixed or {})
    # Beside built-in systems, a built-in colour would be taken for the system that has it.
    preferred = list(FURTHER | SYMBOLS) if own else list(SYMBOLS)[1:]
    free = chain((colour for colour in preferred if colour not in own.values()), cycle(SYMBOLS))
    return {name: own.get(name) or next(free) for name in names}
