"""BLEU, from the same counts for each sentence that sacreBLEU keeps."""

import numpy as np

from corpus.ngrams import Floats, Sentences
from eval.ngrams import clipped_matches, ngram_totals, share, words

ORDERS = 4


def count(hypotheses: Sentences, *references: Sentences) -> Floats:
    """For each sentence: its length, the nearest reference's, its matches and its n-grams."""
    symbols = words(hypotheses, *references)
    length, candidates = symbols.lengths[0], np.sort(symbols.lengths[1:], axis=0)
    nearest = np.abs(candidates - length).argmin(axis=0)  # of two as near, the shorter
    reference_length = candidates[nearest, np.arange(len(length))]
    return np.column_stack(
        [length, reference_length, clipped_matches(symbols, ORDERS), ngram_totals(length, ORDERS)]
    )


def score(counts: Floats) -> Floats:
    """0-100, with NIST's smoothing. Orders longer than every sentence are left out."""
    matches, totals = counts[..., 2 : 2 + ORDERS], counts[..., 2 + ORDERS :]
    used = totals > 0
    smoothed = np.where(matches > 0, matches, 0.5 ** (matches == 0).cumsum(axis=-1))
    logarithms = np.log(np.where(used, share(smoothed, totals), 1))
    precision = np.exp(share(logarithms.sum(axis=-1), used.sum(axis=-1)))
    brevity = brevity_penalty(counts[..., 0], counts[..., 1])
    return np.where(matches[..., 0] > 0, 100 * brevity * precision, 0.0)


def brevity_penalty(length: Floats, reference_length: Floats) -> Floats:
    return np.exp(np.minimum(0, 1 - share(reference_length, length)))


def length_ratio(counts: Floats) -> Floats:
    return share(counts[..., 0], counts[..., 1])
