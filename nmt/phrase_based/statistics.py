"""All that a phrase-based model has counted, apart from the weights that it gives to each part."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpus.ngrams import FIRST_WORD
from nmt.phrase_based.language_model import LanguageModel, LanguageModels, side_by_side
from nmt.phrase_based.table import PhraseTable


@dataclass(frozen=True)
class Statistics:
    source_words: list[str]
    target_words: list[str]
    table: PhraseTable
    language_model: LanguageModel

    @cached_property
    def source_numbers(self) -> dict[str, int]:
        return numbered(self.source_words)

    @cached_property
    def target_numbers(self) -> dict[str, int]:
        return numbered(self.target_words)

    @cached_property
    def language_models(self) -> LanguageModels:
        symbols = np.arange(FIRST_WORD + len(self.target_words))
        return side_by_side([self.language_model], symbols[None])


def numbered(words: Sequence[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate(words, FIRST_WORD)}
