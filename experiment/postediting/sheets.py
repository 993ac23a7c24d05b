"""Spreadsheets in which a person corrects drafts, or translates sentences."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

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

WIDTHS = 6, 45, 45, 8, 11, 24, 55, 45, 16
"""Of the columns of `review_rows`."""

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


def row_key(number: int, *sides: str) -> str:
    """Tells which sentence a row holds, and later whether anybody has changed the row."""
    return f"s{number + 1}-{crc32(' '.join(sorted(map(one_line, sides))).encode())}"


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
        is_changed = not key or key[0] != row_key(int(key[1]) - 1, sentence, translation)
        is_marked = named.get(ACCEPT.casefold(), "").casefold() not in _NO
        if sentence and translation and (is_changed or is_marked):
            rows.append(SheetRow(line, sentence, translation, number, is_changed))
    return rows


def starts_from_bridge(path: Path, languages: LanguagePair, encoding: str = "utf-8") -> bool:
    """Translations stand on the right. Two sentences may have the same one, and both are kept."""
    bridge, language = choose_columns(read_table(path, languages, encoding=encoding))
    return bridge < language
