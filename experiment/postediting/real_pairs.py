"""What a system's real pairs can say of a new sentence and of its translation."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from corpus.ngrams import Floats, Integers, Sentences
from experiment.results import TrainingData
from experiment.text.prepared import read_tokens

Neighbours = list[tuple[int, float]]
"""The numbers of some pairs, each with the likeness of its source, from 0 to 1."""

NEIGHBOURS = 12
_COMMONEST = 3_000  # a feature of more pairs than this says little, and makes a search slow
_PAIRS_COUNTED = 30_000
_SENTENCES_AT_ONCE = 200


class RealPairs:
    """Folded, and in the direction of translation."""

    def __init__(self, sources: Sentences, targets: Sentences) -> None:
        self.sources, self.targets = sources, targets

    @classmethod
    def of(cls, run: Path, training: TrainingData) -> "RealPairs":
        return cls(*(list(read_tokens(run / side)) for side in (training.source, training.target)))

    @cached_property
    def source_words(self) -> set[str]:
        return set(chain.from_iterable(self.sources))

    @cached_property
    def target_words(self) -> set[str]:
        return set(chain.from_iterable(self.targets))

    @cached_property
    def source_bigrams(self) -> set[tuple[str, str]]:
        return {bigram for source in self.sources for bigram in bigrams(source)}

    @cached_property
    def search(self) -> "Search":
        return Search(self.sources)

    @cached_property
    def association(self) -> "Association":
        step = 1 + len(self.sources) // _PAIRS_COUNTED
        return Association(self.sources[::step], self.targets[::step])


class Search:
    """Finds sentences by the cosine of their words, stems and bigrams. Rare ones weigh more."""

    def __init__(self, sentences: Sentences) -> None:
        self._features = _Features(sentences, _words_stems_and_bigrams)
        counts = self._features.counts
        self._weights = np.log((len(sentences) + 1) / counts.clip(1)) * (counts <= _COMMONEST)
        self._held = self._vectors(self._features.rows).T.tocsr()

    def nearest(self, sentences: Sentences) -> Iterator[Neighbours]:
        for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
            rows = map(self._features.numbers, sentences[start : start + _SENTENCES_AT_ONCE])
            found = self._vectors(list(rows)) @ self._held
            for first, end in pairwise(found.indptr):
                numbers, likeness = found.indices[first:end], found.data[first:end]
                best = np.argpartition(-likeness, min(NEIGHBOURS, end - first) - 1)[:NEIGHBOURS]
                own = zip(numbers[best].tolist(), likeness[best].tolist(), strict=True)
                yield sorted(own, key=lambda each: (-each[1], each[0]))

    def _vectors(self, rows: Sequence[Sequence[int]]) -> csr_array:
        table = _table(rows, self._weights)
        owners = np.arange(len(rows)).repeat(np.diff(table.indptr))
        table.data /= np.sqrt(np.bincount(owners, table.data**2)).clip(1e-9)[owners]
        table.eliminate_zeros()
        return table


class Association:
    """How often two words share a pair, as Dice's coefficient of their stems."""

    def __init__(self, sources: Sentences, targets: Sentences) -> None:
        self._source, self._target = _Features(sources, _stems), _Features(targets, _stems)
        together = (self._source.table.T @ self._target.table).tocoo()
        codes = self._code(together.row.astype(np.int64), together.col)
        order = codes.argsort()
        self._codes, self._counts = codes[order], together.data[order]

    def between(self, source: Sequence[str], translation: Sequence[str]) -> Floats:
        """By [source word, word of the translation]. A word goes wholly with its own copy."""
        rows = np.array(self._source.numbers(source), np.int64)[:, None]
        columns = np.array(self._target.numbers(translation), np.int64)
        codes = self._code(rows, columns)
        places = self._codes.searchsorted(codes).clip(max=len(self._codes) - 1)
        both = self._counts[places] * (self._codes[places] == codes)
        either = self._source.counts[rows] + self._target.counts[columns]
        is_copy = np.array(source, object)[:, None] == np.array(translation, object)
        return np.asarray(np.maximum(2 * both / (either + 1), is_copy))

    def _code(self, rows: Integers, columns: Integers) -> Integers:
        return rows * len(self._target.counts) + columns


class _Features:
    """Numbers the features of some sentences from 1. Any other feature is 0."""

    def __init__(self, sentences: Sentences, of: Callable[[Sequence[str]], Iterable[Hashable]]):
        self._of, self._known = of, (known := dict[Hashable, int]())
        self.rows = [[*{known.setdefault(f, len(known) + 1) for f in of(s)}] for s in sentences]
        self.table = _table(self.rows, np.ones(len(known) + 1))
        self.counts: Floats = self.table.sum(axis=0)

    def numbers(self, words: Sequence[str]) -> list[int]:
        return [self._known.get(feature, 0) for feature in self._of(words)]


def bigrams(words: Sequence[str]) -> list[tuple[str, str]]:
    """With those that begin and end the sentence."""
    return list(pairwise(["", *words, ""]))


def _stems(words: Sequence[str]) -> list[str]:
    return [word[:5] for word in words]


def _words_stems_and_bigrams(words: Sequence[str]) -> Iterable[Hashable]:
    return dict.fromkeys([*words, *((word[:4],) for word in words), *bigrams(words)])


def _table(rows: Sequence[Sequence[int]], values: Floats) -> csr_array:
    columns = np.fromiter(chain.from_iterable(rows), np.int64)
    starts = np.cumsum([0, *map(len, rows)])
    return csr_array((values[columns], columns, starts), (len(rows), len(values)))
