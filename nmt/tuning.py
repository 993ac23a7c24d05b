"""Tuning the weights of a model's features on dev, without flattering its dev score.

Dev is cut into folds, and weights are also tuned without each of them. A dev sentence is then
translated with weights that never saw its reference.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import Flags, Floats, Integers, Sentences
from nmt import criterion
from nmt.engine import Model, Search, Translation

FOLDS = 4
_SHARPNESS = 2.0
"""Scales scores, so that the expected translation is near the one that is chosen."""
_CAUTION = 0.2
"""Points that a step must gain for each unit of its squared length."""
_NUDGE = 1e-3
_ENOUGH = {
    "maxiter": 30,
    "ftol": 1e-4,
}  # a step that gains thousandths of a point is the last
_HOPELESS = -30  # far smaller chances become subnormal numbers, which processors are slow at


class Candidates(NamedTuple):
    """Translations of dev, a row for each, in the order of their sentences."""

    owners: Integers
    features: NDArray[np.float32]
    counts: NDArray[np.float32]
    """Fitting reads these two over and over, which single precision makes twice as fast."""

    def of(self, sentences: Flags) -> "Candidates":
        rows = slice(None) if sentences.all() else sentences[self.owners]
        return Candidates(self.owners[rows], self.features[rows], self.counts[rows])


class Pool:
    """Collects candidates. One that is drawn again does not weigh more, nor is it scored again."""

    def __init__(self, references: Sentences) -> None:
        self._references = references
        self._numbers: dict[tuple[int, str], int] = {}
        self._counts = criterion.count([], []).astype(np.float32)
        self._drawn: list[dict[bytes, int]] = [{} for _ in references]

    def add(self, drawn: Iterable[tuple[Sentences, Floats]]) -> None:
        """For each sentence, some translations and a row of features for each."""
        known, new = self._numbers, []
        for owner, (translations, features) in enumerate(drawn):
            rows = features.round(4).astype(np.float32)
            for tokens, row in zip(translations, rows, strict=True):
                if (key := (owner, " ".join(tokens))) not in known:
                    known[key] = len(known)
                    new.append((tokens, self._references[owner]))
                self._drawn[owner].setdefault(row.tobytes(), known[key])
        if new:
            counts = criterion.count(*zip(*new, strict=True))
            self._counts = np.vstack([self._counts, counts], dtype=np.float32)

    def candidates(self) -> Candidates:
        owners = np.arange(len(self._drawn)).repeat([*map(len, self._drawn)])
        features = np.frombuffer(b"".join(chain(*self._drawn)), np.float32)
        numbers = [*chain(*(own.values() for own in self._drawn))]
        return Candidates(owners, features.reshape(len(owners), -1), self._counts[numbers])


def tuning_sets(sources: Sentences) -> list[Flags]:
    """All of dev, and then what is left without each fold."""
    folds = np.array(list(map(fold_of, sources)))
    return [folds != left_out for left_out in range(-1, FOLDS)]


def cross_fitted(model: Model, sources: Sentences, search: Search) -> list[Translation]:
    """Translate dev itself as if it were new text."""
    models, found = model.folds() or [model], dict[int, list[Translation]]()
    for fold, own in enumerate(models):
        rows = [n for n, source in enumerate(sources) if fold_of(source) % len(models) == fold]
        found.update(zip(rows, own.candidates([sources[n] for n in rows], 1, search), strict=True))
    return [found[row][0] for row in range(len(sources))]


def fit_weights(start: Floats, candidates: Candidates) -> Floats:
    """For the highest expected score by `nmt.criterion`."""
    from scipy.optimize import minimize

    owners, features, counts = candidates
    if not len(owners):
        return start
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    sizes = np.diff(firsts, append=len(owners))
    nudges = _NUDGE * np.eye(counts.shape[1] + 1, counts.shape[1], -1)  # the first is none

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = features @ (_SHARPNESS * weights).astype(np.float32)
        behind = scores - np.maximum.reduceat(scores, firsts).repeat(sizes)
        chances = np.exp(behind.clip(_HOPELESS))
        chances /= np.add.reduceat(chances, firsts).repeat(sizes)
        values = criterion.score(chances @ counts + nudges)
        gains = counts @ ((values[1:] - values[0]) / _NUDGE).astype(np.float32)
        gains -= np.add.reduceat(chances * gains, firsts).repeat(sizes)
        step = weights - start
        slope = _SHARPNESS * (chances * gains) @ features
        return _CAUTION * float(step @ step) - float(values[0]), 2 * _CAUTION * step - slope

    return np.asarray(minimize(loss, start, jac=True, method="L-BFGS-B", options=_ENOUGH).x)


def fold_of(source: Sequence[str]) -> int:
    """By its text, so that a repeated sentence stays in one fold."""
    return crc32(ascii(list(source)).encode()) % FOLDS
