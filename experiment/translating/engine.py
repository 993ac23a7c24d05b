"""One face for the kinds of trained model: neural, reranked and phrase-based."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from corpus.progress import Progress, silent
from lexicon.lexicon import ENTRIES_FILE, Lexicon
from nmt import model as neural
from nmt.phrase_based import model as phrase_based
from nmt.phrase_based import storage
from nmt.reranking import CHANNEL_FOLDER, Reranker, load_reranker
from nmt.settings import DeviceName, Precision
from nmt.spelling import Translation
from nmt.vocabulary import Words


@dataclass(frozen=True)
class Engine:
    model: neural.Model | Reranker | phrase_based.Model
    lexicon: Lexicon | None
    """Translates the words that the model does not know."""

    def translate(
        self,
        sentences: Sequence[Sequence[str]],
        *,
        beam: int | None = None,
        attention: bool = False,
        threads: int | None = None,
        progress: Progress = silent,
    ) -> list[Translation]:
        lookup = self.lexicon.to_english if self.lexicon else None
        if not isinstance(self.model, phrase_based.Model):
            return self.model.translate(
                sentences,
                beam=beam,
                lookup=lookup,
                attention=attention,
                threads=threads,
                progress=progress,
            )
        beam = beam or phrase_based.BEAM
        found = self.model.translate(sentences, beam=beam, lookup=lookup, progress=progress)
        return [Translation(tokens, 0.0, None) for tokens in found]

    @cached_property
    def source_words(self) -> frozenset[str]:
        """Empty for a model of subwords, which can spell any word."""
        if isinstance(self.model, phrase_based.Model):
            return frozenset(self.model.source_words)
        source = (self.model.model if isinstance(self.model, Reranker) else self.model).source
        return frozenset(source.stored if isinstance(source, Words) else ())

    @property
    def fast_beam(self) -> int | None:
        """For large amounts of text, where it loses little."""
        return phrase_based.FAST_BEAM if isinstance(self.model, phrase_based.Model) else None


def load_engine(
    model: Path, lexicon: Path, *, device: DeviceName = "auto", precision: Precision = "auto"
) -> Engine:
    words = Lexicon.load(lexicon) if (lexicon / ENTRIES_FILE).exists() else None
    if (model / storage.FILE).exists():
        return Engine(storage.load(model), words)
    load = load_reranker if (model / CHANNEL_FOLDER).exists() else neural.load_model
    return Engine(load(model, device=device, precision=precision), words)
