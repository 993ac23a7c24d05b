"""The phrase-based engine's side of the protocol."""

import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from corpus.links import Links
from corpus.ngrams import Pair, Sentences
from corpus.progress import track
from corpus.sample.pairs import written_pairs
from nmt.engine import Amount, Cost, Model, Search, Training, Translation
from nmt.phrase_based import storage
from nmt.phrase_based.decoder import BEAM, FAST_BEAM, Decoder
from nmt.phrase_based.features import TO_NEXT, TO_PREVIOUS
from nmt.phrase_based.training import tuned_model, untuned_model
from nmt.phrase_based.tuning import D
from nmt.settings import Settings

COUNTING, TUNING, FAST_SEARCH = 0.2, 6.0, 0.45
"""The work on a token of training text, of dev, and of text in bulk, in tokens translated."""
REAL_TABLE = 1.4
"""A real phrase table is this much slower to search than the sample's."""


@dataclass(frozen=True)
class PhraseBasedModel(Model):
    decoder: Decoder
    beam: int = BEAM

    def candidates(
        self, sentences: Sentences, count: int, search: Search
    ) -> list[list[Translation]]:
        beam = search.beam or (FAST_BEAM if search.fast else self.beam)
        paths = self.decoder.paths(
            sentences, count, lookup=search.lookup, beam=beam, threads=search.threads
        )
        found = []
        for tokens, features in track(paths, "Translating", search.progress, len(sentences)):
            own = map(Translation, tokens, (features @ self.decoder.weights).tolist())
            found.append(sorted(own, key=lambda each: -each.score))
        return found

    def known_words(self) -> Collection[str]:
        return frozenset(self.decoder.statistics.source_words)

    def folds(self) -> Sequence[Model]:
        return [replace(self, decoder=own) for own in self.decoder.folds()]


class PhraseBasedEngine:
    file = storage.FILE
    uses_gpu = False

    def used(self, settings: Settings) -> Settings:
        return Settings()

    def train(self, training: Training, folder: Path) -> None:
        storage.store(trained(self.untuned, training), folder)

    def untuned(self, pairs: Sequence[Pair], links: Sequence[Links]) -> Decoder:
        return untuned_model(pairs, links)

    def load(self, folder: Path, settings: Settings) -> Model:
        return PhraseBasedModel(storage.load(folder))

    def measure(self, settings: Settings, sentence_length: int) -> dict[str, float]:
        sample = written_pairs()
        decoder = self.untuned([(p.english, p.japanese) for p in sample], [p.links for p in sample])
        words = [word for pair in sample[:40] for word in pair.english]
        text = [words[at : at + sentence_length] for at in range(0, len(words), sentence_length)]
        decoder.translate(text[:1])  # loads the compiled search
        started = time.process_time()
        decoder.translate(text)
        return {"a token": (time.process_time() - started) / len(words)}

    def cost(self, speed: dict[str, float], settings: Settings, epoch: Amount, dev: Amount) -> Cost:
        unit = REAL_TABLE * speed["a token"]
        return Cost(
            unit * (COUNTING * epoch.tokens + TUNING * dev.tokens), unit, unit * FAST_SEARCH
        )


class DistanceEngine(PhraseBasedEngine):
    """A jump costs only by its length, and not by the phrases that it joins."""

    def untuned(self, pairs: Sequence[Pair], links: Sequence[Links]) -> Decoder:
        model = untuned_model(pairs, links)
        model.statistics.table.features[:, TO_PREVIOUS.start : TO_NEXT.stop] = 0
        return model


def trained(untuned: Callable[[Sequence[Pair], Sequence[Links]], D], training: Training) -> D:
    count = partial(untuned, list(training.examples(training.seed, 0)), training.links())
    return tuned_model(count, training.dev, training.lookup(), training.seed, training.progress)
