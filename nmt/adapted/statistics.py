"""All that an adapted model has counted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from corpus.links import Links
from corpus.ngrams import FIRST_WORD, Floats, Pair, encode
from nmt.adapted.similar import SpellingIndex
from nmt.phrase_based.extraction import linked_sides
from nmt.phrase_based.language_model import (
    LanguageModel,
    LanguageModels,
    learn_language_model,
    side_by_side,
)
from nmt.phrase_based.statistics import Statistics, numbered
from nmt.phrase_based.table import learn_table
from nmt.phrase_based.training import check_links, distinct_lines


@dataclass(frozen=True)
class AdaptedStatistics(Statistics):
    wider_model: LanguageModel
    """Of the monolingual text as well as the pairs."""
    occurrences: Floats
    unlinked: Floats
    """These two are by source word."""

    @cached_property
    def language_models(self) -> LanguageModels:
        symbols = np.arange(FIRST_WORD + len(self.target_words))
        return side_by_side([self.language_model, self.wider_model], np.array([symbols] * 2))

    @cached_property
    def spellings(self) -> SpellingIndex:
        return SpellingIndex(self.source_words)


def count(
    pairs: Sequence[Pair],
    alignments: Sequence[Sequence[Links]],
    monolingual: Iterable[Sequence[str]],
) -> AdaptedStatistics:
    """Each of the `alignments` has links for all pairs. Phrases are counted over all of them."""
    for links in alignments:
        check_links(pairs, links)
    times = len(alignments)
    sources, targets = zip(*pairs, strict=True)
    texts = distinct_lines(targets), distinct_lines(chain(targets, monolingual))
    source_words, target_words = (sorted(set(chain(*side))) for side in (sources, texts[1]))
    source_numbers, target_numbers = numbered(source_words), numbered(target_words)
    own = wider = learn_language_model(encode(texts[0], target_numbers).words)
    if len(texts[1]) > len(texts[0]):
        wider = learn_language_model(encode(texts[1], target_numbers).words)
    source, target = linked_sides(
        encode(sources * times, source_numbers),
        encode(targets * times, target_numbers),
        [*chain(*alignments)],
    )
    occurrences = np.bincount(source.words) / times
    unlinked = (
        np.bincount(source.words[source.link_counts() == 0], minlength=len(occurrences)) / times
    )
    table = learn_table(source, target)
    return AdaptedStatistics(source_words, target_words, table, own, wider, occurrences, unlinked)
