"""The measure by which checkpoints and weights are chosen on dev: the mean of BLEU and chrF++.

Near zero, BLEU rests on a few chance matches and chrF++ decides. Elsewhere BLEU keeps chrF++ from
rewarding output that is merely long.
"""

from typing import TypeVar

import numpy as np

from corpus.ngrams import Floats, Sentences
from eval import bleu, chrf
from eval.metrics import sentence_counts

LABEL = "dev score"
MEANING = "The dev score, the mean of BLEU and chrF++, decides which state of a model is kept."
_BLEU_COLUMNS = 2 + 2 * bleu.ORDERS
N = TypeVar("N", float, Floats)


def blend(of_bleu: N, of_chrf: N | None) -> N:
    """What version 0.2 stored has no chrF++, and was chosen by BLEU alone."""
    return of_bleu if of_chrf is None else (of_bleu + of_chrf) / 2


def count(hypotheses: Sentences, references: Sentences) -> Floats:
    return np.hstack([sentence_counts(each, hypotheses, references) for each in ("bleu", "chrf++")])


def parts(counts: Floats) -> tuple[Floats, Floats]:
    """BLEU and chrF++, from counts in the last axis."""
    return bleu.score(counts[..., :_BLEU_COLUMNS]), chrf.score(counts[..., _BLEU_COLUMNS:])


def length_ratios(counts: Floats) -> Floats:
    """To the references, in words and in letters."""
    letters = counts[..., _BLEU_COLUMNS:]
    return np.stack([bleu.length_ratio(counts), bleu.length_ratio(letters)], axis=-1)


def score(counts: Floats) -> Floats:
    return blend(*parts(counts))
