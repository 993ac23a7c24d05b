"""The adapted engine's side of the protocol."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from corpus.links import Links
from corpus.ngrams import Pair
from corpus.progress import Progress, Step, silent
from nmt.adapted.decoder import AdaptedDecoder, tune, untuned_model
from nmt.adapted.features import STARTING_WEIGHTS
from nmt.adapted.statistics import AdaptedStatistics
from nmt.engine import Lookup, Model, Training
from nmt.phrase_based.engine import PhraseBasedEngine, PhraseBasedModel
from nmt.phrase_based.language_model import LanguageModel
from nmt.phrase_based.storage import arrays_of, fields_of, reading, write
from nmt.phrase_based.tuning import usable_pairs
from nmt.settings import Settings

FILE = "adapted.safetensors"
BEAM = 100
"""Wider than the plain engine's, since a word has more options."""


def train(
    pairs: Sequence[Pair],
    dev: Sequence[Pair],
    folder: Path,
    *,
    alignments: Sequence[Sequence[Links]],
    monolingual: Iterable[Sequence[str]] = (),
    lookup: Lookup | None = None,
    seed: int = 1,
    progress: Progress = silent,
) -> None:
    """Leave a tuned model in `folder`. Each of the `alignments` has links for all the pairs."""
    usable = usable_pairs(dev, seed)
    progress(Step("Counting phrases", 0, 1))
    model = untuned_model(pairs, alignments, monolingual, usable)
    progress(Step("Counting phrases", 1, 1))
    model = tune(model, usable, lookup=lookup, seed=seed, progress=progress)
    own = model.statistics
    more = {
        "occurrences": own.occurrences,
        "unlinked": own.unlinked,
        "preferences": model.preferences,
    }
    write(model, folder / FILE, STARTING_WEIGHTS, arrays_of("wider", own.wider_model) | more)


class AdaptedEngine(PhraseBasedEngine):
    file = FILE

    def train(self, training: Training, folder: Path) -> None:
        train(
            list(training.examples(training.seed, 0)),
            training.dev,
            folder,
            alignments=[training.links()],
            lookup=training.lookup(),
            seed=training.seed,
            progress=training.progress,
        )

    def load(self, folder: Path, settings: Settings) -> Model:
        with reading(folder / self.file, STARTING_WEIGHTS) as (plain, array):
            statistics = AdaptedStatistics(
                **vars(plain.statistics),
                wider_model=fields_of("wider", LanguageModel, array),
                occurrences=array("occurrences"),
                unlinked=array("unlinked"),
            )
            weights = plain.weights, plain.fold_weights
            decoder = AdaptedDecoder(statistics, *weights, preferences=array("preferences"))
        return PhraseBasedModel(decoder, BEAM)
