"""Finding the n-grams that translations share with their references, many sentences at once.

BLEU, chrF and RIBES all start from this. Sorting arrays does it several times as fast as a
Counter for each sentence.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from corpus.ngrams import Floats, Integers, Sentences


@dataclass(frozen=True)
class Symbols:
    """Parallel texts as one row of numbers. Side 0 is the translation; the rest are references."""

    values: Integers
    lengths: Integers  # [side, sentence]
    vocabulary: Sequence[str] = ()  # the word for each number

    def places(self) -> tuple[Integers, Integers, Integers]:
        """The side, the sentence and the position in that sentence of each symbol."""
        side, sentence = np.indices(self.lengths.shape).reshape(2, -1)
        lengths = self.lengths.ravel()
        return side.repeat(lengths), sentence.repeat(lengths), positions(lengths)


@dataclass(frozen=True)
class SharedNgrams:
    """The occurrences of one order's n-grams, as far as they could be on both sides."""

    starts: Integers  # where each occurrence begins in the row of symbols
    types: Integers  # which n-gram it is; no two sentences have a type in common
    counts: Integers  # [side, type]
    sentences: Integers  # [type]


def positions(lengths: Integers) -> Integers:
    """0, 1, 2, ... starting afresh for each length."""
    starts: Integers = (lengths.cumsum() - lengths).repeat(lengths)
    return np.arange(len(starts)) - starts


def lengths_of(sentences: Sentences) -> Integers:
    return np.fromiter(map(len, sentences), np.int64, len(sentences))


def words(*sides: Sentences) -> Symbols:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    tokens = chain.from_iterable(chain.from_iterable(sides))
    values = np.fromiter(map(numbers.__getitem__, tokens), np.int64)
    return Symbols(values, np.stack([lengths_of(side) for side in sides]), list(numbers))


def characters(*sides: Sentences) -> Symbols:
    lines = [["".join(tokens) for tokens in side] for side in sides]
    encoded = "".join(chain.from_iterable(lines)).encode("utf-32-le", "surrogatepass")
    values = np.frombuffer(encoded, "<u4").astype(np.int64)
    return Symbols(values, np.stack([lengths_of(side) for side in lines]))


def shared_ngrams(symbols: Symbols) -> Iterator[SharedNgrams]:
    """Yield unigrams, bigrams, ... until the translation and its references share none."""
    side, sentence, position = symbols.places()
    starts = np.arange(len(side))
    keys = sentence << 32 | symbols.values
    while len(starts):
        distinct, types = np.unique(keys, return_inverse=True)
        shape = len(symbols.lengths), len(distinct)
        counts = np.bincount(side[starts] * shape[1] + types, minlength=shape[0] * shape[1])
        counts = counts.reshape(shape)
        sentences = np.empty_like(distinct)
        sentences[types] = sentence[starts]
        yield SharedNgrams(starts, types, counts, sentences)

        # A longer n-gram is shared only if the two that overlap to form it are.
        shared = np.flatnonzero(((counts[0] > 0) & counts[1:].any(axis=0))[types])
        starts, types = starts[shared], types[shared]
        joined = np.flatnonzero((np.diff(starts) == 1) & (position[starts[1:]] > 0))
        starts, keys = starts[joined], types[joined] << 32 | types[joined + 1]


def clipped_matches(symbols: Symbols, orders: int) -> Floats:
    """[sentence, order]: matching n-grams, each counted at most as often as a reference has it."""
    matches = np.zeros((symbols.lengths.shape[1], orders))
    for order, ngrams in zip(range(orders), shared_ngrams(symbols), strict=False):
        clipped = np.minimum(ngrams.counts[0], ngrams.counts[1:].max(axis=0))
        matches[:, order] = np.bincount(ngrams.sentences, clipped, len(matches))
    return matches


def ngram_totals(lengths: Integers, orders: int) -> Integers:
    """[sentence, order]: how many n-grams a sentence of each length has."""
    return np.asarray(np.maximum(lengths[:, None] - np.arange(orders), 0))


def share(part: Floats | Integers, whole: Floats | Integers) -> Floats:
    """`part / whole`, or 0 where there is no whole."""
    return np.asarray(part / np.where(whole > 0, whole, np.inf))
