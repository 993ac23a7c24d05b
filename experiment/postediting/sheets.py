"""Spreadsheets in which a person corrects drafts, or translates sentences."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from corpus.cleaning import left_out
from corpus.errors import InputError
from corpus.languages import LanguagePair
from corpus.progress import Progress, silent
from corpus.tables.columns import choose_columns
from corpus.tables.delimited import unguarded
from corpus.tables.table import read_table
from experiment.postediting.drafts import Drafts
from experiment.workspace.accepted import one_line

ACCEPT, KEY = "Accept", "Key"
"""Headings. Those of the sentences and their translations are the names of the languages."""

WIDTHS = 6, 45, 45, 8, 11, 24, 55, 45, 24
"""Of the columns of `review_rows`."""

_NO = ("", "no", "n", "false", "0", "-")
_KEY = re.compile(r"s(\d{1,9})-(\w+)-(\w+)")


class SheetRow(NamedTuple):
    line: int
    source: str
    translation: str
    number: int | None
    """Of the sentence in its document, from 0, if the row has a key."""
    is_changed: bool
    """Since it was exported. A row without a key was written by a person."""


def review_rows(
    drafts: Drafts, texts: Sequence[str], languages: LanguagePair
) -> Iterator[list[str | float | None]]:
    """The headings, then a row for each sentence with its translation in `texts`."""
    names = (language.name for language in languages)
    yield ["Line", *names, ACCEPT, "Confidence", "Flags", "Nearest real pairs", "Lexicon", KEY]
    for number, (draft, text) in enumerate(zip(drafts.sentences, texts, strict=True)):
        flags = "Exact match" if draft.is_exact else "; ".join(draft.flags)
        nearest = " | ".join(f"{pair.source} = {pair.translation}" for pair in draft.nearest[:2])
        entries = "; ".join(f"{word}: {', '.join(own)}" for word, own in drafts.entries_for(draft))
        key = row_key(number, draft.source, text)
        yield [draft.line, draft.source, text, None, draft.confidence, flags, nearest, entries, key]


def row_key(number: int, source: str, translation: str) -> str:
    """Tells which sentence a row holds, and later whether anybody has changed its two sides."""
    return f"s{number + 1}-{_checksum(source)}-{_checksum(translation)}"


def read_sheet(
    path: Path, languages: LanguagePair, *, encoding: str = "utf-8", progress: Progress = silent
) -> list[SheetRow]:
    """The rows that were translated, corrected, or marked under `ACCEPT`.

    `languages` gives the order of their sides. A draft that nobody has touched is not among them.
    """
    table = read_table(path, languages, encoding=encoding)
    headings = [heading.casefold() for heading in table.header]
    if ACCEPT.casefold() in headings and KEY.casefold() not in headings:
        cause = f"its column '{KEY}' is gone, which tells corrected drafts from untouched ones."
        remedy = f"Put it back, or delete the column '{ACCEPT}' too to accept every row."
        raise InputError(f"{cause} {remedy}", path)
    target, source = choose_columns(table, progress=progress)
    rows, altered = [], []
    for line, cells in table.rows:
        named = dict(zip(headings, cells, strict=False))
        sides = one_line(unguarded(cells[source])), one_line(unguarded(cells[target]))
        key = _KEY.fullmatch(named.get(KEY.casefold(), ""))
        checksums = sorted(map(_checksum, sides))  # a sheet may be of either direction
        is_changed = not key or sorted([key[2], key[3]]) != checksums
        is_marked = named.get(ACCEPT.casefold(), "").casefold() not in _NO
        if key and key[2] not in checksums:
            altered.append(line)
        elif all(sides) and (is_changed or is_marked):
            rows.append(SheetRow(line, *sides, int(key[1]) - 1 if key else None, is_changed))
    if altered:
        progress(
            left_out(path.name, "the source is not the one that its key was made for", altered)
        )
    return rows


def _checksum(text: str) -> str:
    return f"{crc32(one_line(text).encode()):x}"


def starts_from_bridge(path: Path, languages: LanguagePair, encoding: str = "utf-8") -> bool:
    """Translations stand on the right. Two sentences may have the same one, and both are kept."""
    bridge, language = choose_columns(read_table(path, languages, encoding=encoding))
    return bridge < language
