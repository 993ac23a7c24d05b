"""Text with a separator between its columns: TSV, CSV and `|||` pairs."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpus.errors import InputError
from corpus.limits import MAX_LINE_LENGTH
from corpus.tables.row import Row
from corpus.text import format_of

_UNMISTAKABLE = ("\t", "|||")
_ALSO_PUNCTUATION = (";", ",", "|")
_SAMPLE_LINES = 500
_PUNCTUATION = re.compile(r"""[,;](?=['”’»]?\s|"\s)|(?<=\d),(?=\d{3}\b)""")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?', re.IGNORECASE)
_QUOTED_AS_BY_EXCEL = re.compile(r'(?:(?:"(?:[^"\t]++|"")*+"|[^"\t\n]*+)[\t\n])*+')
_ONE_QUOTED_COLUMN = re.compile(r'(?:(?:"(?:[^"]++|"")*+"|[^",\n]*+)\n)*+')

csv.field_size_limit(max(MAX_LINE_LENGTH, csv.field_size_limit()))


def delimited_rows(
    lines: Sequence[str], path: Path, *, also: Sequence[str] = (), sides: int = 2
) -> Iterator[Row]:
    """Cut lines at the separator that they share, which may be one of `also`.

    Where one side is enough, they may be plain sentences, whose commas separate nothing.
    """
    if not (separator := find_separator(lines, path, also=also, sides=sides)):
        return (Row(number, [line]) for number, line in enumerate(lines, 1))
    has_hint = lines and _EXCEL_HINT.fullmatch(lines[0])
    return _rows(["", *lines[1:]] if has_hint else lines, separator, path)


def find_separator(
    lines: Sequence[str], path: Path, *, also: Sequence[str] = (), sides: int = 2
) -> str | None:
    if hint := _EXCEL_HINT.fullmatch(lines[0] if lines else ""):
        return hint[1]
    sample = [line for line in lines[:_SAMPLE_LINES] if line.strip()]
    if sides == 1:
        sample = [_PUNCTUATION.sub(" ", line) for line in sample]
    if separator := _separator(sample, path, (*_ALSO_PUNCTUATION, *also)):
        return separator
    is_quoted = format_of(path) == ".csv" and _ONE_QUOTED_COLUMN.fullmatch("\n".join(lines) + "\n")
    return "," if is_quoted else None


def quotes_cells(lines: Sequence[str], separator: str) -> bool:
    """Most TSV corpora use no quoting: a quotation mark there is part of the sentence."""
    return separator in _ALSO_PUNCTUATION or (
        separator == "\t" and bool(_QUOTED_AS_BY_EXCEL.fullmatch("\n".join(lines) + "\n"))
    )


def unguarded(cell: str) -> str:
    """Undo `no_formula`."""
    return cell[1:] if cell[1:] and no_formula(cell[1:]) == cell else cell


def no_formula(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would compute it."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _separator(sample: Sequence[str], path: Path, candidates: Sequence[str]) -> str | None:
    for separator in _UNMISTAKABLE:
        if sum(separator in line.rstrip(" ") for line in sample) > 0.4 * len(sample):
            return separator

    def agreement(separator: str) -> float:
        """The share of rows that have the commonest number of cells."""
        if separator in _ALSO_PUNCTUATION:
            widths = [len(cells) for cells in _lenient(sample, separator)]
        else:
            widths = [len(line.strip().split(separator)) for line in sample]
        counts = Counter(width for width in widths if width > 1)
        return max(counts.values(), default=0) / max(1, len(widths))

    best = max(candidates, key=agreement)
    named_csv = ".csv" in map(str.lower, path.suffixes)
    return best if agreement(best) > (0.3 if named_csv else 0.6) else None


def _lenient(lines: Sequence[str], separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line.split(separator) for line in lines]


def _rows(lines: Sequence[str], separator: str, path: Path) -> Iterator[Row]:
    if not quotes_cells(lines, separator):
        for number, line in enumerate(lines, 1):
            yield Row(number, line.split(None if separator == " " else separator))
        return
    # csv takes a stray carriage return for the end of a row, and a space after a quote for a fault.
    ended = (line.replace("\r", " ").rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, strict=True, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            yield Row(start, cells)
            start = reader.line_num + 1
    except csv.Error:  # also for a cell that runs on over many lines, past the limit
        raise InputError(
            "a quotation mark opens a cell here but does not close it. Double the quotation marks "
            "inside a cell and put one pair around it, or save the table as .xlsx.",
            path,
            start,
        ) from None
