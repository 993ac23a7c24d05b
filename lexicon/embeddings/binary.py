"""The binary files of word2vec and fastText, read in one pass that keeps only the wanted words."""

import struct
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np

from corpus.errors import InputError
from corpus.text import read_blocks
from lexicon.embeddings.csls import Matrix

MAX_DIMENSIONS = 4_096

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_LONGEST_WORD = 1 << 16
_LONGEST_NGRAM = 100
_ROWS_AT_ONCE = 4_096


def read_binary(path: Path, limit: int) -> tuple[list[str], Matrix]:
    stream = _Stream(read_blocks(path))
    try:
        read = _fasttext if stream.peek(4) == _FASTTEXT_MAGIC else _word2vec
        words, matrix = read(stream, limit)
    except (EOFError, ValueError):
        cause = "this is no whole word2vec or fastText model. Fetch it again, or use its .vec file."
        raise InputError(cause, path) from None
    return [word.decode(errors="replace") for word in words], matrix


class _Stream:
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._held = blocks, bytearray()

    def peek(self, size: int) -> bytes:
        while len(self._held) < size:
            if not (block := next(self._blocks, b"")):
                raise EOFError
            self._held += block
        return bytes(self._held[:size])

    def take(self, size: int) -> bytes:
        taken = self.peek(size)
        del self._held[:size]
        return taken

    def until(self, end: bytes) -> bytes:
        while (size := self._held.find(end)) < 0:
            _require(len(self._held) < _LONGEST_WORD)
            self.peek(len(self._held) + 1)
        return self.take(size + 1)[:-1]

    def fields(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def rows(self, count: int, dimensions: int) -> Matrix:
        return np.frombuffer(self.take(4 * count * dimensions), "<f4").reshape(count, dimensions)


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _word2vec(stream: _Stream, limit: int) -> tuple[list[bytes], Matrix]:
    count, dimensions = map(int, stream.until(b"\n").split())
    _require(1 < dimensions <= MAX_DIMENSIONS)
    words, rows = [], []
    for _ in range(min(count, limit)):
        words.append(stream.until(b" ").lstrip(b"\n"))  # some programs end each row with one
        rows.append(stream.rows(1, dimensions))
    return words, np.concatenate(rows)


def _fasttext(stream: _Stream, limit: int) -> tuple[list[bytes], Matrix]:
    """A word's vector is the mean of its own row and the rows of its character n-grams."""
    dimensions, buckets, shortest, longest = stream.fields("<8x i 28x 3i 12x")
    entries, count, pruned = stream.fields("<2i 12x q")
    _require(1 < dimensions <= MAX_DIMENSIONS and longest <= _LONGEST_NGRAM and pruned <= 0)
    words = []
    for number in range(entries):
        word = stream.until(b"\0")
        stream.take(9)  # its count, and whether it is a word or a label
        if number < min(count, limit):
            words.append(word)
    _require(bool(words) and stream.fields("<?2q") == (False, count + buckets, dimensions))

    sizes = range(shortest, longest + 1 if buckets > 0 else 0)
    parts = [
        np.array([row, *(count + number % buckets for number in _ngram_hashes(word, sizes))])
        for row, word in enumerate(words)
    ]
    counts = np.array(list(map(len, parts)))
    owners, rows = np.arange(len(words)).repeat(counts), np.concatenate(parts)
    order = rows.argsort()
    owners, rows = owners[order], rows[order]
    sums = np.zeros((len(words), dimensions), np.float32)
    for start in range(0, count + buckets, _ROWS_AT_ONCE):
        block = stream.rows(min(_ROWS_AT_ONCE, count + buckets - start), dimensions)
        here = slice(*rows.searchsorted([start, start + len(block)]))
        np.add.at(sums, owners[here], block[rows[here] - start])
    return words, sums / counts[:, None].astype(np.float32)


def _ngram_hashes(word: bytes, sizes: range) -> Iterator[int]:
    text = b"" if word == b"</s>" else b"<%b>" % word
    letters = [letter.encode() for letter in text.decode(errors="replace")]
    for start in range(len(letters)):
        hashes = accumulate(letters[start : start + sizes.stop], _fnv, initial=2166136261)
        least = 2 if start in (0, len(letters) - 1) else 1  # a bracket alone is no n-gram
        yield from (each for size, each in enumerate(hashes) if size in sizes and size >= least)


def _fnv(so_far: int, letter: bytes) -> int:
    """The FNV-1a hash, in which fastText takes bytes as signed."""
    for byte in letter:
        so_far = (so_far ^ (byte - 256 * (byte > 127))) * 16777619 & 0xFFFFFFFF
    return so_far
