"""Systems' scores on some sentences, with how far the sentences and the seeds could move them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from corpus.ngrams import Floats, Integers
from eval.metrics import METRICS
from eval.significance import resample
from eval.systems import System

FEWEST_FOR_INTERVAL = 5  # resampling fewer sentences gives an interval that is far too narrow


@dataclass(frozen=True, eq=False)
class Estimate:
    value: float
    """The mean over seeds, or NaN if there are no sentences."""
    seeds: Floats = field(default_factory=lambda: np.empty(0))
    resampled: Floats = field(default_factory=lambda: np.empty(0))

    @property
    def interval(self) -> tuple[float, float]:
        """The middle 95% of the resamples."""
        if not len(self.resampled):
            return np.nan, np.nan
        low, high = np.quantile(self.resampled, [0.025, 0.975])
        return float(low), float(high)

    @property
    def deviation(self) -> float:
        """The sample standard deviation over seeds."""
        return float(self.seeds.std(ddof=1)) if len(self.seeds) > 1 else np.nan

    def __sub__(self, baseline: "Estimate") -> "Estimate":
        """The paired difference: both were resampled on the same sentences."""
        return Estimate(self.value - baseline.value, resampled=self.resampled - baseline.resampled)


Estimates = dict[str, list[Estimate]]
"""For each metric, an estimate for each system."""


def estimate(
    systems: Sequence[System], metrics: Sequence[str], sentences: Integers, resamples: int
) -> Estimates:
    if not len(sentences):
        return {metric: [Estimate(np.nan) for _ in systems] for metric in metrics}
    wanted = list(product(metrics, systems))
    counts = [system.counts(metric)[:, sentences] for metric, system in wanted]
    kept = resamples if len(sentences) >= FEWEST_FOR_INTERVAL else 0
    estimates: Estimates = {metric: [] for metric in metrics}
    for (metric, _), own, totals in zip(wanted, counts, resample(counts, resamples), strict=True):
        seeds = METRICS[metric].score(own.sum(axis=1))
        resampled = METRICS[metric].score(totals).mean(axis=1)
        estimates[metric].append(Estimate(float(seeds.mean()), seeds, resampled[:kept]))
    return estimates
