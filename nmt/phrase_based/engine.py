"""The phrase-based engine's side of the protocol."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corpus.progress import track
from nmt.engine import Model, Search, Sentences, Training, Translation
from nmt.phrase_based import storage
from nmt.phrase_based.decoder import BEAM, FAST_BEAM, Decoder
from nmt.phrase_based.training import train
from nmt.settings import Settings


@dataclass(frozen=True)
class PhraseBasedModel(Model):
    decoder: Decoder

    def candidates(
        self, sentences: Sentences, count: int, search: Search
    ) -> list[list[Translation]]:
        beam = search.beam or (FAST_BEAM if search.fast else BEAM)
        paths = self.decoder.paths(sentences, count, lookup=search.lookup, beam=beam)
        found = []
        for tokens, features in track(paths, "Translating", search.progress, len(sentences)):
            own = map(Translation, tokens, (features @ self.decoder.weights).tolist())
            found.append(sorted(own, key=lambda each: -each.score))
        return found

    def known_words(self) -> Collection[str]:
        return frozenset(self.decoder.source_words)

    def folds(self) -> Sequence[Model]:
        decoder = self.decoder
        return [PhraseBasedModel(replace(decoder, weights=own)) for own in decoder.fold_weights]


class PhraseBasedEngine:
    file = storage.FILE
    uses_gpu = False

    def used(self, settings: Settings) -> Settings:
        return Settings()

    def train(self, training: Training, folder: Path) -> None:
        train(
            list(training.examples(training.seed, 0)),
            training.dev,
            folder,
            links=training.links(),
            lookup=training.lookup(),
            seed=training.seed,
            progress=training.progress,
        )

    def load(self, folder: Path, settings: Settings) -> Model:
        return PhraseBasedModel(storage.load(folder))
