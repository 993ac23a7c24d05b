"""What counting the training text can say of any translation: is it fluent, and is it faithful?

A network of little data forgets much of what it saw only once. Counts do not.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from corpus.ngrams import FIRST_WORD, Batch, Floats, Pair, Sentences, encode
from eval.ngrams import positions
from nmt.combination.adequacy import WordTable, learn_word_table
from nmt.phrase_based.language_model import (
    PADDING,
    LanguageModel,
    LanguageModels,
    learn_language_model,
    side_by_side,
)
from nmt.phrase_based.statistics import numbered

STEM, ENDING = 5, 3
"""In letters."""
_MOST_CELLS, _MOST_WORDS = 10_000_000, 5_000_000
"""Pairs of words, and words of text. More would cost memory and add little."""


@dataclass(frozen=True)
class Counts:
    vocabulary: list[str]
    """The words of the target, and the stems and endings of both sides."""
    words: LanguageModel
    parts: LanguageModel
    forward: WordTable
    backward: WordTable

    def features(self, pairs: Sequence[Pair]) -> Floats:
        """For each pair: its fluency in words and in their parts, and its adequacy both ways."""
        numbers, (words, parts) = self._numbers, self._language_models
        source, target = (encode(_in_parts(side), numbers) for side in zip(*pairs, strict=True))
        whole = encode([translation for _, translation in pairs], numbers)
        adequacy = self.forward.score(source, target), self.backward.score(target, source)
        return np.column_stack([_fluency(words, whole), _fluency(parts, target), *adequacy])

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return numbered(self.vocabulary)

    @cached_property
    def _language_models(self) -> list[LanguageModels]:
        symbols = np.arange(FIRST_WORD + len(self.vocabulary))[None]
        return [side_by_side([model], symbols) for model in (self.words, self.parts)]


def learn_counts(pairs: Sequence[Pair], text: Sentences) -> Counts:
    """`pairs` may include a dictionary's entries. `text` is all that there is of the target."""
    cells = np.cumsum([(len(source) + 1) * len(target) for source, target in pairs])
    pairs = pairs[: 1 + int(np.searchsorted(cells, _MOST_CELLS))]
    # Kneser-Ney's discounts rest on what was seen once, so a repeated line counts only once.
    lines = list(dict.fromkeys(tuple(line) for line in text if line))
    lines = lines[: 1 + np.searchsorted(np.cumsum([*map(len, lines)]), _MOST_WORDS)]
    texts = [lines, *map(_in_parts, (lines, *zip(*pairs, strict=True)))]
    vocabulary = sorted(set(chain.from_iterable(chain(*texts))))
    numbers = numbered(vocabulary)
    words, parts, source, target = (encode(each, numbers) for each in texts)
    fluency = learn_language_model(words.words), learn_language_model(parts.words)
    adequacy = learn_word_table(source, target), learn_word_table(target, source)
    return Counts(vocabulary, *fluency, *adequacy)


def _in_parts(sentences: Sentences) -> Sentences:
    """A long word becomes its stem and its ending, which it shares with forms never seen."""
    cut = {
        word: (word[:STEM], f" {word[STEM:][-ENDING:]}") if len(word) > STEM else (word,)
        for word in set(chain.from_iterable(sentences))
    }
    return [[*chain.from_iterable(map(cut.__getitem__, sentence))] for sentence in sentences]


def _fluency(models: LanguageModels, text: Batch) -> Floats:
    lengths = np.diff(text.starts, append=len(text.words) - 1)  # with the closing boundary
    rows = np.full((len(lengths), lengths.max()), PADDING, np.int32)
    rows[np.arange(len(lengths)).repeat(lengths), positions(lengths)] = text.words[1:]
    return models.score(rows, models.starts)[:, 0]
