"""Systems on one test set, and all that is known of its sentences. Each result is made once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from statistics import fmean

import numpy as np

from corpus.errors import InputError
from corpus.ngrams import Flags, Floats
from eval.buckets import TENS, Buckets, by_count, by_near_duplicate, by_reordering, fitting_edges
from eval.contrast import Contrast, contrast
from eval.estimates import Estimate, Estimates, estimate
from eval.metrics import METRICS, QUALITY_METRICS, signature
from eval.significance import RESAMPLES
from eval.systems import System
from eval.texts import Text, digest_of
from eval.vocabulary import mean_word_accuracy


@dataclass(frozen=True, eq=False)
class Sample:
    """A dev or test set."""

    name: str
    references: tuple[Text, ...]
    source: Text | None = None
    near_duplicates: Flags | None = None
    frequencies: Mapping[str, int] | None = None
    """Of the words of the target side in training."""
    more_pairs: tuple[Path, Path] | None = None
    """Tokenised source and target files, which help to align this sample."""

    def __len__(self) -> int:
        return len(self.references[0])

    @cached_property
    def digest(self) -> str:
        """The same for samples whose scores may be compared. The source's spacing is ignored."""
        source = self.source.untokenised if self.source else ()
        return digest_of([[text.digest for text in self.references], *source])

    @cached_property
    def word_frequencies(self) -> Mapping[str, int]:
        """Those in training, or else those in the first reference."""
        return self.frequencies or Counter(chain.from_iterable(self.references[0].words))

    @property
    def frequencies_from(self) -> str:
        return "training" if self.frequencies else "the references"

    def by_length(self, edges: Sequence[int] | None = TENS, *, source: bool = False) -> Buckets:
        """With None for `edges`, it takes round ones that suit these sentences."""
        text = self.source if source else self.references[0]
        if text is None:
            raise InputError("Buckets by source length need the source text.", option="--source")
        side = "Source" if source else "Reference"
        edges = edges or fitting_edges(text.lengths)
        return by_count(f"{side} length", text.lengths, edges, f"{side} length in tokens")

    def breakdowns(self, lengths: Buckets, taus: Floats | None = None) -> dict[str, Buckets]:
        """`lengths` and every other grouping that is known, by a short name."""
        known = {"length": lengths}
        if taus is not None:
            known["reordering"] = by_reordering(taus)
        if self.near_duplicates is not None:
            known["near_duplicate"] = by_near_duplicate(self.near_duplicates)
        return known


@dataclass(frozen=True)
class Comparison:
    sample: Sample
    systems: tuple[System, ...]
    """The first is the baseline."""
    metrics: tuple[str, ...] = tuple(METRICS)
    resamples: int = RESAMPLES
    pairs: int | None = None
    """The real pairs behind these outputs, where the grid has several amounts."""
    notes: tuple[str, ...] = ()
    _buckets: dict[bytes, Estimates] = field(default_factory=dict, init=False, compare=False)
    _contrasts: dict[int, Contrast] = field(default_factory=dict, init=False, compare=False)

    @property
    def names(self) -> list[str]:
        return [system.name for system in self.systems]

    @property
    def labels(self) -> list[str]:
        return [system.label for system in self.systems]

    @property
    def quality_metrics(self) -> list[str]:
        return [metric for metric in self.metrics if metric in QUALITY_METRICS]

    @property
    def signatures(self) -> dict[str, str]:
        scoring, references = self.sample.references[0].scoring, len(self.sample.references)
        return {
            metric: signature(
                metric, tokeniser=scoring.tokeniser, cased=scoring.cased, references=references
            )
            for metric in self.metrics
        }

    @property
    def amounts(self) -> list[int]:
        """The numbers of real pairs that the systems were trained with."""
        return sorted({score.pairs for system in self.systems for score in system.grid})

    @property
    def ceiling(self) -> str | None:
        """The one system, among several, that was also trained on a larger amount than the rest."""
        trained = {(each.name, score.pairs) for each in self.systems for score in each.grid}
        most = max(self.amounts, default=0)
        at_most = {name for name, pairs in trained if pairs == most}
        below = {name for name, pairs in trained if pairs != most}
        return at_most.pop() if len(at_most) == 1 and at_most < below else None

    def by_amount(self, metric: str) -> dict[int, list[Estimate]]:
        """An output from elsewhere has the same score for every amount of data."""

        def over_seeds(system: System, pairs: int) -> Estimate:
            if not system.grid:
                return Estimate(system.outputs[0].score(metric))
            seeds = [s.value for s in system.grid if (s.pairs, s.metric) == (pairs, metric)]
            return Estimate(fmean(seeds) if seeds else np.nan, np.array(seeds))

        return {pairs: [over_seeds(each, pairs) for each in self.systems] for pairs in self.amounts}

    @cached_property
    def overall(self) -> Estimates:
        return estimate(self.systems, self.metrics, np.arange(len(self.sample)), self.resamples)

    @property
    def challenger(self) -> int:
        """The index of the best system beside the baseline, on the first metric."""
        scores = self.overall[self.metrics[0]]
        ranks = [(not each.flattered, scores[n].value) for n, each in enumerate(self.systems)]
        return max(range(1, len(ranks)), key=ranks.__getitem__, default=0)

    def by_bucket(self, buckets: Buckets) -> list[Estimates]:
        """Moving one edge resamples the two buckets beside it, and rescores nothing."""
        for sentences in buckets.members:
            if (key := sentences.tobytes()) not in self._buckets:
                self._buckets[key] = estimate(self.systems, self.metrics, sentences, self.resamples)
        return [self._buckets[sentences.tobytes()] for sentences in buckets.members]

    def contrast(self, system: int) -> Contrast:
        """The system with this index against the baseline."""
        if system not in self._contrasts:
            scores = {metric: self.overall[metric] for metric in self.quality_metrics}
            pairs = {metric: (each[system], each[0]) for metric, each in scores.items()}
            self._contrasts[system] = contrast(self.systems[system], self.systems[0], pairs)
        return self._contrasts[system]

    def contrasts(self) -> list[Contrast]:
        tested = range(1, len(self.systems)) if self.quality_metrics else ()
        return [self.contrast(system) for system in tested]

    @cached_property
    def word_accuracy(self) -> list[dict[str, Floats]]:
        frequencies = self.sample.word_frequencies
        counts = ([output.word_counts for output in each.outputs] for each in self.systems)
        return [mean_word_accuracy(seeds, frequencies) for seeds in counts]
