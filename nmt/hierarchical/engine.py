"""The hierarchical engine's side of the protocol."""

from collections.abc import Sequence
from pathlib import Path

from corpus.links import Links
from corpus.ngrams import Pair
from nmt.engine import Model, Training
from nmt.hierarchical.decoder import ChartDecoder, untuned_model
from nmt.hierarchical.features import STARTING_WEIGHTS
from nmt.hierarchical.grammar import Grammar
from nmt.phrase_based.engine import PhraseBasedEngine, PhraseBasedModel, trained
from nmt.phrase_based.storage import arrays_of, fields_of, reading, write
from nmt.settings import Settings


class HierarchicalEngine(PhraseBasedEngine):
    file = "grammar.safetensors"

    def train(self, training: Training, folder: Path) -> None:
        model = trained(self.untuned, training)
        write(model, folder / self.file, STARTING_WEIGHTS, arrays_of("Grammar", model.grammar))

    def untuned(self, pairs: Sequence[Pair], links: Sequence[Links]) -> ChartDecoder:
        return untuned_model(pairs, links)

    def load(self, folder: Path, settings: Settings) -> Model:
        with reading(folder / self.file, STARTING_WEIGHTS) as (plain, array):
            grammar = fields_of("Grammar", Grammar, array)
            return PhraseBasedModel(ChartDecoder(**vars(plain), grammar=grammar))
