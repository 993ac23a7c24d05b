"""A sentence's confidence: the chrF++ to expect of it, as a regression on dev has it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import BaseModel, ValidationError

from corpus.errors import InputError
from corpus.files import write_text
from corpus.ngrams import Floats
from corpus.progress import Step
from corpus.text import count_lines, read_parallel
from experiment.postediting.real_pairs import RealPairs
from experiment.postediting.signs import CANDIDATES, SIGNS, measure_signs, sentence_chrf
from experiment.results import Cell, read_results
from experiment.translating.translator import load_translator
from lexicon.lexicon import Lexicon
from runtime.cache import Cache, Work, fingerprint, one_file, stage

CONFIDENCE_FILE = "confidence.json"
FEWEST_SENTENCES, MOST_SENTENCES = 30, 700
_PENALTY, _FOLDS = 30, 10


class Calibration(BaseModel):
    intercept: float
    weights: dict[str, float]
    ranges: list[tuple[float, float]]
    """Of each sign on dev. Beyond them, the regression knows nothing."""
    sentences: int
    spearman: float
    """With chrF++ on dev, each sentence estimated without its own fold."""

    def confidence(self, signs: Floats) -> Floats:
        known = signs.clip(*np.transpose(self.ranges))
        return np.asarray(self.intercept + known @ list(self.weights.values())).clip(0, 100)


@dataclass(frozen=True)
class PublishedSystem:
    run: Path
    cell: Cell

    @property
    def digest(self) -> str:
        results = read_results(self.run)
        dev, train = results.sets["dev"], results.training_of(self.cell)
        files = [self.cell.folder, dev.raw_source or dev.source, dev.references]
        files += train.source, train.target
        return fingerprint([SIGNS, self.cell.beam, [self.run / name for name in files]])

    def examined(self, split: str, cache: Cache) -> tuple[Floats, Floats]:
        """The signs and the chrF++ of its translations of dev or test, made anew."""
        run, results = self.run, read_results(self.run)
        translator = load_translator(run, self.cell, device="auto" if cache.may_use_gpu else "cpu")
        own = results.sets[split]
        files = own.raw_source or own.source, own.source, own.references
        rows = list(read_parallel(*(run / name for name in files)))
        lines, *folded = zip(*rows[:: -(-len(rows) // MOST_SENTENCES)], strict=True)
        sources, references = ([line.split() for line in side] for side in folded)
        is_cut = translator.facts.own_segmentation or not own.raw_source
        found = translator.translate(
            lines, tokenized=is_cut, candidates=CANDIDATES, threads=cache.cores
        )
        pairs = RealPairs.of(run, results.training_of(self.cell))
        nearest, lexicon = list(pairs.search.nearest(sources)), translator.lexicon or Lexicon([])
        signs = measure_signs(pairs, lexicon, sources, found, nearest)
        return signs, sentence_chrf([each.tokens for each in found], references)


def calibration_of(cache: Cache, run: Path, cell: Cell) -> Calibration | None:
    """The stored one, or else one from the run's dev set. None if that is too small."""
    with suppress(FileNotFoundError, ValidationError):
        stored = Calibration.model_validate_json((run / cell.folder / CONFIDENCE_FILE).read_bytes())
        if tuple(stored.weights) == SIGNS and len(stored.ranges) == len(SIGNS):
            return stored
    if count_lines(run / read_results(run).sets["dev"].source) < FEWEST_SENTENCES:
        return None
    made = calibrate_on_dev(cache, PublishedSystem(run, cell))
    return Calibration.model_validate_json(made.read_bytes())


def store_calibration(cache: Cache, run: Path, cell: Cell) -> None:
    with suppress(InputError):  # a system that was given its trees may have no parser for new text
        if made := calibration_of(cache, run, cell):
            write_text(run / cell.folder / CONFIDENCE_FILE, made.model_dump_json())


@stage(one_file, version=1)
def calibrate_on_dev(work: Work[Path], system: PublishedSystem) -> None:
    work.progress(Step("Calibrating confidence", 0, 1))
    write_text(work.out, calibrate(*system.examined("dev", work.cache)).model_dump_json())
    work.progress(Step("Calibrating confidence", 1, 1))


def calibrate(signs: Floats, scores: Floats) -> Calibration:
    folds, estimates = np.arange(len(scores)) % _FOLDS, np.zeros(len(scores))
    for fold in range(_FOLDS):
        intercept, weights = _ridge(signs[folds != fold], scores[folds != fold])
        estimates[folds == fold] = intercept + signs[folds == fold] @ weights
    intercept, weights = _ridge(signs, scores)
    return Calibration(
        intercept=intercept,
        weights=dict(zip(SIGNS, weights.tolist(), strict=True)),
        ranges=list(zip(signs.min(axis=0).tolist(), signs.max(axis=0).tolist(), strict=True)),
        sentences=len(scores),
        spearman=round(spearman(estimates, scores), 3),
    )


def spearman(first: Floats, second: Floats) -> float:
    """0 if either never varies. SciPy's would take a second to import."""

    def ranks(values: Floats) -> Floats:
        ordered = np.sort(values)
        middle = ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")
        return np.asarray(middle - middle.mean())

    a, b = ranks(first), ranks(second)
    return float(a @ b) / max(1e-9, float(np.linalg.norm(a) * np.linalg.norm(b)))


def _ridge(signs: Floats, scores: Floats) -> tuple[float, Floats]:
    mean, spread = signs.mean(axis=0), signs.std(axis=0).clip(1e-6)
    standard = (signs - mean) / spread
    gram = standard.T @ standard + _PENALTY * np.eye(len(mean))
    weights = np.linalg.solve(gram, standard.T @ (scores - scores.mean())) / spread
    return float(scores.mean() - mean @ weights), weights
