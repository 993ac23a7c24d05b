"""RIBES (Isozaki et al. 2010): how well a translation keeps the word order of its reference."""

import numpy as np

from corpus.ngrams import Floats, Integers, Sentences
from eval.bleu import brevity_penalty
from eval.ngrams import Symbols, lengths_of, share, shared_ngrams, words

ALPHA = 0.25
BETA = 0.10
UNLINKED = -1


def count(hypotheses: Sentences, *references: Sentences) -> Floats:
    """For each sentence: its score against its best reference, and 1 if it has a reference."""
    best = np.max([_scores(words(hypotheses, reference)) for reference in references], axis=0)
    return np.column_stack([best, np.any([lengths_of(each) for each in references], axis=0)])


def score(counts: Floats) -> Floats:
    """0-1: the plain mean over sentences."""
    return share(counts[..., 0], counts[..., 1])


def link_words(symbols: Symbols) -> Integers:
    """The reference position of each word of the translation, or UNLINKED.

    A word is placed by its narrowest context that occurs just once on each side, the one to its
    left before the one to its right.
    """
    side, _, position = symbols.places()
    links = np.full(symbols.lengths[0].sum(), UNLINKED)
    for width, ngrams in enumerate(shared_ngrams(symbols)):
        unique = (ngrams.counts == 1).all(axis=0)
        in_reference = side[ngrams.starts] == 1
        place = np.empty(len(unique), np.int64)
        place[ngrams.types[in_reference]] = position[ngrams.starts[in_reference]]
        anchors = unique[ngrams.types] & ~in_reference
        starts, places = ngrams.starts[anchors], place[ngrams.types[anchors]]
        for offset in (width, 0):
            free = links[starts + offset] == UNLINKED
            links[starts[free] + offset] = places[free] + offset
        if (unique | ~ngrams.counts.all(axis=0)).all():
            break  # wider contexts have nothing left to settle
    return links


def _scores(symbols: Symbols) -> Floats:
    length, reference_length = symbols.lengths.astype(np.float64)
    links = link_words(symbols)
    sentences = np.arange(len(length)).repeat(symbols.lengths[0])[links != UNLINKED]
    linked = np.bincount(sentences, minlength=len(length))
    ascending = _ascending_pairs(links[links != UNLINKED], sentences, len(length))
    order = share(ascending, linked * (linked - 1) / 2)
    order[(linked == 1) & (reference_length == 1)] = 1
    return (
        order * share(linked, length) ** ALPHA * brevity_penalty(length, reference_length) ** BETA
    )


def _ascending_pairs(links: Integers, sentences: Integers, size: int) -> Floats:
    later = sentences.searchsorted(sentences, side="right") - np.arange(len(links)) - 1
    ascending = np.zeros(len(links))
    first = np.arange(len(links))
    for distance in range(1, later.max(initial=0) + 1):
        first = first[later[first] >= distance]
        ascending[first] += links[first] < links[first + distance]
    return np.bincount(sentences, ascending, size).astype(np.float64)
