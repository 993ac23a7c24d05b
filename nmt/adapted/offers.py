"""The kinds of option for a word: seen in the pairs, borrowed, copied, looked up, or nothing."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from corpus.ngrams import FIRST_WORD, Floats, Integers
from nmt.adapted.features import COLUMNS, OPTION_FEATURES
from nmt.adapted.statistics import AdaptedStatistics
from nmt.engine import Lookup
from nmt.phrase_based.features import PAST_ORIENTATIONS
from nmt.phrase_based.language_model import PADDING
from nmt.phrase_based.options import numbered_phrases
from nmt.phrase_based.table import UNKNOWN_ENTRY
from nmt.phrase_based.trie import ROOT, children

_BORROWED = 8  # options of each similar word
_COPY_EVIDENCE, _LOOKUP_EVIDENCE, _DROP_EVIDENCE, _SIMILAR_EVIDENCE = 0.3, 0.5, 0.5, 2.0
USUAL_WORD = 5  # letters
_Features = dict[str, ArrayLike]


class Offers(NamedTuple):
    phrase: Integers
    """Of the source. The different words of the text come first."""
    target: NDArray[np.int32]
    features: NDArray[np.float32]
    evidence: Floats
    """As many occurrences in the pairs as it is worth."""


def seen(statistics: AdaptedStatistics, words: Integers, nodes: Integers) -> Offers:
    phrase, entries = statistics.table.entries_of(np.append(_nodes(statistics, words), nodes))
    counts = np.append(statistics.occurrences[words], np.ones(len(nodes)))[phrase]
    features: _Features = {
        "occurrences of the source": np.log(counts),
        "phrases of several words": phrase >= len(words),
    }
    evidence = counts * np.exp(statistics.table.features[entries, 0])
    return _offers(statistics, phrase, entries, evidence, features)


def borrowed(
    statistics: AdaptedStatistics, words: list[str], counts: Floats, rare: Integers
) -> Offers:
    asked, known, similarity = statistics.spellings.matches([words[n] for n in rare])
    rows, entries = statistics.table.entries_of(_nodes(statistics, known + FIRST_WORD), _BORROWED)
    phrase, theirs = rare[asked[rows]], statistics.occurrences[known[rows] + FIRST_WORD]
    features: _Features = {
        "words taken for a similar one": 1,
        "similarity": np.log(similarity[rows]),
        "occurrences of those replaced": np.log1p(counts[phrase]),
        "occurrences of the source": np.log(theirs),
    }
    evidence = _SIMILAR_EVIDENCE * similarity[rows] ** 4 * np.sqrt(theirs)
    evidence *= np.exp(statistics.table.features[entries, 0])
    return _offers(statistics, phrase, entries, evidence, features)


def guessed(
    statistics: AdaptedStatistics,
    words: list[str],
    counts: Floats,
    rare: Integers,
    lookup: Lookup | None,
) -> tuple[Offers, list[str]]:
    """Copies and what `lookup` gives. Also the target vocabulary with their new words."""
    listed = {n: own for n in rare.tolist() if lookup and (own := (lookup(words[n]) or "").split())}
    phrases = [*([words[n]] for n in rare), *listed.values()]
    target, vocabulary = numbered_phrases(phrases, statistics)
    phrase = np.array([*rare, *listed], np.int64)
    is_copy = np.arange(len(phrase)) < len(rare)
    features: _Features = {
        "copied words": is_copy,
        "occurrences of those copied": is_copy * np.log1p(counts[phrase]),
        "letters copied": is_copy * np.array([len(words[n]) / USUAL_WORD for n in phrase]),
        "looked-up words": ~is_copy,
        "occurrences of those replaced": ~is_copy * np.log1p(counts[phrase]),
    }
    evidence = np.where(is_copy, _COPY_EVIDENCE, _LOOKUP_EVIDENCE)
    offers = _offers(statistics, phrase, np.full_like(phrase, UNKNOWN_ENTRY), evidence, features)
    return offers._replace(target=target), vocabulary


def dropped(statistics: AdaptedStatistics, words: Integers, may_go: NDArray[np.bool_]) -> Offers:
    phrase = np.flatnonzero(may_go)
    unlinked, counts = statistics.unlinked[words[phrase]], statistics.occurrences[words[phrase]]
    rate = (unlinked + 0.3) / (counts + 3)  # a tenth, for a word that was never seen
    features: _Features = {"dropped words": 1, "how often those are unlinked": np.log(rate)}
    entries = np.full_like(phrase, UNKNOWN_ENTRY)
    offers = _offers(statistics, phrase, entries, _DROP_EVIDENCE * unlinked + 0.01, features)
    return offers._replace(target=np.full_like(offers.target, PADDING))


def _nodes(statistics: AdaptedStatistics, words: Integers) -> Integers:
    return children(statistics.table.trie, np.full_like(words, ROOT), words)


def _offers(
    statistics: AdaptedStatistics,
    phrase: Integers,
    entries: Integers,
    evidence: Floats,
    own: _Features,
) -> Offers:
    features = np.zeros((len(phrase), OPTION_FEATURES), np.float32)
    features[:, :PAST_ORIENTATIONS] = statistics.table.features[entries]
    for name, values in own.items():
        features[:, COLUMNS[name]] = values
    return Offers(phrase, statistics.table.target[entries], features, evidence)
