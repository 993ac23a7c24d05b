"""A column of a CSV, TSV or Excel file. Its translation becomes a new last column."""

import posixpath
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from lxml import etree

from corpus.documents.document import Document, DocumentBuilder, joined
from corpus.documents.office import XML_SPACE, Element, OfficeFile, sibling_tag
from corpus.errors import InputError
from corpus.languages import LanguagePair
from corpus.progress import Progress
from corpus.tables.columns import Column, choose_column
from corpus.tables.delimited import delimited_rows, find_separator, no_formula, quotes_cells
from corpus.tables.table import Table, read_table
from corpus.text import format_of, read_blocks, read_lines

NewColumn = Mapping[int, str]
"""A cell for each line or row."""


def spreadsheet_document(
    path: Path,
    languages: LanguagePair,
    column: Column | None,
    sheet: str | None,
    encoding: str,
    progress: Progress,
) -> Document:
    """`languages` are the source and the target."""
    table = read_table(path, languages, encoding=encoding, sheet=sheet, sides=1)
    if table.width == 1 and not table.sheet:  # rows with ", " in them may only look like prose
        with suppress(InputError):
            wide = read_table(path, languages, encoding=encoding)
            table = wide if wide.header else table
    index = choose_column(table, column, option="--column")
    table.report({index: languages.language.name or "the text"}, progress)
    builder, slots = DocumentBuilder(languages.language), dict[int, int]()
    for line, cells in table.rows:
        builder.keep("\n" * (line - builder.line - 1) if slots else "")
        builder.line = line
        slots[line] = builder.text(cells[index])
        builder.end_passage()
        builder.keep("\n")
    name = languages.bridge.name
    heading = {table.header_line: f"{name} (draft)" if name in table.header else name}
    write = _workbook_writer(table) if table.sheet else _text_writer(table, encoding)

    def assemble(pieces: list[str]) -> bytes:
        return write(heading | {line: pieces[slot] for line, slot in slots.items()})

    return builder.document(assemble)


def as_lines(spreadsheet: Document) -> Document:
    """The new column alone, as plain text. An empty row keeps its place."""
    return replace(spreadsheet, assemble=joined)


def _text_writer(table: Table, encoding: str) -> Callable[[NewColumn], bytes]:
    path, sides = table.path, min(table.width, 2)
    lines = list(read_lines(path, encoding=encoding, held=True))
    found = find_separator(lines, path, sides=sides)
    separator = found or ("," if format_of(path) == ".csv" else "\t")
    is_quoted = quotes_cells(lines, separator)
    rows = list(delimited_rows(lines, path, sides=sides))
    width = max(len(row.cells) for row in rows)
    start = next(read_blocks(path))
    mark = (
        "\ufeff" if start.startswith((b"\xef\xbb\xbf", b"\xff\xfe")) or encoding != "utf-8" else ""
    )
    end = "\r\n" if b"\r" in start else "\n"

    def cell(text: str) -> str:
        needs_quotes = is_quoted and ('"' in text or separator in text)
        return '"' + text.replace('"', '""') + '"' if needs_quotes else text

    def write(new: NewColumn) -> bytes:
        written = list(lines if found else map(cell, lines))
        for row, following in pairwise([*rows, rows[-1]._replace(line=len(lines) + 1)]):
            if row.line in new:
                gap = separator * (width - len(row.cells) + 1)
                last = following.line - 2
                written[last] = written[last].rstrip(" ") + gap + cell(no_formula(new[row.line]))
        return (mark + "".join(line + end for line in written)).encode()

    return write


def _workbook_writer(table: Table) -> Callable[[NewColumn], bytes]:
    """Its XML is edited, since a library that loads a workbook drops charts and computed values."""
    file = OfficeFile.read(table.path, "an Excel workbook")
    sheets = file.parsed("xl/workbook.xml").iter("{*}sheet")
    ids = [
        v for s in sheets if s.get("name") == table.sheet for k, v in s.items() if "}id" in str(k)
    ]
    links = file.parsed("xl/_rels/workbook.xml.rels")
    targets = [link.get("Target", "") for link in links if link.get("Id") in ids]
    if not targets:
        raise InputError(file.damaged, table.path)
    return partial(_with_column, file, posixpath.join("xl", targets[0]).lstrip("/"))


def _with_column(file: OfficeFile, part: str, new: NewColumn) -> bytes:
    from openpyxl.utils import coordinate_to_tuple, get_column_letter

    def width(row: Element) -> int:
        last = row[-1].get("r") if len(row) else None
        return int(coordinate_to_tuple(last)[1]) if last else len(row)

    root, number = file.parsed(part), 0
    rows = list(root.iterfind("{*}sheetData/{*}row"))
    letter = get_column_letter(max(map(width, rows)) + 1)
    for row in rows:
        number = int(row.get("r", number + 1))
        if new.get(number):
            row.attrib.pop("spans", "")
            cell = etree.SubElement(
                row, sibling_tag(row, "c"), r=f"{letter}{number}", t="inlineStr"
            )
            inline = etree.SubElement(cell, sibling_tag(row, "is"))
            text = etree.SubElement(inline, sibling_tag(row, "t"), {XML_SPACE: "preserve"})
            text.text = new[number]
    for dimension in root.iterfind("{*}dimension"):
        dimension.set("ref", f"A1:{letter}{number}")
    return file.with_parts({part: root})
