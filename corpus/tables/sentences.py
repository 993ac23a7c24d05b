"""The sentences of one language, from a text file or from their column of a table."""

from collections.abc import Iterator
from pathlib import Path

from corpus.languages import DEFAULT_BRIDGE, Language, LanguagePair, find_language
from corpus.progress import Progress, silent
from corpus.tables.columns import choose_column
from corpus.tables.table import read_table
from corpus.text import WORKBOOKS, format_of, read_lines

_TABLES = (*WORKBOOKS, ".csv", ".tsv", ".tmx")


def read_sentences(
    path: Path, language: Language, *, encoding: str = "utf-8", progress: Progress = silent
) -> Iterator[tuple[int, str]]:
    """Each sentence with its line, or its row in the sheet. An empty row keeps its place."""
    if format_of(path) not in _TABLES:
        yield from enumerate(read_lines(path, encoding=encoding), 1)
        return
    languages = LanguagePair(language, find_language(DEFAULT_BRIDGE))  # to know headings by
    table = read_table(path, languages, encoding=encoding, sides=1)
    column = choose_column(table)
    table.report({column: language.name or "the text"}, progress)
    counts_rows = table.sheet or table.width == 1  # elsewhere a row may take up several lines
    last = table.rows[0].line if table.sheet or table.header else 0
    for line, cells in table.rows:
        yield from ((empty, "") for empty in range(last + 1, line) if counts_rows)
        yield (last := line), cells[column]
