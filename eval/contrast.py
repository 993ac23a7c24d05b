"""One system against the baseline: every test, and what they come to in one sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, isnan

import numpy as np

from eval.estimates import Estimate
from eval.metrics import METRICS
from eval.significance import SignTest, bootstrap_p, randomisation_p, seeds_p, sign_test
from eval.systems import System

LEVEL = 0.05


@dataclass(frozen=True)
class Difference:
    estimate: Estimate
    bootstrap_p: float
    randomisation_p: float
    signs: SignTest
    seeds_p: float
    """NaN where both systems have one seed."""

    @property
    def p(self) -> float:
        """The most cautious of the tests."""
        seeds = 0 if isnan(self.seeds_p) else self.seeds_p
        return max(self.bootstrap_p, self.randomisation_p, seeds)


@dataclass(frozen=True)
class Contrast:
    system: str
    baseline: str
    identical: bool
    differences: Mapping[str, Difference]
    with_one_seed: Sequence[str] = ()
    flattered: Sequence[str] = ()
    """Those of the two that were tuned on these sentences."""

    def is_real(self, metric: str) -> bool:
        return not self.flattered and self.differences[metric].p < LEVEL

    @property
    def verdict(self) -> str:
        both = f"{self.system} and {self.baseline}"
        if self.identical:
            return f"{both} give identical translations (p = 1)."
        if self.flattered:
            tuned = "both were" if len(self.flattered) > 1 else f"{self.flattered[0]} was"
            return f"There is no verdict on {both}, since {tuned} tuned on these sentences."
        if not self.with_one_seed:
            return f"{self._finding}. This allows for how much training varies between seeds."
        whose = "each system" if len(self.with_one_seed) > 1 else self.with_one_seed[0]
        return (
            f"{self._finding}. This rests on one seed of {whose}: "
            "train with more seeds to allow for how much training varies."
        )

    @property
    def _finding(self) -> str:
        real = {metric: each for metric, each in self.differences.items() if self.is_real(metric)}
        if not real:
            lowest = floor(1000 * min(each.p for each in self.differences.values())) / 1000
            both = f"{self.system} and {self.baseline}"
            return f"The difference between {both} could be chance (p ≥ {lowest:.3f})"
        better = [self._named(metric) for metric, each in real.items() if each.estimate.value > 0]
        worse = [self._named(metric) for metric, each in real.items() if each.estimate.value < 0]
        way = "better" if better else "worse"
        finding = f"{self.system} is {way} than {self.baseline} on {_listed(better or worse)}"
        if better and worse:
            finding += f" but worse on {_listed(worse)}"
        highest = max(each.p for each in real.values())
        finding += f", beyond chance (p ≤ {ceil(highest * 1000) / 1000:.3f})"
        if unclear := [METRICS[metric].label for metric in self.differences if metric not in real]:
            finding += f"; on {_listed(unclear)} the difference could be chance"
        return finding

    def _named(self, metric: str) -> str:
        gain = METRICS[metric].show(self.differences[metric].estimate.value, signed=True)
        return f"{METRICS[metric].label} ({gain})"


def contrast(
    system: System, baseline: System, estimates: Mapping[str, tuple[Estimate, Estimate]]
) -> Contrast:
    """`estimates` holds the system's and the baseline's, for each metric to test."""
    scores = [METRICS[metric].score for metric in estimates]
    ours, theirs = ([each.counts(metric) for metric in estimates] for each in (system, baseline))
    shuffled = randomisation_p(scores, ours, theirs)
    differences = {}
    for index, (metric, (own, base)) in enumerate(estimates.items()):
        gain = own - base
        differences[metric] = Difference(
            gain,
            bootstrap_p(gain.value, gain.resampled),
            shuffled[index],
            sign_test(scores[index], ours[index], theirs[index]),
            seeds_p(gain.value, gain.resampled, own.seeds, base.seeds),
        )
    texts = [[output.text.words for output in each.outputs] for each in (system, baseline)]
    return Contrast(
        system.name,
        baseline.name,
        texts[0] == texts[1] and all(map(np.array_equal, ours, theirs)),
        differences,
        [each.name for each in (system, baseline) if len(each.outputs) == 1],
        [each.name for each in (system, baseline) if each.flattered],
    )


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
