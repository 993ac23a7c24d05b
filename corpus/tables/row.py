"""What every reader of tables yields."""

from typing import NamedTuple


class Row(NamedTuple):
    line: int
    """Its line in the file, or its row in the sheet, counted from 1."""
    cells: list[str]
