"""The rules with gaps, and their features. Rules without gaps are the phrase table's."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import BOUNDARY, Integers
from nmt.hierarchical.extraction import SECOND_GAP, SOURCE_SYMBOLS, TARGET_SYMBOLS, cut_rules
from nmt.hierarchical.features import RULE_FEATURES, STARTING_WEIGHTS
from nmt.overlap import running_totals
from nmt.phrase_based.extraction import LinkedSide
from nmt.phrase_based.language_model import PADDING
from nmt.phrase_based.table import word_scores
from nmt.phrase_based.trie import ranks_in_runs

TRANSLATIONS_KEPT = 20
MAX_RULES = 3_000_000
"""Beyond this many, the rarest rules are forgotten while counting, to bound the memory."""
_WORDS_AT_ONCE = 10_000


class Grammar(NamedTuple):
    """A padded row for each rule. Those with the same source stand together."""

    source: NDArray[np.int32]
    target: NDArray[np.int32]
    features: NDArray[np.float32]


class _Tally(NamedTuple):
    keys: Integers
    symbols: NDArray[np.int32]
    """The source's, and then the target's."""
    sums: NDArray[np.float32]
    """Over the sentences that have the rule: 1, both word scores, and the unlinked words."""

    def where(self, kept: np.ndarray) -> "_Tally":
        return _Tally(self.keys[kept], self.symbols.take(kept, 0), self.sums.take(kept, 0))


def learn_grammar(source: LinkedSide, target: LinkedSide) -> Grammar:
    tallies: list[_Tally] = []
    for tally in _tallies(source, target):
        tallies.append(tally)
        if sum(len(each.keys) for each in tallies) > 2 * MAX_RULES:
            whole = _merged(tallies)
            tallies = [whole.where(np.argsort(-whole.sums[:, 0], kind="stable")[:MAX_RULES])]
    _, symbols, sums = _merged(tallies)
    sides, counts = np.hsplit(symbols, [SOURCE_SYMBOLS]), sums[:, 0]
    sources, targets = (np.unique(_hashes(side), return_inverse=True)[1] for side in sides)
    means, gaps = (sums[:, 1:] / counts[:, None]).T, sides[1] < PADDING
    first_gap = sides[1][np.arange(len(counts)), gaps.argmax(axis=1)]
    columns = [
        np.log(counts / np.bincount(sources, counts)[sources]),
        np.log(counts / np.bincount(targets, counts)[targets]),
        *means[:2],
        (sides[1] > PADDING).sum(axis=1),
        np.ones(len(counts)),
        np.zeros(len(counts)),
        *means[2:],
        gaps.sum(axis=1),
        first_gap == SECOND_GAP,
        counts == 1,
        np.log(counts),
    ]
    features = np.zeros((len(counts), RULE_FEATURES), np.float32)
    features[:, : len(columns)] = np.array(columns, np.float32).T
    merit = features @ np.array(list(STARTING_WEIGHTS.values()), np.float32)[:RULE_FEATURES]
    kept = np.lexsort((-merit, sources))
    kept = kept[ranks_in_runs(sources[kept]) < TRANSLATIONS_KEPT]
    return Grammar(sides[0][kept], sides[1][kept], features[kept])


def _tallies(source: LinkedSide, target: LinkedSide) -> Iterator[_Tally]:
    """Of a few sentences at a time. A sentence counts once for a rule, however it can be cut."""
    scores = word_scores(source, target), word_scores(target, source)
    for (here, offset), (there, other_offset) in _stretches(source, target):
        cuts, other_cuts = cut_rules(here, there)
        symbols = np.hstack(
            [
                cuts.symbols(here.words, SOURCE_SYMBOLS),
                other_cuts.symbols(there.words, TARGET_SYMBOLS),
            ]
        )
        keys, sentences = _hashes(symbols), np.cumsum(here.words == BOUNDARY)[cuts.start]
        _, once = np.unique(keys + sentences, return_index=True)
        cuts, other_cuts = cuts.where(once), other_cuts.where(once)
        sums = [
            np.ones(len(once)),
            other_cuts.total(running_totals(scores[1][other_offset:][: len(there.words)])),
            cuts.total(running_totals(scores[0][offset:][: len(here.words)])),
            cuts.total(running_totals(here.link_counts() == 0)),
            other_cuts.total(running_totals(there.link_counts() == 0)),
        ]
        yield _Tally(keys[once], symbols[once], np.array(sums, np.float32).T)


def _stretches(*sides: LinkedSide) -> Iterator[list[tuple[LinkedSide, int]]]:
    """Both sides of a few sentences, each with the place where it begins in the whole."""
    boundaries = [np.flatnonzero(side.words == BOUNDARY) for side in sides]
    _, firsts = np.unique(boundaries[0][:-1] // _WORDS_AT_ONCE, return_index=True)
    for first, last in zip(firsts, [*firsts[1:], -1], strict=True):
        # Links stand in the order of their sentences.
        own = slice(*np.searchsorted(sides[0].links, boundaries[0][[first, last]]))
        yield [
            (
                LinkedSide(side.words[at[first] : at[last] + 1], side.links[own] - at[first]),
                at[first],
            )
            for side, at in zip(sides, boundaries, strict=True)
        ]


def _merged(tallies: list[_Tally]) -> _Tally:
    whole = _Tally(*map(np.concatenate, zip(*tallies, strict=True)))
    keys, first, rules = np.unique(whole.keys, return_index=True, return_inverse=True)
    sums = np.array([np.bincount(rules, column) for column in whole.sums.T], np.float32).T
    return _Tally(keys, whole.symbols.take(first, axis=0), sums)


def _hashes(rows: NDArray[np.int32]) -> Integers:
    return np.asarray(rows @ np.random.default_rng(0).integers(1 << 62, size=rows.shape[1]))
