"""A table from any file that holds one, without its title, header and empty rows."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from corpus.cleaning import name_lines
from corpus.errors import InputError, suggest
from corpus.kinds import TABLES, Kind, kind_of
from corpus.languages import LanguagePair
from corpus.limits import MAX_COLUMNS, check_columns
from corpus.progress import Note, Progress
from corpus.scripts import sample
from corpus.tables.delimited import delimited_rows
from corpus.tables.headings import header_row, is_one_column, names_two, unlike_sentences
from corpus.tables.json_records import json_rows
from corpus.tables.row import Faults, Row
from corpus.tables.tmx import tmx_rows
from corpus.tables.workbook import workbook_sheets
from corpus.text import read_lines

_ERROR_VALUE = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC|ERROR)!)")


@dataclass(frozen=True)
class Table:
    path: Path
    languages: LanguagePair
    header: Sequence[str]
    """Empty if the file has none."""
    rows: Sequence[Row]
    """All of one width, with single spaces inside cells."""
    start: str
    """In words, how the top of the file was read."""
    sheet: str = ""
    sheets: Sequence[str] = ()
    faults: Faults = field(default_factory=dict)
    errors: Sequence[tuple[int, int]] = ()
    """The line and column of each cell that held a spreadsheet's error, and is now empty."""
    doubtful: Row | None = None
    """A row at the top that may hold headings in words that we do not know."""
    keyed: bool = False
    """Its headings are a format's keys or language tags, which a program wrote."""
    header_line: int = 0

    @property
    def width(self) -> int:
        return len(self.rows[0].cells)

    def heading(self, column: int) -> str:
        return (self.header[column] if self.header else "") or f"column {column + 1}"

    def label(self, column: int) -> str:
        """What a user would know a column by: its heading, or else its first cell."""
        first = next((cells[column] for _, cells in self.rows if cells[column]), "")
        return (self.header[column] if self.header else "") or f'"{first[:24]}"'

    def sample(self, column: int) -> list[str]:
        return [cells[column] for _, cells in sample(self.rows, 400) if cells[column]]

    def report(self, chosen: Mapping[int, str], progress: Progress) -> None:
        """Say what is read from which column, and what was wrong with the file."""
        columns = (f"{name} from column {n + 1} ({self.label(n)})" for n, name in chosen.items())
        others = ", ".join(f"'{name}'" for name in self.sheets if name != self.sheet)
        sheet = f" of the sheet '{self.sheet}' (not of {others})" if others else ""
        progress(Note(f"{self.path.name}: read {' and '.join(columns)}{sheet}. {self.start}"))
        errors = [line for line, column in self.errors if column in chosen]
        faults = {**self.faults, "a cell holds an error such as #N/A, and counts as empty": errors}
        if self.doubtful:
            faults["a row that looks like headings is read as text"] = [self.doubtful.line]
        for fault, lines in faults.items():
            if lines:
                progress(Note(f"{self.path.name}: {fault} ({name_lines(sorted(set(lines)))})."))


def read_table(
    path: Path,
    languages: LanguagePair,
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    header: bool | None = None,
    separators: Sequence[str] = (),
    sides: int = 2,
) -> Table:
    """Read a workbook, TMX, JSON or delimited text.

    A header is known by its words, unless `header` says whether there is one. The default sheet is
    that with the most rows of `sides` cells or more.
    """
    kind = kind_of(path, encoding)
    if kind in (Kind.TMX, Kind.JSON):
        keys, rows, faults = (
            tmx_rows(path) if kind is Kind.TMX else (*json_rows(path, encoding), {})
        )
        start = f"Its {'language tags' if kind is Kind.TMX else 'keys'} are the headings."
        fitted = _fitted(keys, _tidy(rows, path), path)
        return Table(path, languages, *fitted, start, faults=faults, keyed=True)
    if kind not in TABLES:
        raise kind.misplaced(path, "a table of two languages")
    sheets, name = dict[str, list[Row]](), ""
    if kind is Kind.WORKBOOK:
        name = _chosen_sheet(sheets := workbook_sheets(path), sheet, sides, path)
        rows = _tidy(sheets[name], path)
    else:
        lines = list(read_lines(path, encoding=encoding, held=True))
        if lines and names_two(
            re.split("[,;]", lines[0], maxsplit=MAX_COLUMNS), languages.language
        ):
            sides = 2
        rows = _tidy(delimited_rows(lines, path, also=separators, sides=sides), path)
    at = header_row(rows, header, languages)
    header_line = rows[at].line if rows and at is not None else 0
    headings, rows, start = _below_header(rows, at)
    if not name:
        _refuse_overflow(headings, rows, path)
    headings, rows = _fitted(headings, rows, path)
    errors = _empty_errors(rows)
    odd = unlike_sentences(rows) if header is None and not headings else None
    doubtful = None if odd is None else rows[odd]
    table = Table(path, languages, headings, rows, start, name, list(sheets), {}, errors, doubtful)
    return replace(table, header_line=header_line)


def _chosen_sheet(sheets: dict[str, list[Row]], wanted: str | None, sides: int, path: Path) -> str:
    if not sheets:
        raise InputError("has no visible sheet. Unhide the one with your text.", path)
    if wanted is None:
        return max(sheets, key=lambda name: sum(_filled(row) >= sides for row in sheets[name]))
    for name in sheets:
        if name.casefold() == wanted.casefold():
            return name
    raise InputError(f"has no sheet '{wanted}'. {suggest(wanted, sheets)}", path)


def _tidy(rows: Iterable[Row], path: Path) -> list[Row]:
    tidied = []
    for line, cells in rows:
        if len(cells) > MAX_COLUMNS and "".join(cells[MAX_COLUMNS:]).strip():
            check_columns(len(cells), path, line)
        shown = [" ".join(cell.split()) for cell in cells[:MAX_COLUMNS]]
        if any(shown) and not (len(shown) == 1 and shown[0].startswith("```")):  # pasted Markdown
            tidied.append(Row(line, shown))
    return tidied


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _below_header(rows: list[Row], at: int | None) -> tuple[list[str], list[Row], str]:
    """The headings, the rows under them, and that in words. What stands above them is a title."""
    headings: list[str] = []
    if at is None or not rows:
        full = (n for n, row in enumerate(rows) if _filled(row) > 1)
        title = 0 if is_one_column(rows) else next(full, 0)
        below, start = rows[title:], "It has no headings."
    else:
        title, (line, headings) = at, rows[at]
        below = [row for row in rows[at + 1 :] if row.cells != headings]
        start = f"Its headings are in line {line}."
    if title:
        start += f" Left out as a title: {name_lines([row.line for row in rows[:title]])}."
    return headings, below, start


def _empty_errors(rows: Iterable[Row]) -> list[tuple[int, int]]:
    errors = []
    for line, cells in rows:
        for column, cell in enumerate(cells):
            if "#" in cell and _ERROR_VALUE.fullmatch(cell):
                cells[column] = ""
                errors.append((line, column))
    return errors


def _refuse_overflow(header: Sequence[str], rows: Sequence[Row], path: Path) -> None:
    """A separator inside a sentence would push its translation into the wrong column."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    width = len(header) or min(widths, key=lambda n: (-widths[n], n), default=1)
    for line, cells in rows:
        if len(cells) > width and any(cells[width:]):
            raise InputError(
                f"has {len(cells)} cells where the table has {width} columns. Remove the extra "
                "separator, or put the cell that holds it in quotation marks.",
                path,
                line,
            )


def _fitted(header: Sequence[str], rows: list[Row], path: Path) -> tuple[list[str], list[Row]]:
    if not rows:
        raise InputError("holds no rows of text. Check that it is the right file.", path)
    width = 0
    for _, cells in rows:
        if len(cells) > width and any(cells[width:]):
            width = max(n for n, cell in enumerate(cells, 1) if cell)

    def fitted(cells: Sequence[str]) -> list[str]:
        return [*cells[:width], *[""] * (width - len(cells))]

    rows = [row if len(row.cells) == width else Row(row.line, fitted(row.cells)) for row in rows]
    return fitted(header) if header else [], rows
