"""Which words a system gets right, by how often training showed them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from corpus.ngrams import Floats, Integers, Sentences
from eval.buckets import Buckets, by_count
from eval.ngrams import share, shared_ngrams, words

FREQUENCY_EDGES = (1, 2, 3, 5, 10, 100, 1000)
MEASURES = ("F1", "Precision", "Recall")


@dataclass(frozen=True, eq=False)
class WordCounts:
    vocabulary: Sequence[str]
    counts: Floats
    """[3, word]: how often it is in the translation, in the reference, and in both."""

    def matches(self) -> Counter[str]:
        return Counter(dict(zip(self.vocabulary, map(int, self.counts[2]), strict=True)))


def count_words(hypotheses: Sentences, *references: Sentences) -> WordCounts:
    """Each sentence is held against the reference with which it has most words in common."""
    symbols = words(hypotheses, *references)
    unigrams = next(shared_ngrams(symbols), None)
    if unigrams is None:
        return WordCounts([], np.zeros((3, 0)))
    found, candidates = unigrams.counts[0], unigrams.counts[1:]
    overlaps = [np.bincount(unigrams.sentences, np.minimum(found, each)) for each in candidates]
    wanted = candidates[np.argmax(overlaps, axis=0)[unigrams.sentences], np.arange(len(found))]
    word = np.empty_like(found)
    word[unigrams.types] = symbols.values
    rows = [np.bincount(word, each) for each in (found, wanted, np.minimum(found, wanted))]
    return WordCounts(symbols.vocabulary, np.array(rows, np.float64))


def by_frequency(vocabulary: Iterable[str], frequencies: Mapping[str, int]) -> Buckets:
    seen: Integers = np.fromiter((frequencies.get(word, 0) for word in vocabulary), np.int64)
    return by_count("Word frequency", seen, FREQUENCY_EDGES)


def word_accuracy(counts: WordCounts, frequencies: Mapping[str, int]) -> dict[str, Floats]:
    """Each of MEASURES (0-100) for each frequency bucket, and its `words` in the reference."""
    buckets = by_frequency(counts.vocabulary, frequencies)
    found, wanted, right = (
        np.bincount(buckets.places, row, len(buckets.labels)) for row in counts.counts
    )
    wholes = dict(zip(MEASURES, [(found + wanted) / 2, found, wanted], strict=True))
    accuracy = {
        measure: np.where((whole > 0) & (wanted > 0), 100 * share(right, whole), np.nan)
        for measure, whole in wholes.items()
    }
    return {**accuracy, "words": wanted.astype(np.float64)}


def mean_word_accuracy(
    seeds: Sequence[WordCounts], frequencies: Mapping[str, int]
) -> dict[str, Floats]:
    every = [word_accuracy(counts, frequencies) for counts in seeds]
    return {measure: np.mean([each[measure] for each in every], axis=0) for measure in every[0]}
