"""chrF and chrF++, from the same counts for each sentence that sacreBLEU keeps."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from string import punctuation

import numpy as np

from corpus.ngrams import Floats, Sentences
from eval.ngrams import Symbols, characters, clipped_matches, ngram_totals, share, words

ORDERS = 6
WORD_ORDERS = 2
"""What chrF++ adds."""
BETA = 2


def count(hypotheses: Sentences, *references: Sentences) -> Floats:
    """For each sentence and order: its n-grams, those of its best reference, and the matches."""
    return _best([_count(characters(hypotheses, each), ORDERS) for each in references])


def count_with_words(hypotheses: Sentences, *references: Sentences) -> Floats:
    """The same for chrF++, with the orders of words after those of characters."""
    own = _punctuation_apart(hypotheses)

    def against(reference: Sentences) -> Floats:
        of_words = _count(words(own, _punctuation_apart(reference)), WORD_ORDERS)
        return np.hstack([count(hypotheses, reference), of_words])

    return _best([*map(against, references)])


def score(counts: Floats) -> Floats:
    """0-100. Precision and recall are averaged over the orders that both sides have."""
    found, wanted, matches = (counts[..., column::3] for column in range(3))
    orders = ((found > 0) & (wanted > 0)).sum(axis=-1)
    # Added from the left as sacreBLEU does, or else rounding could pick another best reference.
    precision, recall = (
        share(share(matches, whole).cumsum(axis=-1)[..., -1], orders) for whole in (found, wanted)
    )
    return 100 * share((1 + BETA**2) * precision * recall, BETA**2 * precision + recall)


def _best(by_reference: Sequence[Floats]) -> Floats:
    if len(by_reference) == 1:
        return by_reference[0]
    candidates = np.stack(by_reference)
    best = score(candidates).argmax(axis=0)
    return np.asarray(candidates[best, np.arange(len(best))])


def _count(symbols: Symbols, orders: int) -> Floats:
    found, wanted = (ngram_totals(lengths, orders) for lengths in symbols.lengths)
    columns = [found * (wanted > 0), wanted, clipped_matches(symbols, orders)]
    return np.stack(columns, axis=-1).reshape(-1, 3 * orders)


def _punctuation_apart(sentences: Sentences) -> Sentences:
    return [[*chain.from_iterable(map(_pieces, sentence))] for sentence in sentences]


@lru_cache(maxsize=1 << 16)
def _pieces(word: str) -> tuple[str, ...]:
    """The measure's own tokeniser: one ASCII mark comes off a word's end, or else its start."""
    if len(word) > 1 and word[-1] in punctuation:
        return word[:-1], word[-1]
    return (word[0], word[1:]) if len(word) > 1 and word[0] in punctuation else (word,)
