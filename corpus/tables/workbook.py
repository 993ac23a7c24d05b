"""Excel workbooks."""

import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import Any

from corpus.errors import InputError
from corpus.files import check_input
from corpus.limits import MAX_COLUMNS, check_held, check_length, check_packing
from corpus.tables.row import Row
from corpus.tables.shown import shown

MAX_UNPACKED_BYTES = 1_000_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, LookupError, ValueError, SyntaxError, TypeError)
_LAST_ROW = 1 << 20  # Excel's


def workbook_sheets(path: Path) -> dict[str, list[Row]]:
    """The rows of each visible sheet, as the text that Excel shows."""
    from openpyxl import load_workbook

    check_input(path)
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())  # zipfile reads no more
        check_packing(path.stat().st_size, unpacked, path)
        if unpacked > MAX_UNPACKED_BYTES:
            raise InputError("it unpacks to more than 1 GB. Save it as TSV instead.", path)
        with (
            path.open("rb") as file,
            warnings.catch_warnings(action="ignore"),  # about styles and other parts we do not read
            closing(load_workbook(file, read_only=True, data_only=True)) as book,
        ):
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return {sheet.title: list(_rows(sheet, path)) for sheet in visible}
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise InputError(f"cannot be read ({error.strerror}). Check the path.", path) from None
    except _DAMAGE:
        cause = "this is not an Excel workbook, or it is damaged or has a password."
        raise InputError(f"{cause} Save it again as .xlsx or CSV.", path) from None


def workbook_bytes(
    rows: Iterable[Sequence[str | float | None]], widths: Sequence[int] = ()
) -> bytes:
    """A workbook of one sheet, in which text stays text even where it looks like a formula.

    With the `widths` of its columns, in characters, text wraps and the first row stays in view.
    """
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.styles import DEFAULT_FONT, Alignment, NamedStyle
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    wrapped = Alignment(wrap_text=True, vertical="top")
    book.add_named_style(
        NamedStyle("wrapped", font=DEFAULT_FONT, alignment=wrapped, number_format="@")
    )
    sheet.freeze_panes = "A2" if widths else None
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width

    def text_cell(text: str) -> Any:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text))
        cell.data_type = "s"
        if widths:
            cell.style = "wrapped"
        return cell

    for row in rows:
        sheet.append([text_cell(value) if isinstance(value, str) else value for value in row])
    book.save(file := BytesIO())
    return file.getvalue()


def _rows(sheet: Any, path: Path) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a size that cuts the data short
    size = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        values = [cell.value for cell in row]
        if number > _LAST_ROW:
            raise ValueError("no such row")
        if values.count(None) == len(values):
            continue
        cells = [_shown(cell) for cell in row[:MAX_COLUMNS]]
        check_length(length := sum(map(len, cells)), path, number)
        check_held(number, size := size + length, path)  # many cells can share one long string
        if any(values[MAX_COLUMNS:]):
            cause = f"the sheet '{sheet.title}' has more than {MAX_COLUMNS} columns."
            raise InputError(f"{cause} Delete the others, or hide that sheet.", path, number)
        yield Row(number, cells)


def _shown(cell: Any) -> str:
    is_text = cell.value is None or isinstance(cell.value, str)
    return shown(cell.value, "@" if is_text else cell.number_format)  # a style is slow to find
