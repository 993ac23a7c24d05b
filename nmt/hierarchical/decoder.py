"""Translating with a grammar beside the phrase table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from corpus.links import Links
from corpus.ngrams import Pair, Sentences
from nmt.engine import Lookup
from nmt.hierarchical.chart import search
from nmt.hierarchical.features import STARTING_WEIGHTS
from nmt.hierarchical.grammar import Grammar, learn_grammar
from nmt.hierarchical.rules import find_rules
from nmt.phrase_based.decoder import Decoder, Searcher
from nmt.phrase_based.training import counted


@dataclass(frozen=True)
class ChartDecoder(Decoder):
    grammar: Grammar = field(kw_only=True)

    def searcher(self, sentences: Sentences, lookup: Lookup | None) -> Searcher:
        rules = find_rules(self.statistics, self.grammar, sentences, lookup)
        return partial(search, rules, sentences)


def untuned_model(pairs: Sequence[Pair], links: Sequence[Links]) -> ChartDecoder:
    statistics, sides = counted(pairs, links)
    weights = np.array(list(STARTING_WEIGHTS.values()))
    return ChartDecoder(statistics, weights, grammar=learn_grammar(*sides))
