"""Translations, each scored once and kept as counts for every sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corpus.errors import InputError
from corpus.ngrams import Floats
from eval.metrics import METRICS, sentence_counts
from eval.texts import Text
from eval.vocabulary import WordCounts, count_words


class Output:
    """One translation of a test set."""

    def __init__(self, text: Text, references: Sequence[Text]) -> None:
        if len(text) != len(references[0]):
            sizes = f"this has {len(text):,} lines, but the references have {len(references[0]):,}"
            raise InputError(f"{sizes}. Give one translation for each line.", text.name)
        self.text = text
        self.references = references
        self._counts: dict[object, Floats] = {}

    def counts(self, metric: str) -> Floats:
        counter = METRICS[metric].count  # BLEU and the length ratio have the same
        if counter not in self._counts:
            sides = (text.read_by(metric) for text in (self.text, *self.references))
            self._counts[counter] = sentence_counts(metric, *sides)
        return self._counts[counter]

    @cached_property
    def cased(self) -> "Output | None":
        """Its running text against the untouched references, if both are known."""
        references = [text.running for text in self.references if text.running]
        return Output(self.text.running, references) if self.text.running and references else None

    @property
    def scored(self) -> bool:
        return METRICS["bleu"].count in self._counts

    def score(self, metric: str) -> float:
        return METRICS[metric].total(self.counts(metric))

    def sentence_scores(self, metric: str) -> Floats:
        return METRICS[metric].score(self.counts(metric))

    @cached_property
    def word_counts(self) -> WordCounts:
        return count_words(self.text.words, *(text.words for text in self.references))


class GridScore(NamedTuple):
    """A score that a run recorded for one seed and one amount of real pairs."""

    pairs: int
    metric: str
    value: float
    cased: bool = False


@dataclass(frozen=True)
class System:
    name: str
    outputs: tuple[Output, ...]
    """One for each seed. The first is the one that is shown."""
    flattered: bool = False
    """It was tuned on these very sentences, so its scores on them are too high."""
    grid: tuple[GridScore, ...] = ()
    """Its scores for every amount of data. An output from elsewhere has none."""

    @property
    def caveat(self) -> str:
        """What must stand beside its name wherever a score does."""
        return "(tuned on dev)" * self.flattered

    @property
    def label(self) -> str:
        return f"{self.name} {self.caveat}" if self.flattered else self.name

    @property
    def cased(self) -> "System | None":
        outputs = tuple(output.cased for output in self.outputs if output.cased)
        grid = tuple(score._replace(cased=False) for score in self.grid if score.cased)
        is_whole = len(outputs) == len(self.outputs)
        return replace(self, outputs=outputs, grid=grid) if is_whole else None

    def counts(self, metric: str) -> Floats:
        """[seed, sentence, column]"""
        return np.stack([output.counts(metric) for output in self.outputs])
