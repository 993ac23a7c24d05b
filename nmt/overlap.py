"""The counts of `nmt.criterion` for many translations of each sentence at once.

Where a sentence has several references, the counts are a weighted mean over them.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from corpus.ngrams import Floats, Integers, Sentences
from eval import bleu, chrf
from eval.ngrams import characters, ngram_totals, words
from nmt.records import hash_keys

T = TypeVar("T")
_NGRAM = np.dtype([("share", "f8"), ("line", "i4"), ("seen", "i4")])


class Lines(NamedTuple):
    """Some lines of symbols for each sentence."""

    symbols: Integers
    starts: Integers
    """Where each line begins in `symbols`, and where the last one ends."""
    firsts: Integers
    """Each sentence's first line, and the number of lines."""

    def owners(self) -> Integers:
        return np.arange(len(self.firsts) - 1).repeat(np.diff(self.firsts))

    def rows(self, kept: Integers) -> "Lines":
        """`kept` rises."""
        symbols, starts = _gathered(self.symbols, self.starts, kept)
        return Lines(symbols, starts, np.searchsorted(kept, self.firsts))

    def spelled(self, symbols: Integers, starts: Integers) -> "Lines":
        """With symbol n replaced by `symbols[starts[n] : starts[n + 1]]`."""
        spelled, ends = _gathered(symbols, starts, self.symbols)
        return Lines(spelled, ends[self.starts], self.firsts)


class Texts(NamedTuple):
    """Some translations of each sentence, as numbered words."""

    lines: Lines
    vocabulary: Sequence[str]

    @classmethod
    def of(cls, translations: Sequence[Sentences]) -> "Texts":
        found = words([each for own in translations for each in own])
        firsts = running_totals(np.fromiter(map(len, translations), np.int64))
        return cls(Lines(found.values, running_totals(found.lengths[0]), firsts), found.vocabulary)

    def rows(self, kept: Integers) -> "Texts":
        return Texts(self.lines.rows(kept), self.vocabulary)

    def tokens(self) -> list[list[list[str]]]:
        """By [sentence, translation]."""
        flat = np.array(self.vocabulary, object)[self.lines.symbols].tolist()
        return _cut(_cut(flat, self.lines.starts), self.lines.firsts)

    def letters(self) -> Lines:
        spelled = characters([[word] for word in self.vocabulary])
        return self.lines.spelled(spelled.values, running_totals(spelled.lengths[0]))


def running_totals(values: np.ndarray) -> np.ndarray:
    """So that the sum over a span is `totals[end] - totals[start]`."""
    return np.append(0, np.cumsum(values))


def concatenated(parts: Sequence[Lines]) -> Lines:
    return Lines(
        np.concatenate([part.symbols for part in parts]),
        running_totals(np.concatenate([np.diff(part.starts) for part in parts])),
        running_totals(np.concatenate([np.diff(part.firsts) for part in parts])),
    )


def row_hashes(rows: Integers) -> Integers:
    return np.asarray(rows @ np.random.default_rng(0).integers(1 << 62, size=rows.shape[1]))


def count(found: Texts, wanted: Texts, shares: Floats | None = None) -> Floats:
    """A row for each line of `found`. A sentence's `shares` add up to 1."""
    shares = np.ones(len(wanted.lines.starts) - 1) if shares is None else shares
    numbers = {word: number for number, word in enumerate(wanted.vocabulary)}
    renumbered = np.array([numbers.get(word, len(numbers)) for word in found.vocabulary], np.int64)
    lines = found.lines._replace(symbols=renumbered[found.lines.symbols])
    of_words = ngram_counts(lines, wanted.lines, shares, bleu.ORDERS)
    of_letters = ngram_counts(found.letters(), wanted.letters(), shares, chrf.ORDERS)
    of_chrf = np.hstack([of_letters, of_words[:, : chrf.WORD_ORDERS]])
    of_chrf[..., 0] *= of_chrf[..., 1] > 0
    lengths, matches, totals = of_words[:, 0, :2], of_words[..., 2], of_words[..., 0]
    return np.hstack([lengths, matches, totals, of_chrf.reshape(-1, 3 * of_chrf.shape[1])])


def ngram_counts(found: Lines, wanted: Lines, shares: Floats, orders: int) -> Floats:
    """By [line, order]: its n-grams, those of the references, and the matches."""
    from nmt.compiled.overlap import expected_matches

    capacity = orders * int(np.diff(wanted.starts[wanted.firsts]).max(initial=0))
    keys, matches = hash_keys(2 * capacity), np.zeros((len(found.starts) - 1, orders))
    ngrams, used = np.zeros(len(keys), _NGRAM), np.zeros(capacity, np.int64)
    expected_matches(found, wanted, shares, keys, ngrams, used, matches)
    totals = np.zeros((len(wanted.firsts) - 1, orders))
    np.add.at(
        totals, wanted.owners(), shares[:, None] * ngram_totals(np.diff(wanted.starts), orders)
    )
    own = ngram_totals(np.diff(found.starts), orders)
    return np.stack([own, totals[found.owners()], matches], axis=-1)


def _gathered(symbols: Integers, starts: Integers, rows: Integers) -> tuple[Integers, Integers]:
    lengths = np.diff(starts)[rows]
    ends = running_totals(lengths)
    return symbols[(starts[rows] - ends[:-1]).repeat(lengths) + np.arange(ends[-1])], ends


def _cut(items: list[T], starts: Integers) -> list[list[T]]:
    return [items[start:end] for start, end in pairwise(starts.tolist())]
