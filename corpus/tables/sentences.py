"""The sentences of one language, from text, scripture, interlinear text or a table."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from corpus.errors import InputError
from corpus.fieldwork.interlinear import open_interlinear
from corpus.fieldwork.tiers import choose_tiers
from corpus.kinds import SCRIPTURE, TABLES, Kind, kind_of, kind_of_text
from corpus.languages import BRIDGES, DEFAULT_BRIDGE, Language, LanguagePair, find_language
from corpus.progress import Progress, silent
from corpus.recognition import bridge_likeness
from corpus.scripts import sample
from corpus.scripture.books import read_verses
from corpus.tables.columns import choose_column
from corpus.tables.table import read_table
from corpus.text import format_of, read_lines

_LINES_TO_TELL = 50


def read_sentences(
    path: Path, language: Language, *, encoding: str = "utf-8", progress: Progress = silent
) -> Iterator[tuple[int, str]]:
    """Each sentence with its line, or its row in the sheet. An empty row keeps its place."""
    kind = kind_of(path, encoding)
    if kind in SCRIPTURE:
        verses = read_verses(path, encoding=encoding, progress=progress)
        yield from ((verse.line, verse.text) for verse in verses)
    elif kind is Kind.INTERLINEAR:
        yield from _tier(path, language, encoding)
    elif kind is Kind.TEXT and format_of(path) not in (".csv", ".tsv"):
        yield from enumerate(_plain_lines(path, encoding), 1)
    elif kind in TABLES:
        yield from _column(path, language, encoding, progress)
    else:
        raise kind.misplaced(path, "sentences")


def _plain_lines(path: Path, encoding: str) -> Iterator[str]:
    """What comes through a pipe is told by its first lines, once they have been read."""
    lines = read_lines(path, encoding=encoding)
    first = [] if path.is_file() else list(islice(lines, _LINES_TO_TELL))
    if first and (kind := kind_of_text("\n".join(first), path)) is not Kind.TEXT:
        raise InputError(f"this is {kind.what}, which only a file can give. Name the file.", path)
    return chain(first, lines)


def _tier(path: Path, language: Language, encoding: str) -> Iterator[tuple[int, str]]:
    """The text, which needs no translation here, or else the translation if that is wanted."""
    file = open_interlinear(path, encoding)
    found = list(file.sentences(choose_tiers(file, path, LanguagePair(language, language), {})))
    tiers = [[each.text for each in found], [each.translation for each in found]]
    if language.code in BRIDGES.split():
        tiers.sort(key=lambda tier: -bridge_likeness(" ".join(sample(tier)), language))
    if not any(tiers[0]):
        cause = "no marker of this file is known to hold sentences."
        raise InputError(f"{cause} Mark them with \\tx, or save them as plain text.", path)
    return ((each.line, " ".join(t.split())) for each, t in zip(found, tiers[0], strict=True))


def _column(
    path: Path, language: Language, encoding: str, progress: Progress
) -> Iterator[tuple[int, str]]:
    languages = LanguagePair(language, find_language(DEFAULT_BRIDGE))  # to know headings by
    table = read_table(path, languages, encoding=encoding, sides=1)
    column = choose_column(table)
    table.report({column: language.name or "the text"}, progress)
    # Elsewhere a row may take up several lines.
    counts_rows = table.sheet or (table.width == 1 and not table.keyed)
    last = table.rows[0].line if table.sheet or table.header else 0
    for line, cells in table.rows:
        yield from ((empty, "") for empty in range(last + 1, line) if counts_rows)
        yield (last := line), cells[column]
