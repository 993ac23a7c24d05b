"""Translating with a phrase table, a language model and their weights."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from corpus.errors import InputError
from corpus.ngrams import Floats, Sentences
from corpus.progress import Progress, silent, track
from nmt.engine import Lookup
from nmt.overlap import Texts
from nmt.phrase_based.lattice import Sampling, search
from nmt.phrase_based.options import Options, find_options
from nmt.phrase_based.statistics import Statistics

BEAM, FAST_BEAM, MAX_BEAM = 50, 20, 1_000
TEMPERATURE = 2.5
_WORDS_AT_ONCE = 10_000

Searcher = Callable[..., tuple[Texts, Floats]]
"""Translates its sentences, given weights and the further arguments of `lattice.search`."""


class Paths(NamedTuple):
    """Translations of one sentence, the best first, and a row of features for each."""

    tokens: list[list[str]]
    features: Floats


@dataclass(frozen=True)
class Decoder:
    statistics: Statistics
    weights: Floats
    fold_weights: Sequence[Floats] = ()
    """As tuned without each fold of dev."""

    def folds(self) -> Sequence["Decoder"]:
        return [replace(self, weights=own, fold_weights=()) for own in self.fold_weights]

    def options(self, sentences: Sentences, lookup: Lookup | None) -> Options:
        return find_options(self.statistics, sentences, lookup)

    def translate(
        self,
        sentences: Sentences,
        *,
        lookup: Lookup | None = None,
        beam: int = BEAM,
        progress: Progress = silent,
    ) -> list[list[str]]:
        """An unknown word becomes what `lookup` gives for it, or else is copied."""
        found = self.paths(sentences, 1, lookup=lookup, beam=beam)
        return [each.tokens[0] for each in track(found, "Translating", progress, len(sentences))]

    def paths(
        self,
        sentences: Sentences,
        count: int,
        *,
        lookup: Lookup | None,
        beam: int,
        seed: int = 0,
        temperature: float = TEMPERATURE,
        threads: int | None = None,
    ) -> Iterator[Paths]:
        """For each sentence, its best translation and others drawn from the same search."""
        if not 1 <= beam <= MAX_BEAM:
            raise InputError(f"The beam is {beam}. Set it between 1 and {MAX_BEAM:,}.")
        sampling = Sampling(count, temperature, np.random.default_rng(seed))
        for batch in batches(sentences):
            texts, features = self.searcher(batch, lookup)(self.weights, beam, sampling, threads)
            yield from map(Paths, texts.tokens(), features.reshape(len(batch), count, -1))

    def searcher(self, sentences: Sentences, lookup: Lookup | None) -> Searcher:
        return partial(search, self.options(sentences, lookup), sentences)


def batches(sentences: Sentences) -> Iterator[Sentences]:
    start, size = 0, 0
    for end, sentence in enumerate(sentences, 1):
        size += len(sentence) + 1
        if size >= _WORDS_AT_ONCE or end == len(sentences):
            yield sentences[start:end]
            start, size = end, 0
