"""All the rules that may apply to some sentences: phrases, rules with gaps, and glue."""

from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import UNKNOWN, Floats, Integers, Sentences
from nmt.engine import Lookup
from nmt.hierarchical.extraction import FIRST_GAP, SECOND_GAP, SOURCE_SYMBOLS
from nmt.hierarchical.features import GLUE, JOIN, RULE_FEATURES, SWAP
from nmt.hierarchical.grammar import Grammar
from nmt.phrase_based.features import PHRASE
from nmt.phrase_based.language_model import PADDING, LanguageModels
from nmt.phrase_based.options import find_options
from nmt.phrase_based.statistics import Statistics
from nmt.phrase_based.trie import ROOT, WORD_BITS
from nmt.records import NONE, Records, hash_keys

GAP = (1 << WORD_BITS) - 1
"""Either gap, as a symbol of the trie."""
_SCORES = np.dtype([("score", "f4"), ("estimate", "f4"), ("is_last", "i4")])


class Patterns(NamedTuple):
    """Where rules apply. The sources of those with gaps form a trie in a hash table."""

    words: Integers
    """Of the text."""
    phrases: Integers
    """By [word of the text, length - 1]: the first rule without gaps for that span, or NONE."""
    keys: Integers
    """A node and a symbol. The slot of their key is the node that they lead to, less one."""
    first_rules: Integers
    """By node, or NONE."""


class WeightedRules(NamedTuple):
    """As the search reads them. Those of one source stand together, the best first."""

    target: NDArray[np.int32]
    features: NDArray[np.float32]
    scores: Records
    fluency: float
    """The weight of the language model."""


class Rules(NamedTuple):
    patterns: Patterns
    source: Integers
    """For each rule, the first one with the same source."""
    target: NDArray[np.int32]
    features: NDArray[np.float32]
    fluency: Floats
    """Of a rule's own words, without any context."""
    vocabulary: list[str]
    language_models: LanguageModels

    def weighted(self, weights: Floats) -> WeightedRules:
        scores = np.zeros(len(self.source), _SCORES)
        scores["score"] = self.features @ weights[:-1].astype(np.float32)
        scores["estimate"] = scores["score"] + weights[-1] * self.fluency
        order = np.lexsort((-scores["estimate"], self.source))
        scores = scores.take(order)
        scores["is_last"] = np.diff(self.source, append=NONE) != 0
        target, features = self.target.take(order, 0), self.features.take(order, 0)
        return WeightedRules(target, features, scores, float(weights[-1]))


def find_rules(
    statistics: Statistics, grammar: Grammar, sentences: Sentences, lookup: Lookup | None
) -> Rules:
    options, numbers = find_options(statistics, sentences, lookup), statistics.source_numbers
    words = np.array([numbers.get(word, UNKNOWN) for word in chain(*sentences)], np.int64)
    source, target, features = _with_glue(grammar, _may_apply(grammar.source, words))
    keys, nodes = _trie(source)
    is_first = np.diff(nodes, prepend=NONE) != 0
    firsts = len(options.source) + np.maximum.accumulate(np.arange(len(nodes)) * is_first)
    first_rules = np.full(len(keys) + 1, NONE)
    first_rules[nodes[:GLUE]] = firsts[:GLUE]
    first_rules[nodes[-1]] = firsts[-1]

    # An unknown word ends the context, as a gap does.
    models, is_gap = options.language_models, target < PADDING
    fluency = models.score(np.where(is_gap, UNKNOWN, target), models.roots)[:, 0]
    fluency -= is_gap.sum(axis=1) * models.histories["log_backoff"][models.roots[0]]
    wider = (0, 0), (0, options.target.shape[1] - target.shape[1])
    more = (0, 0), (0, RULE_FEATURES - PHRASE.stop)
    return Rules(
        Patterns(words, options.phrases, keys, first_rules),
        np.append(options.source, firsts),
        np.vstack([options.target, np.pad(target, wider, constant_values=PADDING)]),
        np.vstack([np.pad(options.features[:, PHRASE], more), features]),
        np.append(options.fluency[:, 0], fluency),
        options.vocabulary,
        models,
    )


def _may_apply(source: NDArray[np.int32], words: Integers) -> Integers:
    """The rules whose words are all in the text, and whose neighbours are neighbours there."""
    kept = np.flatnonzero(((source <= PADDING) | np.isin(source, words)).all(axis=1))
    before, after = source[kept, :-1].astype(np.int64), source[kept, 1:]
    is_seen = np.isin(before << WORD_BITS | after, words[:-1] << WORD_BITS | words[1:])
    return kept[(is_seen | (before <= PADDING) | (after <= PADDING)).all(axis=1)]


def _with_glue(grammar: Grammar, kept: Integers) -> Grammar:
    more = (0, -GLUE), (0, 0)
    source = np.pad(grammar.source.take(kept, 0), more, constant_values=PADDING)
    target = np.pad(grammar.target.take(kept, 0), more, constant_values=PADDING)
    features = np.pad(grammar.features.take(kept, 0), more)
    source[JOIN:, :2] = target[GLUE:, :2] = FIRST_GAP, SECOND_GAP
    target[SWAP, :2] = SECOND_GAP, FIRST_GAP
    features[GLUE:, GLUE:] = np.eye(-GLUE)
    return Grammar(source, target, features)


def _trie(source: NDArray[np.int32]) -> tuple[Integers, Integers]:
    """Its keys, and the node of each row."""
    from nmt.compiled.language_model import place

    is_new = np.diff(source, axis=0, prepend=PADDING).any(axis=1)
    keys, nodes = hash_keys(SOURCE_SYMBOLS * int(is_new.sum())), np.full(len(source), ROOT)
    for column in source.T:
        rows = np.flatnonzero(column != PADDING)
        slots = np.zeros_like(rows)
        place(nodes[rows] << WORD_BITS | np.where(column < 0, GAP, column)[rows], keys, slots)
        nodes[rows] = slots + 1
    return keys, nodes
