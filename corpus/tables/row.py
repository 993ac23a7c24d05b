"""What every reader of tables yields."""

from typing import NamedTuple

Faults = dict[str, list[int]]
"""What was wrong with a file that could still be read, and the lines where."""


class Row(NamedTuple):
    line: int
    """Its line in the file, or its row in the sheet, counted from 1."""
    cells: list[str]
