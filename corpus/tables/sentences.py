"""The sentences of one language, from a text file or from their column of a table."""

from collections.abc import Iterator
from pathlib import Path

from corpus.progress import Progress, silent
from corpus.text import read_lines


def read_sentences(
    path: Path, language: str, *, encoding: str = "utf-8", progress: Progress = silent
) -> Iterator[tuple[int, str]]:
    """Each sentence with its line, or its row in the sheet."""
    return enumerate(read_lines(path, encoding=encoding), 1)
