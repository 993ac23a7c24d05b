"""Finding the stretches of a corpus in which the two sides are out of step.

Two lines are judged by their lengths, and by words that go together elsewhere in the corpus.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus.misalignment import length_gaps, scaled_lengths
from corpus.stems import stem_matrices

Similarities = NDArray[np.float64]
RowNumbers = NDArray[np.int64]

_SHIFTS = (0, -1, 1, -2, 2, -3, 3)
_UNRELATED = (-11, -7, 7, 11)
_FEWEST_PAIRS = 40
_SHORTEST = 5
_WINDOW = 30
_BINS = 8
_ODDS = 10  # the log odds by which a stretch must fit better elsewhere
_DOUBT = 1.0  # taken from each row's log odds of fitting no nearby line at all
_FOLDS, _BLOCK, _MOST_LEARNT_FROM = 4, 20, 5_000


def slipped(pairs: Sequence[Sequence[str]]) -> list[int]:
    """The indices of the pairs in stretches that clearly do not translate each other."""
    if len(pairs) < _FEWEST_PAIRS:
        return []
    lengths, _ = scaled_lengths(pairs)
    shifts, rows = _SHIFTS + _UNRELATED, np.arange(len(pairs))
    partners = (rows + np.array(shifts)[:, None]) % len(pairs)
    gaps = length_gaps(lengths[:, 0], lengths[partners, 1])
    likely = _first_guess(gaps[: len(_SHIFTS)])
    first, second = stem_matrices(list(zip(*pairs, strict=True)))
    shared = _shared_words(first, second, partners, partners[likely, rows])
    # Neighbours in a word list are alike, and so are those that share a side. They tell nothing.
    tells = (first.sum(1) > 1) & (second.sum(1) > 1)
    for side in zip(*pairs, strict=True):
        tells[1:] &= np.array([above != line for above, line in pairwise(side)])
    odds = (_log_odds(gaps, likely) + _log_odds(shared, likely)) * (tells & tells[partners])
    rivals = [*odds[1 : len(_SHIFTS)], -_DOUBT * tells]
    return _best_stretches([rival - odds[0] for rival in rivals])


def _first_guess(gaps: Similarities) -> RowNumbers:
    """Each row's shift, by lengths alone, so that even a corpus that is mostly out can teach."""
    misfit = np.array([np.convolve(row, np.ones(_WINDOW), "same") for row in gaps])
    return np.where(misfit.min(0) < 0.5 * misfit[0], misfit.argmin(0), 0)


def _log_odds(evidence: Similarities, likely: RowNumbers) -> Similarities:
    """How much more often translations show each value than unrelated lines do."""
    true, false = evidence[likely, np.arange(len(likely))], evidence[len(_SHIFTS) :].ravel()
    shares = np.linspace(0, 1, _BINS + 1)[1:-1]
    edges = np.unique(np.quantile(np.concatenate([*[true] * len(_UNRELATED), false]), shares))

    def density(values: Similarities) -> Similarities:
        counts = np.bincount(edges.searchsorted(values), minlength=len(edges) + 1)
        return counts / len(values) + 0.002 + 1 / len(true)

    return np.asarray(np.log(density(true) / density(false))[edges.searchsorted(evidence)])


def _shared_words(
    first: Any, second: Any, partners: RowNumbers, likely: RowNumbers
) -> Similarities:
    """For each row and partner, how well the one's words foretell the other's.

    A row is scored by what other rows teach, or every pair would seem to match itself.
    """
    rarity = np.log((len(likely) + 1) / (second.sum(0) + 1))
    folds, scores = np.arange(len(likely)) // _BLOCK % _FOLDS, np.zeros(partners.shape)
    for fold in range(_FOLDS):
        others, rows = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        others = others[:: len(others) // _MOST_LEARNT_FROM + 1]
        links = _associations(first[others], second[likely[others]])
        foretold = (first[rows] @ links + first[rows]).minimum(1)  # a name foretells itself
        for shift, at in enumerate(partners[:, rows]):
            scores[shift, rows] = foretold.multiply(second[at]) @ rarity
    sizes = (first.sum(1) + 1) * (second.sum(1) + 1)[partners]
    return np.asarray(scores / np.sqrt(sizes))


def _associations(first: Any, second: Any) -> Any:
    """Dice's coefficient for the stems that meet far more often than by chance."""
    met = first.T @ second
    met.data[met.data < 2] = 0  # most pairs meet once, which tells nothing
    met.eliminate_zeros()
    met = met.tocoo()
    left, right = first.sum(0)[met.row], second.sum(0)[met.col]
    dice, chance = 2 * met.data / (left + right + 2), left * right / first.shape[0]
    met.data = dice * ((dice > 0.15) & (met.data > 2 * chance))
    met.eliminate_zeros()
    return met.tocsr()


def _best_stretches(gains: list[Similarities]) -> list[int]:
    """Where stretches of several shifts overlap, the one with the best odds marks the ends."""
    found = sorted((each for gain in gains for each in _stretches(gain)), reverse=True)
    marked = np.zeros(len(gains[0]), bool)
    for odds, start, end in found:
        if not (own := marked[start:end]).any() or (own.mean() < 0.5 and odds > 4 * _ODDS):
            own[:] = True
    return [int(index) for index in np.flatnonzero(marked)]


def _stretches(gain: Similarities) -> Iterator[tuple[float, int, int]]:
    """The total, start and end of each run of rows whose gains add up to good odds."""
    total, best, start, end = 0.0, 0.0, 0, 0
    for row, each in enumerate([*gain.tolist(), -np.inf]):
        if (total := total + each) > best:
            best, end = total, row + 1
        if total <= max(0, best - 2 * _ODDS):
            if best > _ODDS and end - start >= _SHORTEST:
                yield best, start, end
            total, best, start = 0, 0, row + 1
