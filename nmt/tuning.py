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
from corpus.progress import Progress, Step
from nmt import criterion, overlap
from nmt.engine import Model, Search, Translation
from nmt.overlap import Texts
from nmt.records import sorted_together

T = TypeVar("T")
Draw = Callable[[Floats], tuple[Texts, Floats]]
"""From weights to translations of dev, each sentence's best first, and their features."""

FOLDS, ROUNDS = 4, 8
_SHARPNESS = 2.0
"""Scales scores, so that the expected translation is near the one that is chosen."""
_CAUTION, _CAUTION_IN_SCORES = 0.2, 0.03
"""Points that a step must gain for its squared length, and for the variance it adds to scores."""
_LONGEST, _PADDING_COST, _SOFTNESS = np.array([1.05, 1.05]), 10.0, 0.015
"""chrF++ rewards output that is merely long, so beyond this ratio each tenth costs a point."""
_OUT_OF_REACH = 1.15
"""A model that starts so much too long cannot leave words out, so it is only kept from growing."""
_FARTHEST = 1.0
_DISTINCT = 1e4  # features that differ by less than one part in this are the same
_NUDGE = 1e-3
_ENOUGH = {"maxiter": 15, "ftol": 2e-5}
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
        hashes, first = np.unique(overlap.row_hashes(rows), return_index=True)
        new = np.sort(first[~np.isin(hashes, self._seen, assume_unique=True)])
        self._seen = np.union1d(self._seen, hashes)
        counts = self.count(texts.rows(new))
        self._parts.append(
            Candidates(owners[new], features[new].astype(np.float32), counts.astype(np.float32))
        )

    def count(self, texts: Texts) -> Floats:
        """Those of `nmt.criterion`, for some translations of each sentence."""
        return overlap.count(texts, self._references)

    def candidates(self) -> Candidates:
        self._parts = [sorted_together(self._parts)]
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


def tune_weights(
    draw: Draw,
    start: Floats,
    sources: Sentences,
    references: Sentences,
    progress: Progress,
) -> list[Floats]:
    """Translate, fit the weights to all candidates so far, and repeat. The best round wins.

    The result has weights for each of the `tuning_sets`.
    """
    pool, subsets = Pool(references), tuning_sets(sources)
    weights = best = [start] * len(subsets)
    best_score, longest = -np.inf, _LONGEST
    progress(Step("Tuning", 0, ROUNDS))
    for done in range(1, ROUNDS + 1):
        texts, features = draw(weights[0])
        counts = pool.count(texts.rows(texts.lines.firsts[:-1])).sum(axis=0)
        if done == 1:
            ratios = criterion.length_ratios(counts)
            longest = np.where(ratios > _OUT_OF_REACH, ratios, _LONGEST)
        if (score := float(objective(counts, longest))) > best_score:
            best, best_score = weights, score
        progress(Step("Tuning", done, ROUNDS, {criterion.LABEL: float(criterion.score(counts))}))
        if done < ROUNDS:
            pool.add_texts(texts, features)
            # The folds share these candidates, which costs them no search of their own.
            so_far = pool.candidates()
            weights = [
                fit_weights(w, so_far.of(r), longest) for w, r in zip(weights, subsets, strict=True)
            ]
    return best


def objective(counts: Floats, longest: Floats = _LONGEST) -> Floats:
    """The score by `nmt.criterion`, less a cost for too many words or letters."""
    excess = (criterion.length_ratios(counts) - longest) / _SOFTNESS
    padding = _SOFTNESS * np.logaddexp(0, excess).sum(axis=-1)
    return np.asarray(criterion.score(counts) - _PADDING_COST * padding)


def fit_weights(start: Floats, candidates: Candidates, longest: Floats = _LONGEST) -> Floats:
    """For the highest expected `objective`."""
    from scipy.optimize import minimize

    owners, features, counts = candidates
    if not len(owners):
        return start
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    sizes = np.diff(firsts, append=len(owners))
    nudges = _NUDGE * np.eye(counts.shape[1] + 1, counts.shape[1], -1)  # the first is none
    # Features differ widely in scale. Along these axes, every step of length 1 costs a point.
    means = np.add.reduceat(features, firsts) / sizes[:, None].astype(np.float32)
    features = np.subtract(features, means.repeat(sizes, axis=0), dtype=np.float32)
    variances, axes = np.linalg.eigh((features.T @ features).astype(float) / len(owners))
    axes /= np.sqrt(_CAUTION + _CAUTION_IN_SCORES * variances.clip(0))

    def loss(step: Floats) -> tuple[float, Floats]:
        scores = features @ (_SHARPNESS * (start + axes @ step)).astype(np.float32)
        behind = scores - np.maximum.reduceat(scores, firsts).repeat(sizes)
        chances = np.exp(behind.clip(_HOPELESS))
        chances /= np.add.reduceat(chances, firsts).repeat(sizes)
        values = objective(chances @ counts + nudges, longest)
        gains = counts @ ((values[1:] - values[0]) / _NUDGE).astype(np.float32)
        gains -= np.add.reduceat(chances * gains, firsts).repeat(sizes)
        slope = _SHARPNESS * (chances * gains) @ features @ axes
        return float(step @ step - values[0]), 2 * step - slope

    step = minimize(loss, np.zeros(len(start)), jac=True, method="L-BFGS-B", options=_ENOUGH).x
    # The candidates say little about weights that are far from those that found them.
    return np.asarray(start + axes @ step / max(1, np.linalg.norm(step) / _FARTHEST))


def fold_of(source: Sequence[str]) -> int:
    """By its text, so that a repeated sentence stays in one fold."""
    return crc32(ascii(list(source)).encode()) % FOLDS
