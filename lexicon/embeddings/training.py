"""Word vectors from monolingual text: a truncated SVD of positive pointwise mutual information.

On a corpus of a few million words these map across languages better than skip-gram vectors do,
and take a tenth of the time.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from corpus.errors import InputError
from corpus.progress import Progress, silent, track
from lexicon.embeddings.csls import Matrix
from lexicon.embeddings.vectors import DIMENSIONS, MAX_WORDS, Vectors

MIN_COUNT = 5
MIN_WORDS = 50
WINDOW = 10  # wide, so that topic counts for more than word order, which differs between languages
CONTEXTS = 10_000
COMMON = 1e-3  # words with a greater share of the text are thinned out, as in word2vec
CONTEXT_SMOOTHING = 0.75
POWER_ITERATIONS = 4
TOKENS_AT_ONCE = 2_000_000

Ids = NDArray[np.int32]


def train_vectors(
    sentences: Iterable[Sequence[str]], *, dimensions: int = DIMENSIONS, progress: Progress = silent
) -> Vectors:
    """Vectors for the words that occur at least five times. The same text gives the same ones."""
    words, text, lines = _numbered(track(sentences, "Reading text for word vectors", progress))
    counts = _cooccurrences(text, lines, len(words), progress)
    if (usable := np.count_nonzero(counts.sum(axis=1))) < MIN_WORDS:
        raise InputError(
            f"Word vectors need more text: only {usable} words occur {MIN_COUNT} times or more "
            "beside others. Give sentences of a million words or so, or a file of ready vectors."
        )
    return Vectors(words, _reduced(_positive_pmi(counts), dimensions, progress))


def _numbered(sentences: Iterable[Sequence[str]]) -> tuple[list[str], Ids, Ids]:
    """The vocabulary by frequency, and the thinned text: each token's word and line."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens, lengths = array("i"), array("i")
    for sentence in sentences:
        tokens.extend(map(numbers.__getitem__, sentence))
        lengths.append(len(sentence))
    text = np.asarray(tokens, np.int32)
    counts = np.bincount(text)
    ranked = np.argsort(-counts, kind="stable")[: min(MAX_WORDS, (counts >= MIN_COUNT).sum())]
    rank, chance = np.zeros(len(counts), np.int32), np.zeros(len(counts), np.float32)
    rank[ranked] = np.arange(len(ranked))
    chance[ranked] = np.sqrt(COMMON * len(text) / counts[ranked])
    kept = np.random.default_rng(0).random(len(text), np.float32) < chance[text]
    lines = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    spellings = list(numbers)
    return [spellings[number] for number in ranked], rank[text[kept]], lines[kept]


def _cooccurrences(text: Ids, lines: Ids, size: int, progress: Progress) -> sparse.csr_array:
    """How often two words share a window. Near neighbours count for more."""
    counts = sparse.csr_array((size, size), dtype=np.float32)
    for distance in track(range(1, WINDOW + 1), "Counting neighbours", progress):
        for start in range(0, len(text) - distance, TOKENS_AT_ONCE):
            left = np.arange(start, min(start + TOKENS_AT_ONCE, len(text) - distance))
            left = left[lines[left] == lines[left + distance]]
            weights = np.full(len(left), 1 - (distance - 1) / WINDOW, np.float32)
            counts += sparse.csr_array((weights, (text[left], text[left + distance])), counts.shape)
    return counts + counts.T


def _positive_pmi(counts: sparse.csr_array) -> sparse.csr_array:
    totals = counts.sum(axis=1)
    smoothed = totals**CONTEXT_SMOOTHING
    cells = counts[:, :CONTEXTS].tocoo()
    expected = totals[cells.row] * (smoothed / smoothed.sum())[cells.col]
    cells.data = np.log(cells.data / expected).clip(min=0)
    cells.eliminate_zeros()
    return cells.tocsr()


def _reduced(matrix: sparse.csr_array, dimensions: int, progress: Progress) -> Matrix:
    """U times the root of the singular values, by a randomised SVD."""
    width = min(dimensions + 20, matrix.shape[1])
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], width), np.float32)
    for _ in track(range(POWER_ITERATIONS), "Training word vectors", progress):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q
    projected = matrix @ basis
    squares, axes = np.linalg.eigh(projected.T @ projected)
    leading = slice(None, -dimensions - 1, -1)
    vectors: Matrix = projected @ (axes / squares.clip(min=1e-6) ** 0.25)[:, leading]
    return vectors
