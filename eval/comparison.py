"""Systems on one test set, and all that is known of its sentences. Each result is made once."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from corpus.ngrams import Floats, Integers
from eval.buckets import Buckets
from eval.contrast import Contrast, contrast
from eval.estimates import Estimate, Estimates, estimate
from eval.metrics import METRICS, QUALITY_METRICS, SHARED_TASK_METRICS, telling_first
from eval.sample import Sample
from eval.significance import RESAMPLES
from eval.systems import System
from eval.vocabulary import mean_word_accuracy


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

    @cached_property
    def shown_metrics(self) -> tuple[str, ...]:
        """In the order of tables and verdicts."""
        outputs = (output for system in self.systems for output in system.outputs)
        return telling_first(
            self.metrics, (output.score("bleu") for output in outputs if "bleu" in self.metrics)
        )

    @property
    def quality_metrics(self) -> list[str]:
        return [metric for metric in self.shown_metrics if metric in QUALITY_METRICS]

    @property
    def is_shared_task(self) -> bool:
        return self.sample.references[0].scoring.is_shared_task

    def label(self, metric: str) -> str:
        return "Cased " * self.is_shared_task + METRICS[metric].label

    @cached_property
    def cased(self) -> "Comparison | None":
        """The systems that have running text, as a shared task would score them."""
        metrics = tuple(metric for metric in self.metrics if metric in SHARED_TASK_METRICS)
        return self.in_running_text(metrics) if metrics else None

    @property
    def tested(self) -> list["Comparison"]:
        """This one and the cased one, as far as they set a system against the baseline."""
        both = filter(None, [self, self.cased])
        return [each for each in both if each.names[1:] and each.names[0] == self.names[0]]

    def in_running_text(self, metrics: tuple[str, ...]) -> "Comparison | None":
        references = tuple(text.running for text in self.sample.references if text.running)
        systems = tuple(
            own
            for own in (system.cased for system in self.systems)
            if own and references and own.outputs[0].references[0].raw == references[0].raw
        )
        if not systems:
            return None
        source = self.sample.source and self.sample.source.readable
        # Training's frequencies are those of folded words.
        sample = replace(self.sample, references=references, source=source, frequencies=None)
        return replace(self, sample=sample, systems=systems, metrics=metrics)

    @property
    def signatures(self) -> dict[str, str]:
        references = self.sample.references
        return {m: references[0].signature(m, len(references)) for m in self.shown_metrics}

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
            wanted = pairs, metric, False
            seeds = [s.value for s in system.grid if (s.pairs, s.metric, s.cased) == wanted]
            return Estimate(fmean(seeds) if seeds else np.nan, np.array(seeds))

        return {pairs: [over_seeds(each, pairs) for each in self.systems] for pairs in self.amounts}

    @cached_property
    def overall(self) -> Estimates:
        return self._estimate(np.arange(len(self.sample)))

    def _estimate(self, sentences: Integers) -> Estimates:
        return estimate(self.systems, self.shown_metrics, sentences, self.resamples)

    @property
    def challenger(self) -> int:
        """The index of the best system beside the baseline, on the first metric."""
        scores = self.overall[self.shown_metrics[0]]
        ranks = [(not each.flattered, scores[n].value) for n, each in enumerate(self.systems)]
        return max(range(1, len(ranks)), key=ranks.__getitem__, default=0)

    def by_bucket(self, buckets: Buckets) -> list[Estimates]:
        """Moving one edge resamples the two buckets beside it, and rescores nothing."""
        for sentences in buckets.members:
            if (key := sentences.tobytes()) not in self._buckets:
                self._buckets[key] = self._estimate(sentences)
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
