"""What the phrase table offers for each span of some sentences, and what each span promises."""

from typing import NamedTuple

import numpy as np

from corpus.ngrams import Floats, Integers
from nmt.phrase_based.extraction import LONGEST_PHRASE
from nmt.phrase_based.features import LANGUAGE_MODEL, PHRASE, TO_NEXT, TO_PREVIOUS
from nmt.phrase_based.table import UNKNOWN_ENTRY, PhraseTable
from nmt.phrase_based.trie import ABSENT, ROOT, children


class WeightedTable(NamedTuple):
    """A table's features times their weights, by entry."""

    table: PhraseTable
    weights: Floats
    score: Floats
    estimate: Floats
    """The score with the language model's, as far as that is known without context."""
    to_previous: Floats
    to_next: Floats
    ranking: Integers
    """The entries, with each source phrase's best first."""


class TranslationOptions(NamedTuple):
    first: Integers
    """By [sentence, start, length - 1]: where the span's entries begin in the ranking."""
    sizes: Integers
    future: Floats
    """By [sentence, start, end]: the best estimate for translating just these words."""


def weigh(table: PhraseTable, weights: Floats) -> WeightedTable:
    score = np.einsum("ef,f->e", table.features[:, PHRASE], weights[PHRASE])
    estimate = score + weights[LANGUAGE_MODEL] * table.fluency
    to_previous, to_next = (table.features[:, s] * weights[s] for s in (TO_PREVIOUS, TO_NEXT))
    ranking = np.lexsort((-estimate, table.source))
    return WeightedTable(table, weights, score, estimate, to_previous, to_next, ranking)


def find_options(weighted: WeightedTable, words: Integers) -> TranslationOptions:
    """`words` has a row for each sentence, padded with UNKNOWN."""
    table, (size, width) = weighted.table, words.shape
    nodes = np.full((size, width, LONGEST_PHRASE), ABSENT)
    reached = np.full(words.shape, ROOT)
    for extra in range(min(width, LONGEST_PHRASE)):
        reached = children(table.trie, reached[:, : width - extra], words[:, extra:])
        nodes[:, : width - extra, extra] = reached
    first = np.searchsorted(table.source, nodes)
    sizes = np.searchsorted(table.source, nodes, "right") - first
    unknown = sizes[..., 0] == 0
    first[unknown, 0], sizes[unknown, 0] = UNKNOWN_ENTRY, 1

    best = np.where(
        sizes > 0, weighted.estimate[weighted.ranking.take(first, mode="clip")], -np.inf
    )
    future = np.zeros((size, width + 1, width + 1))
    for start in reversed(range(width)):
        future[:, start, start + 1 :] = -np.inf
        for end in range(start + 1, min(width, start + LONGEST_PHRASE) + 1):
            through = best[:, start, end - start - 1, None] + future[:, end, end:]
            future[:, start, end:] = np.maximum(future[:, start, end:], through)
    return TranslationOptions(first, sizes, future)
