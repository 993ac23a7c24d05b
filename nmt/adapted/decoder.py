"""Translating with an adapted model, and tuning it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from corpus.links import Links
from corpus.ngrams import Floats, Pair, Sentences
from corpus.progress import Progress
from eval.ngrams import lengths_of
from nmt.adapted.domain import preferences
from nmt.adapted.features import STARTING_WEIGHTS
from nmt.adapted.options import find_options, with_preferences
from nmt.adapted.statistics import AdaptedStatistics, count
from nmt.engine import Lookup
from nmt.overlap import Texts, concatenated
from nmt.phrase_based.decoder import Decoder
from nmt.phrase_based.lattice import Sampling, search
from nmt.phrase_based.options import Options
from nmt.phrase_based.tuning import BEAM, CANDIDATES, at_length
from nmt.tuning import FOLDS, fold_of, tune_weights, tuning_sets

_TEMPERATURE = 2.0


@dataclass(frozen=True)
class AdaptedDecoder(Decoder):
    statistics: AdaptedStatistics
    preferences: Floats = field(kw_only=True)
    """As `nmt.adapted.domain` gives them: for all of dev, and then without each fold."""

    def options(self, sentences: Sentences, lookup: Lookup | None) -> Options:
        found = find_options(self.statistics, sentences, lookup)
        return with_preferences(found, self.preferences[0])

    def folds(self) -> Sequence["AdaptedDecoder"]:
        return [
            replace(self, weights=weights, fold_weights=(), preferences=own[None])
            for weights, own in zip(self.fold_weights, self.preferences[1:], strict=True)
        ]


def untuned_model(
    pairs: Sequence[Pair],
    alignments: Sequence[Sequence[Links]],
    monolingual: Iterable[Sequence[str]],
    dev: Sequence[Pair],
) -> AdaptedDecoder:
    statistics = count(pairs, alignments, monolingual)
    samples = [
        [reference for (_, reference), is_kept in zip(dev, rows, strict=True) if is_kept]
        for rows in tuning_sets([source for source, _ in dev])
    ]
    found = preferences(statistics.target_words, [target for _, target in pairs], samples)
    return AdaptedDecoder(statistics, np.array([*STARTING_WEIGHTS.values()]), preferences=found)


def tune(
    model: AdaptedDecoder,
    dev: Sequence[Pair],
    *,
    lookup: Lookup | None,
    seed: int,
    progress: Progress,
) -> AdaptedDecoder:
    """Each fold is translated with the preferences of the others, or they would look too good."""
    sources, references = zip(*sorted(dev, key=lambda pair: fold_of(pair[0])), strict=True)
    options, folds = find_options(model.statistics, sources, lookup), [*map(fold_of, sources)]
    of_words = np.repeat(folds, lengths_of(sources))
    parts = [
        (
            with_preferences(options._replace(phrases=options.phrases[of_words == fold]), own),
            [source for source, its in zip(sources, folds, strict=True) if its == fold],
        )
        for fold, own in zip(range(FOLDS), model.preferences[1:], strict=True)
    ]
    sampling = Sampling(CANDIDATES, _TEMPERATURE, np.random.default_rng(seed))

    def draw(weights: Floats) -> tuple[Texts, Floats]:
        texts, features = zip(
            *(search(*own, weights, BEAM, sampling) for own in parts), strict=True
        )
        lines = concatenated([each.lines for each in texts])
        return Texts(lines, options.vocabulary), np.vstack(features)

    start = at_length(draw, model.weights, references)
    weights, *others = tune_weights(draw, start, sources, references, progress)
    return replace(model, weights=weights, fold_weights=others)
