"""One system against the baseline: every test, and what they come to in one sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor

from eval.estimates import Estimate
from eval.metrics import METRICS
from eval.significance import SignTest, bootstrap_p, randomisation_p, sign_test
from eval.systems import System

LEVEL = 0.05


@dataclass(frozen=True)
class Difference:
    estimate: Estimate
    bootstrap_p: float
    randomisation_p: float
    signs: SignTest
    seeds_overlap: bool
    """Some seed of the system that trails scores as well as some seed of the one that leads."""

    @property
    def p(self) -> float:
        """The more cautious of the two tests."""
        return max(self.bootstrap_p, self.randomisation_p)


@dataclass(frozen=True)
class Contrast:
    system: str
    baseline: str
    identical: bool
    differences: Mapping[str, Difference]

    @property
    def verdict(self) -> str:
        both = f"{self.system} and {self.baseline}"
        if self.identical:
            return f"{both} give identical translations (p = 1)."
        real = {metric: each for metric, each in self.differences.items() if each.p < LEVEL}
        if not real:
            lowest = floor(1000 * min(each.p for each in self.differences.values())) / 1000
            return f"The difference between {both} could be chance (p ≥ {lowest:.3f})."
        better = [self._named(metric) for metric, each in real.items() if each.estimate.value > 0]
        worse = [self._named(metric) for metric, each in real.items() if each.estimate.value < 0]
        way = "better" if better else "worse"
        claim = f"{self.system} is {way} than {self.baseline} on {_listed(better or worse)}"
        if better and worse:
            claim += f" but worse on {_listed(worse)}"
        highest = max(each.p for each in real.values())
        claim += f", beyond chance (p ≤ {ceil(highest * 1000) / 1000:.3f})"
        if shaky := [METRICS[metric].label for metric, each in real.items() if each.seeds_overlap]:
            claim += f", though their seeds overlap on {_listed(shaky)}"
        if unclear := [METRICS[metric].label for metric in self.differences if metric not in real]:
            claim += f"; on {_listed(unclear)} the difference could be chance"
        return f"{claim}."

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
        leader, trailer = (own, base) if gain.value > 0 else (base, own)
        differences[metric] = Difference(
            gain,
            bootstrap_p(gain.value, gain.resampled),
            shuffled[index],
            sign_test(scores[index], ours[index], theirs[index]),
            bool(leader.seeds.min() <= trailer.seeds.max()),
        )
    texts = [[output.text.words for output in each.outputs] for each in (system, baseline)]
    return Contrast(system.name, baseline.name, texts[0] == texts[1], differences)


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
