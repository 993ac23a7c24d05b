"""Choosing among a model's best translations by how well each explains the source.

A model trained mostly on synthetic pairs writes fluent sentences that say something else. A model
of the other direction, the channel, gives the source a low chance after those.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from corpus.ngrams import Floats, Pair, Sentences
from corpus.progress import track
from nmt.engine import Model, Search, Translation
from nmt.tuning import Pool, fit_weights, fold_of, tuning_sets

CHANNEL_FOLDER = "channel"
WEIGHTS_FILE = "weights.safetensors"
BEAM = 12
STARTING_WEIGHTS = {"model": 1.0, "channel": 0.3, "words": 0.5}
_SENTENCES_AT_ONCE = 2_000


@dataclass(frozen=True)
class Reranker(Model):
    model: Model
    channel: Model
    weights: Sequence[float] = tuple(STARTING_WEIGHTS.values())
    beam: int = BEAM
    """Also the number of candidates."""

    def candidates(
        self, sentences: Sentences, count: int, search: Search
    ) -> list[list[Translation]]:
        beam = search.beam or self.beam
        found = self.model.candidates(sentences, beam, replace(search, beam=beam, reranked=True))
        tables = self._features(sentences, found, search)
        pairs = zip(found, tables, strict=True)
        return [best_first(own, table @ self.weights)[:count] for own, table in pairs]

    def known_words(self) -> Collection[str]:
        return self.model.known_words()

    def tuned(self, dev: Sequence[Pair], search: Search) -> tuple["Reranker", list[Translation]]:
        """Also gives dev's cross-fitted translations, which would cost a second search."""
        (sources, references), beam = zip(*dev, strict=True), self.beam
        found = self.model.candidates(sources, beam, replace(search, beam=beam, reranked=True))
        features, pool = [*self._features(sources, found, search)], Pool(references)
        pool.add(zip(([each.tokens for each in own] for own in found), features, strict=True))
        candidates = pool.candidates()
        weights, *others = (
            fit_weights(np.array(self.weights), candidates.of(rows)).tolist()
            for rows in tuning_sets(sources)
        )
        translations = [
            own[int((table @ others[fold_of(source)]).argmax())]
            for source, own, table in zip(sources, found, features, strict=True)
        ]
        return replace(self, weights=weights), translations

    def save_weights(self, folder: Path) -> None:
        """`folder` is the model's, with the channel's as CHANNEL_FOLDER inside it."""
        from nmt.neural.storage import write_tensors

        facts = {"weights": self.weights, "beam": self.beam}
        write_tensors(folder / CHANNEL_FOLDER / WEIGHTS_FILE, {}, facts)

    def _features(
        self, sentences: Sentences, found: Sequence[list[Translation]], search: Search
    ) -> Iterator[Floats]:
        """For each sentence, a row for each candidate."""
        starts = range(0, len(found), _SENTENCES_AT_ONCE)
        for start in track(starts, "Reranking", search.progress, len(starts)):
            part = range(start, min(start + _SENTENCES_AT_ONCE, len(found)))
            pairs = [(each.tokens, sentences[n]) for n in part for each in found[n]]
            backward = iter(self.channel.score(pairs, search.threads))
            for own in (found[n] for n in part):
                yield np.array([(c.score, next(backward), len(c.tokens)) for c in own])


def best_first(candidates: Sequence[Translation], scores: Floats) -> list[Translation]:
    return [candidates[n]._replace(score=scores[n]) for n in np.argsort(-scores, kind="stable")]


def stored_reranker(model: Model, channel: Model, folder: Path) -> Reranker:
    """With the weights that `save_weights` left in `folder`."""
    from nmt.neural.storage import reading_tensors

    with reading_tensors(folder / CHANNEL_FOLDER / WEIGHTS_FILE) as (_, facts):
        return Reranker(model, channel, facts["weights"], facts["beam"])
