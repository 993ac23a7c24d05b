"""Reading a spreadsheet in which a person has translated sentences, or corrected drafts."""

import re
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from corpus.errors import InputError
from corpus.languages import LanguagePair
from corpus.progress import Progress, silent
from corpus.tables.columns import choose_columns
from corpus.tables.delimited import unguarded
from corpus.tables.table import read_table
from experiment.workspace.accepted import one_line

ACCEPT, KEY = "Accept", "Key"
"""Headings. Those of the sentences and their translations are the names of the languages."""

_NO = ("", "no", "n", "false", "0", "-")
_KEY = re.compile(r"s(\d{1,9})-(\d+)")


class SheetRow(NamedTuple):
    line: int
    source: str
    translation: str
    number: int | None
    """Of the sentence in its document, from 0, if the row has a key."""
    is_changed: bool
    """Since it was exported. A row without a key was written by a person."""


def row_key(number: int, translation: str) -> str:
    """Tells which sentence a row holds, and later whether anybody has changed its draft."""
    return f"s{number + 1}-{crc32(one_line(translation).encode())}"


def read_sheet(
    path: Path, languages: LanguagePair, *, encoding: str = "utf-8", progress: Progress = silent
) -> list[SheetRow]:
    """The rows that were translated, corrected, or marked under `ACCEPT`.

    `languages` has the source first. A draft that nobody has touched is not among them.
    """
    table = read_table(path, languages, encoding=encoding)
    headings = [heading.casefold() for heading in table.header]
    if ACCEPT.casefold() in headings and KEY.casefold() not in headings:
        cause = f"its column '{KEY}' is gone, which tells corrected drafts from untouched ones."
        remedy = f"Put it back, or delete the column '{ACCEPT}' too to accept every row."
        raise InputError(f"{cause} {remedy}", path)
    target, source = choose_columns(table, progress=progress)
    rows = []
    for line, cells in table.rows:
        named = dict(zip(headings, cells, strict=False))
        sentence, translation = unguarded(cells[source]), unguarded(cells[target])
        key = _KEY.fullmatch(named.get(KEY.casefold(), ""))
        number = int(key[1]) - 1 if key else None
        is_changed = not key or key[0] != row_key(int(key[1]) - 1, translation)
        is_marked = named.get(ACCEPT.casefold(), "").casefold() not in _NO
        if sentence and translation and (is_changed or is_marked):
            rows.append(SheetRow(line, sentence, translation, number, is_changed))
    return rows
