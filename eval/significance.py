"""Could a difference be chance? Resampling and sign tests over per-sentence counts.

Counts come as [seed, sentence, column], and a system's score is its mean over seeds. Only
`seeds_p` counts how training varies. The other tests treat the test set alone as the sample.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from corpus.ngrams import Floats

ScoreFunction = Callable[[Floats], Floats]

RESAMPLES = 1_000
SHUFFLES = 10_000
SEED = 12345  # sacreBLEU's, so that both draw the same resamples
BLOCK = 1 << 21  # random numbers held at once


@dataclass(frozen=True)
class SignTest:
    better: int
    worse: int
    equal: int

    @property
    def p(self) -> float:
        """The exact two-sided binomial test, with ties dropped."""
        size, fewer = self.better + self.worse, min(self.better, self.worse)
        steps = np.arange(1, fewer + 1)
        ways = np.cumulative_sum(np.log((size - steps + 1) / steps), include_initial=True)
        return min(1.0, 2 * float(np.exp(ways - size * math.log(2)).sum()))


def resample(counts: Sequence[Floats], resamples: int = RESAMPLES) -> list[Floats]:
    """The totals of each of `counts`, as [resample, seed, column], over the same resamples."""
    table = _side_by_side(counts)
    size = len(table)
    random = np.random.default_rng(SEED)
    totals = []
    for rows in _blocks(resamples, size):
        weights = np.empty((rows, size))
        for row, drawn in enumerate(random.integers(size, size=(rows, size), dtype=np.int64)):
            weights[row] = np.bincount(drawn, minlength=size)
        totals.append(weights @ table)
    return _apart(np.concatenate(totals), counts)


def bootstrap_p(difference: float, resampled: Floats) -> float:
    """Two-sided: how often the resamples' differences stray this far from their mean."""
    if not len(resampled) or np.ptp(resampled) < 1e-12:
        return 1.0  # the resamples of a lone sentence never stray, and prove nothing
    strays = np.abs(resampled - resampled.mean()) >= abs(difference) - 1e-12
    return _p(int(strays.sum()), len(resampled))


def seeds_p(difference: float, resampled: Floats, *seeds: Floats) -> float:
    """Welch's t-test over each system's scores by seed, with the resamples' variance added.

    NaN if no system has several seeds.
    """
    several = [scores for scores in seeds if len(scores) > 1]
    if not several:
        return np.nan
    from scipy.special import stdtr  # slow to import

    training = np.array([scores.var(ddof=1) / len(scores) for scores in several])
    variance = training.sum() + (resampled.var() if len(resampled) else 0)
    if variance < 1e-24:
        return 1.0
    unsure = ((training / variance) ** 2 / [len(scores) - 1 for scores in several]).sum()
    freedom = 1 / unsure if unsure else np.inf  # Satterthwaite's degrees of freedom
    return float(2 * stdtr(freedom, -abs(difference) / math.sqrt(variance)))


def randomisation_p(
    scores: Sequence[ScoreFunction], ours: Sequence[Floats], theirs: Sequence[Floats]
) -> list[float]:
    """For each metric, how often swapping sentences at random leaves as large a difference."""
    pairs = [_seed_for_seed(a, b) for a, b in zip(ours, theirs, strict=True)]
    changes = [b - a for a, b in pairs]
    table = _side_by_side(changes)
    table32 = table[table.any(axis=1)].astype(np.float32)  # exact for counts, and twice as fast
    size = len(table32)
    random = np.random.default_rng(SEED)
    moved = []
    for rows in _blocks(SHUFFLES, size):
        coins = random.integers(256, size=(rows, size // 8 + 1), dtype=np.uint8)
        moved.append(np.unpackbits(coins, axis=1, count=size).astype(np.float32) @ table32)
    values = []
    for score, pair, shift in zip(scores, pairs, _apart(np.vstack(moved), changes), strict=True):
        a, b = (counts.sum(axis=1) for counts in pair)
        observed = abs((score(a) - score(b)).mean())
        shuffled = np.abs((score(a + shift) - score(b - shift)).mean(axis=1))
        # A tie counts, or else two outputs that differ in one sentence would get the lowest p.
        values.append(_p(int((shuffled >= observed * (1 - 1e-5) - 1e-12).sum()), SHUFFLES))
    return values


def sign_test(score: ScoreFunction, ours: Floats, baseline: Floats) -> SignTest:
    """Collins et al.'s: does the baseline's corpus score rise with one sentence of ours?"""
    ours, baseline = _seed_for_seed(ours, baseline)
    total = baseline.sum(axis=1, keepdims=True)
    gains = (score(total + (ours - baseline)) - score(total)).mean(axis=0)
    better, worse = int((gains > 1e-12).sum()), int((gains < -1e-12).sum())
    return SignTest(better, worse, len(gains) - better - worse)


def _p(as_large: int, draws: int) -> float:
    return (as_large + 1) / (draws + 1)


def _blocks(rows: int, width: int) -> list[int]:
    step = max(16, BLOCK // max(1, width))
    return [min(step, rows - done) for done in range(0, rows, step)]


def _seed_for_seed(ours: Floats, theirs: Floats) -> tuple[Floats, Floats]:
    """Repeat each system's seeds until both have as many."""
    seeds = np.arange(math.lcm(len(ours), len(theirs)))
    return ours[seeds % len(ours)], theirs[seeds % len(theirs)]


def _side_by_side(counts: Sequence[Floats]) -> Floats:
    """One row for each sentence, so that one matrix product serves all systems and metrics."""
    return np.hstack([seed for each in counts for seed in each], dtype=np.float64)


def _apart(totals: Floats, like: Sequence[Floats]) -> list[Floats]:
    shapes = [(counts.shape[0], counts.shape[2]) for counts in like]
    parts = np.split(totals, np.cumsum([math.prod(shape) for shape in shapes])[:-1], axis=1)
    return [part.reshape(-1, *shape) for part, shape in zip(parts, shapes, strict=True)]
