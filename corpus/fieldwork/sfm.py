"""Standard Format Markers, as Toolbox and Paratext write them: a field opens with `\\marker`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from corpus.limits import check_length
from corpus.text import read_lines

_MARKER = re.compile(r"\s*\\([^\s\\]+)[ \t]?")
_BROKEN_AT_HYPHEN = re.compile(r"[^\s-]-")


class Field(NamedTuple):
    line: int
    marker: str
    """Without its backslash. It is empty for text that stands before the first marker."""
    text: str
    """With its spacing, which may align columns. Wrapped lines are joined."""


def read_fields(path: Path, *, encoding: str = "utf-8") -> Iterator[Field]:
    """A line with no marker continues the field above it. Blank lines mean nothing."""
    start, marker, pieces, size = 1, "", list[str](), 0
    for number, line in enumerate(read_lines(path, encoding=encoding, held=True), 1):
        if found := _MARKER.match(line):
            if marker or pieces:
                yield Field(start, marker, "".join(pieces))
            start, marker, pieces, size = number, found[1], [], 0
            line = line[found.end() :]
        if line := line.rstrip():
            is_one_word = pieces and _BROKEN_AT_HYPHEN.fullmatch(pieces[-1][-2:])
            pieces.append(" " * (not is_one_word) + line.lstrip() if pieces else line)
            check_length(size := size + len(line), path, start)
    if marker or pieces:
        yield Field(start, marker, "".join(pieces))


def records(fields: Iterable[Field], marker: str) -> Iterator[list[Field]]:
    """The fields from each `marker` to the next. Those before the first are a header, left out."""
    record: list[Field] = []
    for field in fields:
        if field.marker == marker and record:
            yield record
            record = []
        if field.marker == marker or record:
            record.append(field)
    if record:
        yield record
