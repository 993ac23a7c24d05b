"""Tuning the weights of a model's features on dev, without flattering its dev score.

Dev is cut into folds, and weights are also tuned without each of them. A dev sentence is then
translated with weights that never saw its reference.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import Flags, Floats, Integers, Sentences
from nmt import criterion, overlap
from nmt.engine import Model, Search, Translation
from nmt.overlap import Texts

T = TypeVar("T")

FOLDS = 4
_SHARPNESS = 2.0
"""Scales scores, so that the expected translation is near the one that is chosen."""
_CAUTION = 0.2
"""Points that a step must gain for each unit of its squared length."""
_DISTINCT = 1e4  # features that differ by less than one part in this are the same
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
        self._references = Texts.of([[each] for each in references])
        self._parts: list[Candidates] = []
        self._seen = np.zeros(0, np.int64)

    def add(self, drawn: Iterable[tuple[Sentences, Floats]]) -> None:
        """For each sentence, some translations and a row of features for each."""
        translations, features = zip(*drawn, strict=True)
        self.add_texts(Texts.of(translations), np.vstack(features))

    def add_texts(self, texts: Texts, features: Floats) -> None:
        owners = texts.lines.owners()
        rows = np.column_stack([owners, features * _DISTINCT]).round().astype(np.int64)
        factors = np.random.default_rng(0).integers(1 << 62, size=rows.shape[1])
        hashes, first = np.unique(rows @ factors, return_index=True)
        new = np.sort(first[~np.isin(hashes, self._seen, assume_unique=True)])
        self._seen = np.append(self._seen, rows[new] @ factors)
        counts = self.count(texts._replace(lines=texts.lines.rows(new)))
        self._parts.append(
            Candidates(owners[new], features[new].astype(np.float32), counts.astype(np.float32))
        )

    def count(self, texts: Texts) -> Floats:
        """Those of `nmt.criterion`, for some translations of each sentence."""
        return overlap.count(texts, self._references)

    def candidates(self) -> Candidates:
        whole = Candidates(*map(np.concatenate, zip(*self._parts, strict=True)))
        order = np.argsort(whole.owners, kind="stable")
        self._parts = [Candidates(*(column.take(order, axis=0) for column in whole))]
        return self._parts[0]


def tuning_sets(sources: Sentences) -> list[Flags]:
    """All of dev, and then what is left without each fold."""
    folds = np.array(list(map(fold_of, sources)))
    return [folds != left_out for left_out in range(-1, FOLDS)]


def cross_fitted(model: Model, sources: Sentences, search: Search) -> list[Translation]:
    """Translate dev itself as if it were new text."""
    found = by_fold(model, sources, lambda fold, own: fold.candidates(own, 1, search))
    return [best for best, *_ in found]


def by_fold(
    model: Model, sources: Sentences, work: Callable[[Model, Sentences], Iterable[T]]
) -> list[T]:
    """What `work` gives for each of dev's `sources`, with the model as tuned without it."""
    models, found = model.folds() or [model], dict[int, T]()
    for fold, own in enumerate(models):
        rows = [n for n, source in enumerate(sources) if fold_of(source) % len(models) == fold]
        found.update(zip(rows, work(own, [sources[n] for n in rows]), strict=True))
    return [found[row] for row in range(len(sources))]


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
