"""chrF, from the same counts for each sentence that sacreBLEU keeps."""

import numpy as np

from corpus.ngrams import Floats, Sentences
from eval.ngrams import characters, clipped_matches, ngram_totals, share

ORDERS = 6
BETA = 2


def count(hypotheses: Sentences, *references: Sentences) -> Floats:
    """For each sentence and order: its n-grams, those of its best reference, and the matches."""
    candidates = np.stack([_count(hypotheses, reference) for reference in references])
    best = score(candidates).argmax(axis=0)
    return np.asarray(candidates[best, np.arange(len(hypotheses))])


def score(counts: Floats) -> Floats:
    """0-100. Precision and recall are averaged over the orders that both sides have."""
    found, wanted, matches = (counts[..., column::3] for column in range(3))
    orders = ((found > 0) & (wanted > 0)).sum(axis=-1)
    precision = share(share(matches, found).sum(axis=-1), orders)
    recall = share(share(matches, wanted).sum(axis=-1), orders)
    return 100 * share((1 + BETA**2) * precision * recall, BETA**2 * precision + recall)


def _count(hypotheses: Sentences, reference: Sentences) -> Floats:
    symbols = characters(hypotheses, reference)
    found, wanted = (ngram_totals(lengths, ORDERS) for lengths in symbols.lengths)
    columns = [found * (wanted > 0), wanted, clipped_matches(symbols, ORDERS)]
    return np.stack(columns, axis=-1).reshape(-1, 3 * ORDERS)
