"""The phrase table: each source phrase's translations, with their features."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import UNKNOWN, Floats, Integers
from eval.ngrams import positions
from nmt.overlap import running_totals
from nmt.phrase_based.extraction import LONGEST_PHRASE, LinkedSide, extract, orientations
from nmt.phrase_based.features import PHRASE, STARTING_WEIGHTS, WORDS
from nmt.phrase_based.language_model import PADDING
from nmt.phrase_based.trie import ROOT, number_ngrams, ranks_in_runs

TRANSLATIONS_KEPT = 40
UNKNOWN_ENTRY = 0
"""The row that stands for the translation of any word that has none of its own."""
_ORIENTATION_SMOOTHING = 2.0


class PhraseTable(NamedTuple):
    """All but `trie` have a row for each entry."""

    trie: Integers
    source: Integers
    """A node of the trie, in rising order."""
    target: NDArray[np.int32]
    features: NDArray[np.float32]

    def entries_of(
        self, nodes: Integers, most: int = TRANSLATIONS_KEPT
    ) -> tuple[Integers, Integers]:
        """The best entries of each node: its place among the `nodes`, and the row."""
        first = np.searchsorted(self.source, nodes)
        sizes = np.minimum(np.searchsorted(self.source, nodes, "right") - first, most)
        return np.arange(len(nodes)).repeat(sizes), first.repeat(sizes) + positions(sizes)


def learn_table(source: LinkedSide, target: LinkedSide) -> PhraseTable:
    spans = extract(source, target)
    trie, source_nodes = number_ngrams(source.words, LONGEST_PHRASE)
    target_trie, target_nodes = number_ngrams(target.words, LONGEST_PHRASE)
    sources = source_nodes[spans.source_end - spans.source_start, spans.source_start]
    targets = target_nodes[spans.target_end - spans.target_start, spans.target_start]
    _, first, entries, counts = np.unique(sources * len(target_trie) + targets, True, True, True)

    def in_source(values: np.ndarray) -> Floats:
        return _means(values, spans.source_start, spans.source_end, entries, counts)

    def in_target(values: np.ndarray) -> Floats:
        return _means(values, spans.target_start, spans.target_end, entries, counts)

    start, lengths = spans.target_start[first], (spans.target_end - spans.target_start)[first]
    columns = [
        np.log(counts / np.bincount(sources)[sources[first]]),
        np.log(counts / np.bincount(targets)[targets[first]]),
        in_target(word_scores(target, source)),
        in_source(word_scores(source, target)),
        lengths,
        np.ones(len(first)),
        counts == 1,
        in_source(source.link_counts() == 0),
        in_target(target.link_counts() == 0),
    ]
    for seen in orientations(spans, source, target):
        columns.extend(_orientation_scores(seen, entries, counts))
    features = np.array(columns, np.float32).T

    merit = features[:, PHRASE] @ np.array(list(STARTING_WEIGHTS.values()))[PHRASE]
    kept = np.lexsort((-merit, sources[first]))
    kept = kept[ranks_in_runs(sources[first[kept]]) < TRANSLATIONS_KEPT]
    places = np.arange(LONGEST_PHRASE)
    words = target.words.take(start[kept, None] + places, mode="clip")
    words[places >= lengths[kept, None]] = PADDING

    words = np.vstack([np.where(places, PADDING, UNKNOWN), words])
    return PhraseTable(
        trie,
        np.append(ROOT, sources[first[kept]]),
        words.astype(np.int32),
        np.vstack([_unknown_features(features), features[kept]]),
    )


def _means(
    values: np.ndarray, start: Integers, end: Integers, entries: Integers, counts: Integers
) -> Floats:
    """The sum of `values` over a span, averaged over each entry's occurrences."""
    totals = running_totals(values)
    return np.asarray(np.bincount(entries, totals[end] - totals[start]) / counts)


def word_scores(side: LinkedSide, given: LinkedSide) -> Floats:
    """For each word, its log probability given the words that it is linked to, or given none."""
    link_counts = side.link_counts()
    unlinked = np.flatnonzero(link_counts == 0)
    places = np.append(side.links, unlinked)
    causes = np.append(given.words[given.links], np.full(len(unlinked), UNKNOWN))
    coded = causes * (side.words.max() + 1) + side.words[places]
    _, kinds, counts = np.unique(coded, return_inverse=True, return_counts=True)
    probabilities = counts[kinds] / np.bincount(causes)[causes]
    return np.asarray(np.log(np.bincount(places, probabilities) / np.maximum(link_counts, 1)))


def _orientation_scores(seen: Integers, entries: Integers, counts: Integers) -> Floats:
    """Log probabilities by [orientation, entry], smoothed towards those of the whole corpus."""
    tallies = np.bincount(seen * len(counts) + entries, minlength=3 * len(counts)).reshape(3, -1)
    usual = (tallies.sum(axis=1, keepdims=True) + 1) / (len(seen) + 3)
    smoothed = (tallies + _ORIENTATION_SMOOTHING * usual) / (counts + _ORIENTATION_SMOOTHING)
    return np.asarray(np.log(smoothed))


def _unknown_features(features: NDArray[np.float32]) -> NDArray[np.float32]:
    """An unknown word is scored as the average entry of one word."""
    lengths = features[:, WORDS]
    return np.asarray(features[lengths == lengths.min()].mean(axis=0))
