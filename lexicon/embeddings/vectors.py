"""Word vectors, and their files: .vec text, word2vec's binary format and fastText's."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.languages import Language
from corpus.progress import Progress, silent, track
from corpus.text import format_of, read_lines
from corpus.tokenise import Tokeniser
from lexicon.embeddings.binary import MAX_DIMENSIONS, read_binary
from lexicon.embeddings.csls import Matrix

DIMENSIONS = 300
"""Of those that we train."""
MAX_WORDS = 50_000  # by default; the time that retrieval takes grows with its square

_HEADER = re.compile(r"\d+ +(\d+)")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
_VECTOR = re.compile(r"[^ ]+(?: -?\d[\d.e-]*){10,} *")
_FORMAT = "Each line needs a word and then its numbers, with spaces between them."


class Vectors(NamedTuple):
    words: list[str]
    """Folded, the commonest first."""
    matrix: Matrix


def holds_vectors(path: Path) -> bool:
    """GloVe's files are named .txt, as text is, so the second line decides."""
    second = islice(read_lines(path), 1, 2)
    return format_of(path) in (".vec", ".bin") or any(map(_VECTOR.fullmatch, second))


def read_vectors(
    path: Path,
    language: Language,
    *,
    limit: int = MAX_WORDS,
    encoding: str = "utf-8",
    progress: Progress = silent,
) -> Vectors:
    """The first `limit` vectors of a file. Of words that fold alike, the first is kept."""
    if format_of(path) == ".bin":
        words, matrix = read_binary(path, limit)
    else:
        words, matrix = _read_text(path, limit, encoding, progress)
    if not (finite := np.isfinite(matrix).all(axis=1)).all():
        cause = f"the vector of '{words[finite.argmin()]}' holds NaN or infinity. Remove its line."
        raise InputError(cause, path)
    rows: dict[str, int] = {}
    for row, word in enumerate(Tokeniser(language).fold(words)):
        rows.setdefault(word, row)
    return Vectors(list(rows), matrix[list(rows.values())])


def write_vectors(path: Path, vectors: Vectors) -> None:
    count, dimensions = vectors.matrix.shape
    numbers = " %.5g" * dimensions
    rows = zip(vectors.words, vectors.matrix, strict=True)
    lines = (word + numbers % tuple(row.tolist()) for word, row in rows)
    write_lines(path, chain([f"{count} {dimensions}"], lines))


def _read_text(path: Path, limit: int, encoding: str, progress: Progress) -> Vectors:
    lines = (
        (number, tidy)
        for number, line in enumerate(read_lines(path, encoding=encoding), 1)
        if (tidy := line.replace("\t", " ").strip(" "))
    )
    number, first = next(lines, (1, ""))
    if header := _HEADER.fullmatch(first):
        dimensions = int(header[1][:9])
        number, first = next(lines, (number + 1, ""))
    else:
        dimensions = sum(bool(_NUMBER.fullmatch(field)) for field in first.split(" ")[1:])
    if not first or not 1 < dimensions <= MAX_DIMENSIONS:
        cause = f"there are no vectors of 2 to {MAX_DIMENSIONS:,} dimensions here. {_FORMAT}"
        raise InputError(cause, path, number)
    rows = track(islice(chain([(number, first)], lines), limit), f"Reading {path.name}", progress)
    words = []

    def number_columns() -> Iterator[str]:
        nonlocal number
        for number, line in rows:  # noqa: B007 (an error names it)
            word, numbers = _split(line, dimensions)
            words.append(word)
            yield numbers

    try:
        matrix = np.loadtxt(number_columns(), np.float32, comments=None, delimiter=" ", ndmin=2)
    except ValueError:
        cause = f"this is no vector of {dimensions} numbers. {_FORMAT}"
        raise InputError(cause, path, number) from None
    return Vectors(words, matrix)


def _split(line: str, dimensions: int) -> tuple[str, str]:
    """Only a plain space separates: published vectors have words with a no-break space."""
    if line.count(" ") == dimensions:
        word, _, numbers = line.partition(" ")
        return word, numbers
    fields = [field for field in line.split(" ") if field]
    word_parts = fields[:-dimensions]
    if not word_parts or (len(word_parts) > 1 and _NUMBER.fullmatch(word_parts[-1])):
        raise ValueError("too few or too many numbers")
    return " ".join(word_parts), " ".join(fields[-dimensions:])
