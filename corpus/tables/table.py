"""A table from any file that holds one, without its title, header and empty rows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from corpus.errors import InputError, suggest
from corpus.languages import LANGUAGES, find_language
from corpus.limits import MAX_COLUMNS, check_columns
from corpus.tables.delimited import delimited_rows
from corpus.tables.row import Row
from corpus.tables.tmx import tmx_rows
from corpus.tables.workbook import workbook_sheets
from corpus.text import format_of, read_lines

TEXT_HEADINGS = {
    "source", "target", "src", "tgt", "trg", "sentence", "sentences", "text", "translation",
    "original", "word", "words", "term", "headword", "lemma", "entry", "form", "gloss",
    "meaning", "definition", "free", "foreign", "language", "vernacular",
}  # fmt: skip
OTHER_HEADINGS = {
    "id", "no", "nr", "number", "index", "note", "notes", "comment", "comments", "pos", "date",
    "speaker", "author", "split", "domain", "origin", "weight", "relation", "reading",
}  # fmt: skip
_TITLE_ROWS = 12
_SAVE_AS_XLSX = (".xls", ".xlsb", ".ods", ".numbers", ".doc", ".docx", ".pdf")


@dataclass(frozen=True)
class Table:
    path: Path
    header: Sequence[str]
    """Empty if the file has none."""
    rows: Sequence[Row]
    """All of one width, with single spaces inside cells."""
    sheet: str = ""
    sheets: Sequence[str] = ()

    @property
    def width(self) -> int:
        return len(self.rows[0].cells)

    def heading(self, column: int) -> str:
        return (self.header[column] if self.header else "") or f"column {column + 1}"


def read_table(
    path: Path,
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    header: bool | None = None,
    separators: Sequence[str] = (),
) -> Table:
    """Read a workbook (by default its longest sheet), a TMX file or delimited text.

    A header is known by its words, unless `header` says whether the first full row is one.
    """
    suffix = format_of(path)
    if suffix in _SAVE_AS_XLSX:
        raise InputError(f"{suffix} files cannot be read. Save it as .xlsx, CSV or text.", path)
    if suffix in (".tmx", ".xml"):
        codes, rows = tmx_rows(path)
        return _table(path, codes, _tidy(rows, path))
    if suffix in (".xlsx", ".xlsm"):
        sheets = workbook_sheets(path)
        name = _chosen_sheet(sheets, sheet, path)
        return _table(path, *_below_header(_tidy(sheets[name], path), header), name, list(sheets))
    lines = list(read_lines(path, encoding=encoding, held=True))
    rows = _tidy(delimited_rows(lines, path, also=separators), path)
    headings, rows = _below_header(rows, header)
    _refuse_overflow(headings, rows, path)
    return _table(path, headings, rows)


def heading_words(cell: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", cell.lower())


def _chosen_sheet(sheets: dict[str, list[Row]], wanted: str | None, path: Path) -> str:
    if not sheets:
        raise InputError("has no visible sheet. Unhide the one with your text.", path)
    if wanted is None:
        return max(sheets, key=lambda name: sum(len(row.cells) > 1 for row in sheets[name]))
    for name in sheets:
        if name.casefold() == wanted.casefold():
            return name
    raise InputError(f"has no sheet '{wanted}'. {suggest(wanted, sheets)}", path)


def _tidy(rows: Iterable[Row], path: Path) -> list[Row]:
    tidied = []
    for line, cells in rows:
        if len(cells) > MAX_COLUMNS and "".join(cells[MAX_COLUMNS:]).strip():
            check_columns(len(cells), path, line)
        if any(shown := [" ".join(cell.split()) for cell in cells[:MAX_COLUMNS]]):
            tidied.append(Row(line, shown))
    return tidied


def _below_header(rows: list[Row], header: bool | None) -> tuple[list[str], list[Row]]:
    """The header, if any, and the rows under it. What has one cell above them is a title."""
    full = [n for n, row in enumerate(rows[:_TITLE_ROWS]) if sum(map(bool, row.cells)) > 1]
    if not full:
        return [], rows
    evident = (n for n in full if _is_header(rows[n].cells, is_first=n == full[0]))
    if header is False or (at := next(evident, full[0] if header else None)) is None:
        return [], rows[full[0] :]
    return rows[at].cells, [row for row in rows[at + 1 :] if row.cells != rows[at].cells]


def _is_header(cells: Sequence[str], *, is_first: bool) -> bool:
    headings = {cell.lower() for cell in cells if _is_heading(cell)}
    # Beside a language that we do not know, "English" is the only word to go by.
    english = any("english" in heading or heading == "eng" for heading in headings)
    return len(headings) > 1 or (is_first and english and all(c.count(" ") < 3 for c in cells))


def _is_heading(cell: str) -> bool:
    words = heading_words(cell)
    known = TEXT_HEADINGS | OTHER_HEADINGS
    return (
        0 < len(words) <= 3
        and cell[-1] not in ".!?"
        and all(word in known or find_language(word) in LANGUAGES for word in words)
    )


def _refuse_overflow(header: Sequence[str], rows: Sequence[Row], path: Path) -> None:
    """A separator inside a sentence would push its translation into the wrong column."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    width = len(header) or min(widths, key=lambda n: (-widths[n], n), default=1)
    for line, cells in rows:
        if any(cells[width:]):
            raise InputError(
                f"has {len(cells)} cells where the table has {width} columns. Remove the extra "
                "separator, or put the cell that holds it in quotation marks.",
                path,
                line,
            )


def _table(
    path: Path, header: Sequence[str], rows: list[Row], sheet: str = "", sheets: Sequence[str] = ()
) -> Table:
    if not rows:
        raise InputError("holds no rows of text. Check that it is the right file.", path)
    width = max(_filled_width(cells) for _, cells in rows)

    def fitted(cells: Sequence[str]) -> list[str]:
        return [*cells[:width], *[""] * (width - len(cells))]

    rows = [row if len(row.cells) == width else Row(row.line, fitted(row.cells)) for row in rows]
    return Table(path, fitted(header) if header else (), rows, sheet, sheets)


def _filled_width(cells: Sequence[str]) -> int:
    return next(n for n in range(len(cells), 0, -1) if cells[n - 1])
