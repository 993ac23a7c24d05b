"""What the phrase table offers for each span of some sentences."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import FIRST_WORD, UNKNOWN, Floats, Integers, Sentences
from nmt.engine import Lookup
from nmt.phrase_based.extraction import LONGEST_PHRASE
from nmt.phrase_based.features import (
    FIRST_TO_PREVIOUS,
    PAST_ORIENTATIONS,
    TO_NEXT,
    TO_PREVIOUS,
    WORDS,
)
from nmt.phrase_based.language_model import PADDING, LanguageModels, widened
from nmt.phrase_based.statistics import Statistics
from nmt.phrase_based.table import UNKNOWN_ENTRY
from nmt.phrase_based.trie import ABSENT, ROOT, children
from nmt.records import NONE, Records

_SCORES = np.dtype(
    [
        ("score", "f4"),
        ("estimate", "f4"),  # with the language models' scores, as far as known without context
        ("to_previous", "f4", 3),
        ("to_next", "f4", 3),
        ("is_last", "i4"),  # of its source phrase's options
    ]
)


class WeightedOptions(NamedTuple):
    """As the search reads them. Each source phrase's options stand together, the best first."""

    phrases: Integers
    target: NDArray[np.int32]
    features: NDArray[np.float32]
    scores: Records
    fluency: Floats
    """The weights of the language models."""
    jump: float


class Options(NamedTuple):
    phrases: Integers
    """By [word of the text, length - 1]: the first option for the span from there, or NONE."""
    source: Integers
    """For each option, the first one for the same source phrase."""
    target: NDArray[np.int32]
    features: NDArray[np.float32]
    fluency: Floats
    """By [option, language model], without any context."""
    vocabulary: list[str]
    """The target word of each number, with those that only unknown words bring in."""
    language_models: LanguageModels

    @classmethod
    def of(
        cls,
        statistics: Statistics,
        phrases: Integers,
        source: Integers,
        target: NDArray[np.int32],
        features: NDArray[np.float32],
        vocabulary: list[str],
    ) -> "Options":
        models = statistics.language_models
        models = models.with_new_words(len(vocabulary) - models.symbols.shape[1])
        fluency = models.score(target, models.roots)
        return cls(phrases, source, target, features, fluency, vocabulary, models)

    def weighted(self, weights: Floats) -> WeightedOptions:
        own, fluency = np.split(weights[:-1], [self.features.shape[1]])
        placed = np.zeros(len(own), bool)
        placed[FIRST_TO_PREVIOUS:PAST_ORIENTATIONS] = True
        scores = np.zeros(len(self.source), _SCORES)
        scores["score"] = np.einsum("of,f->o", self.features, np.where(placed, 0, own))
        scores["estimate"] = scores["score"] + np.einsum("om,m->o", self.fluency, fluency)
        for name, columns in (("to_previous", TO_PREVIOUS), ("to_next", TO_NEXT)):
            scores[name] = self.features[:, columns] * own[columns]
        order = np.lexsort((-scores["estimate"], self.source))
        scores = scores.take(order)
        scores["is_last"] = np.diff(self.source, append=NONE) != 0
        target, features = self.target.take(order, 0), self.features.take(order, 0)
        return WeightedOptions(self.phrases, target, features, scores, fluency, float(weights[-1]))


def find_options(statistics: Statistics, sentences: Sentences, lookup: Lookup | None) -> Options:
    """An unknown word becomes what `lookup` gives for it, or else is copied."""
    table, text = statistics.table, [*chain(*sentences)]
    nodes = span_nodes(statistics, text)
    distinct, kinds = np.unique(nodes, return_inverse=True)
    owners, entries = table.entries_of(distinct)
    sizes = np.bincount(owners, minlength=len(distinct))
    starts = sizes.cumsum() - sizes
    phrases = np.where(sizes > 0, starts, NONE)[kinds].reshape(nodes.shape)

    gaps, unknown = np.flatnonzero(phrases[:, 0] == NONE), dict[str, int]()
    phrases[gaps, 0] = [len(entries) + unknown.setdefault(text[n], len(unknown)) for n in gaps]
    guesses = [((lookup and lookup(word)) or "").split() or [word] for word in unknown]
    guessed, vocabulary = numbered_phrases(guesses, statistics)
    target = np.vstack([widened(table.target[entries], guessed.shape[1]), guessed])
    features = table.features[np.append(entries, np.full(len(guesses), UNKNOWN_ENTRY))]
    features[len(entries) :, WORDS] = list(map(len, guesses))
    source = np.append(starts.repeat(sizes), len(entries) + np.arange(len(guesses)))
    return Options.of(statistics, phrases, source, target, features, vocabulary)


def span_nodes(statistics: Statistics, text: Sequence[str]) -> Integers:
    """By [word, length - 1]: the node of the table's trie for the span from there, or ABSENT."""
    words = np.array([statistics.source_numbers.get(word, UNKNOWN) for word in text], np.int64)
    nodes, reached = np.full((len(words), LONGEST_PHRASE), ABSENT), np.full(len(words), ROOT)
    for extra in range(min(len(words), LONGEST_PHRASE)):
        reached = children(statistics.table.trie, reached[: len(words) - extra], words[extra:])
        nodes[: len(reached), extra] = reached
    return nodes


def numbered_phrases(
    phrases: Sentences, statistics: Statistics
) -> tuple[NDArray[np.int32], list[str]]:
    """As padded rows, and the target vocabulary with their new words at its end."""
    known, new = statistics.target_numbers, dict[str, int]()
    rows = np.full((len(phrases), max([LONGEST_PHRASE, *map(len, phrases)])), PADDING, np.int32)
    for row, phrase in zip(rows, phrases, strict=True):
        row[: len(phrase)] = [
            known.get(word) or new.setdefault(word, FIRST_WORD + len(known) + len(new))
            for word in phrase
        ]
    return rows, [*[""] * FIRST_WORD, *statistics.target_words, *new]
