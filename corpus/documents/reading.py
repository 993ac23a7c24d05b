"""Opening a file as a document, by the ending of its name."""

import re
from pathlib import Path

from corpus.documents.document import Document
from corpus.documents.markdown import markdown_document
from corpus.documents.plain import plain_document
from corpus.documents.spreadsheets import spreadsheet_document
from corpus.documents.usfm import usfm_document
from corpus.documents.word import word_document
from corpus.errors import InputError
from corpus.kinds import Kind, check_plain, kind_of
from corpus.languages import Language, LanguagePair
from corpus.limits import check_document
from corpus.progress import Progress, silent
from corpus.scripture.usfm import marker_role
from corpus.tables.columns import Column
from corpus.text import WORKBOOKS, format_of, read_lines, read_opening, read_unbroken

MARKDOWN = (".md", ".markdown")
WORD = (".docx",)
USFM = (".sfm", ".usfm")
SPREADSHEETS = (".csv", ".tsv", *WORKBOOKS)
SUFFIXES = (".txt", *MARKDOWN, *WORD, *USFM, *SPREADSHEETS)
"""A file with any other is plain text."""


def read_document(
    path: Path,
    source: Language,
    target: Language,
    *,
    column: Column | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8",
    progress: Progress = silent,
) -> Document:
    """`column` and `sheet` choose in a spreadsheet, whose new column is headed by `target`."""
    suffix = format_of(path)
    if suffix in SPREADSHEETS:
        if (kind := kind_of(path, encoding)) not in (Kind.TEXT, Kind.WORKBOOK, Kind.VERSES):
            raise kind.misplaced(path, "a spreadsheet")
        languages = LanguagePair(source, target)
        return spreadsheet_document(path, languages, column, sheet, encoding, progress)
    if column or sheet:
        raise InputError("this is no spreadsheet, so it has no columns or sheets.", path)
    if suffix in WORD:
        return word_document(path, source)
    if suffix in MARKDOWN:
        return markdown_document(_text(path, encoding), source)
    kind = kind_of(path, encoding)
    opening = read_opening(path, encoding=encoding) if path.is_file() else ""
    if suffix in USFM and (kind is Kind.TOOLBOX or "\\tx " in opening):
        raise InputError(f"this is {kind.what}, not USFM. Save its text as plain text.", path)
    if suffix in USFM or (kind is Kind.USFM and opening.lstrip().startswith("\\id ")):
        return usfm_document(_text(path, encoding), source)
    if not _has_verses_only(opening):
        check_plain(path, encoding)
    return plain_document(read_lines(path, encoding=encoding, held=True), source)


def _has_verses_only(opening: str) -> bool:
    """Verses without a book are lines of text, unlike a Toolbox file, which has other markers."""
    markers = set(re.findall(r"^\s*\\(\w+)", opening, re.MULTILINE))
    return bool(markers) and all(marker_role(m)[1] != "unknown" for m in markers - {"c", "v"})


def _text(path: Path, encoding: str) -> str:
    text = read_unbroken(path, encoding=encoding)
    check_document(len(text), path)
    return re.sub(r"\r(?!\n)", "\n", text)
