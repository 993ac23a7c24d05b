"""Both engines propose translations, and weighted features choose one."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from corpus.ngrams import Floats, Sentences
from corpus.progress import track
from nmt import criterion, overlap
from nmt.combination.counts import Counts
from nmt.engine import Model, Search, Translation
from nmt.overlap import Texts
from nmt.reranking import BEAM, best_first

FEATURES = (
    "neural model",
    "words",
    "BLEU against the neural candidates",
    "chrF++ against the neural candidates",
    "BLEU against the phrase-based candidates",
    "chrF++ against the phrase-based candidates",
    "fluency of words",
    "fluency of stems and endings",
    "target words given source",
    "source words given target",
    "the neural model's choice",
    "the phrase-based model's choice",
)
_DRAWS, _PHRASE_BASED = 50, 10
"""Phrase-based translations to agree with, and the different ones among them that may win."""
_FLATTENING = 0.5  # the neural model is surer of its first choice than it should be
_SENTENCES_AT_ONCE = 500


class Choices(NamedTuple):
    """The different translations of one sentence, and a row of `FEATURES` for each."""

    translations: list[Translation]
    features: Floats


@dataclass(frozen=True)
class Combination(Model):
    neural: Model
    phrase_based: Model
    counts: Counts
    weights: Sequence[float] = ()
    beam: int = BEAM
    """Also the number of neural candidates."""

    def candidates(
        self, sentences: Sentences, count: int, search: Search
    ) -> list[list[Translation]]:
        found = self.choices(sentences, search)
        best = [best_first(own, table @ self.weights)[:count] for own, table in found]
        if not search.attention:
            return best
        return [
            [each._replace(attention=self.neural.attention(source, each.tokens)) for each in own]
            for source, own in zip(sentences, best, strict=True)
        ]

    def known_words(self) -> Collection[str]:
        return self.neural.known_words()

    def choices(self, sentences: Sentences, search: Search) -> Iterator[Choices]:
        beam = search.beam or self.beam
        neural = self.neural.candidates(
            sentences, beam, replace(search, beam=beam, reranked=True, attention=False)
        )
        quiet = Search(lookup=search.lookup, threads=search.threads)
        starts = range(0, len(sentences), _SENTENCES_AT_ONCE)
        for start in track(starts, "Combining the engines", search.progress, len(starts)):
            part = slice(start, start + _SENTENCES_AT_ONCE)
            drawn = self.phrase_based.candidates(sentences[part], _DRAWS, quiet)
            yield from self._weighed(sentences[part], neural[part], drawn, search.threads)

    def _weighed(
        self,
        sentences: Sentences,
        neural: list[list[Translation]],
        drawn: list[list[Translation]],
        threads: int | None,
    ) -> Iterator[Choices]:
        pools = list(map(_pooled, neural, drawn))
        pairs = [
            (source, each) for source, own in zip(sentences, pools, strict=True) for each in own
        ]
        texts = Texts.of(pools)
        owners, lengths = texts.lines.owners(), np.diff(texts.lines.starts)
        # Log probabilities grow with a sentence's length, so agreement must too.
        scale = (np.bincount(owners, lengths) / np.bincount(owners))[owners, None] / 100
        firsts = [
            [each == found[owner][0].tokens for owner, (_, each) in zip(owners, pairs, strict=True)]
            for found in (neural, drawn)
        ]
        columns: list[ArrayLike] = [
            self.neural.score(pairs, threads),
            lengths,
            scale * _agreement(texts, neural, _FLATTENING),
            scale * _agreement(texts, drawn, 0),  # they were drawn by their chances
            self.counts.features(pairs),
            *firsts,
        ]
        tables = np.split(np.column_stack(columns), texts.lines.firsts[1:-1])
        for own, table in zip(pools, tables, strict=True):
            yield Choices([Translation(tokens, 0) for tokens in own], table)


def _pooled(neural: list[Translation], drawn: list[Translation]) -> list[list[str]]:
    first, second = (dict.fromkeys(tuple(each.tokens) for each in own) for own in (neural, drawn))
    return list(map(list, first | dict.fromkeys(islice(second, _PHRASE_BASED))))


def _agreement(texts: Texts, found: list[list[Translation]], sharpness: float) -> Floats:
    """BLEU and chrF++ of each of the `texts`, with an engine's translations as references."""
    from scipy.special import softmax

    shares = [softmax([sharpness * max(each.score, -1e9) for each in own]) for own in found]
    references = Texts.of([[each.tokens for each in own] for own in found])
    counts = overlap.count(texts, references, np.concatenate(shares))
    return np.column_stack(criterion.parts(counts))
