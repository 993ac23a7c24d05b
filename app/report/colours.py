"""One colour and one marker for each system, the same in every figure and table."""

from collections.abc import Mapping, Sequence
from itertools import chain, cycle

# Okabe and Ito's palette for colour-blind readers. Grey stands in for its black and a darker
# yellow for its yellow, so that each shows on a light and on a dark page.
KNOWN = {
    "sup": "#8a8a8a",
    "no-reorder": "#e69f00",
    "reorder": "#0f7fc4",
    "reorder-plus": "#009e73",
    "no-reorder-plus": "#d55e00",
    "back": "#cc79a7",
    "sup-smt": "#56b4e9",
    "back-smt": "#b5ab1e",
}
FURTHER = ("#bb3f5c", "#44aa99", "#a5713b", "#8f6fe0", "#6b9f3a", "#aa4499")
SYMBOLS = (
    "square",
    "triangle-up",
    "circle",
    "diamond",
    "triangle-down",
    "cross",
    "x",
    "star",
    "pentagon",
    "triangle-left",
    "hourglass",
    "triangle-right",
    "bowtie",
    "hexagram",
)
_PALETTE = (*KNOWN.values(), *FURTHER)


def colours_for(names: Sequence[str], given: Mapping[str, str] | None = None) -> dict[str, str]:
    """The built-in systems and those `given` have their own. Others take the free ones in turn."""
    own = {name: KNOWN[name] for name in names if name in KNOWN} | dict(given or {})
    # Beside built-in systems, a built-in colour would be taken for the system that has it.
    preferred = (*FURTHER, *KNOWN.values()) if own else _PALETTE[1:]
    free = chain((colour for colour in preferred if colour not in own.values()), cycle(_PALETTE))
    return {name: own.get(name) or next(free) for name in names}


def symbol_of(colour: str) -> str:
    """So that figures also read in black and white."""
    return SYMBOLS[_PALETTE.index(colour)]
