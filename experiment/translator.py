"""Raw text to raw text with a trained system: tokeniser, model and lexicon put together."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from corpus.progress import Progress, silent
from corpus.tokenise import tokeniser
from experiment.results import Cell, read_results
from lexicon.lexicon import Lexicon
from nmt.model import Model, load_model


class Translated(NamedTuple):
    text: str
    source: list[str]
    """The tokens that the model saw."""
    tokens: list[str]
    attention: list[list[float]] | None
    """For each of `tokens`, a weight for each source token."""


@dataclass(frozen=True)
class Translator:
    model: Model
    source_language: str
    target_language: str
    lexicon: Lexicon | None = None

    def translate(
        self,
        lines: Iterable[str],
        *,
        tokenized: bool = False,
        attention: bool = False,
        beam: int | None = None,
        progress: Progress = silent,
    ) -> list[Translated]:
        """One translation for each line, in order."""
        sources = list(map(tokeniser(self.source_language, tokenized=tokenized).words, lines))
        lookup = self.lexicon.to_english if self.lexicon else None
        found = self.model.translate(
            sources, beam=beam, lookup=lookup, attention=attention, progress=progress
        )
        join = tokeniser(self.target_language).join
        return [
            Translated(join(each.tokens), source, each.tokens, each.attention)
            for source, each in zip(sources, found, strict=True)
        ]


def load_translator(run: Path, cell: Cell) -> Translator:
    results, folder = read_results(run), run / cell.folder
    lexicon = Lexicon.load(folder) if (folder / "lexicon.tsv").exists() else None
    model = load_model(folder / "model")
    return Translator(model, results.source_language, results.target_language, lexicon)
