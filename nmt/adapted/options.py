"""More options for each word than the phrase table has.

Any word may be dropped. A rare one may also be copied, looked up, or translated as the known words
that are spelled like it. Features tell the kinds apart, so that dev decides how far to trust each.
"""

from itertools import chain

import numpy as np

from corpus.ngrams import UNKNOWN, Floats, Integers, Sentences
from eval import chrf
from nmt import overlap
from nmt.adapted.features import COLUMNS, DOMAIN
from nmt.adapted.offers import USUAL_WORD, Offers, borrowed, dropped, guessed, seen
from nmt.adapted.statistics import AdaptedStatistics
from nmt.engine import Lookup
from nmt.overlap import Lines, Texts, running_totals
from nmt.phrase_based.features import WORDS
from nmt.phrase_based.language_model import PADDING, widened
from nmt.phrase_based.options import Options, span_nodes
from nmt.records import NONE, sorted_together

RARE = 30
"""A word that the pairs have less often gets options from elsewhere."""


def find_options(
    statistics: AdaptedStatistics, sentences: Sentences, lookup: Lookup | None
) -> Options:
    """The features of the domain are left for `with_preferences`."""
    text, types = [*chain(*sentences)], dict[str, int]()
    singles = np.array([types.setdefault(word, len(types)) for word in text], np.int64)
    words = [*types]
    numbers = np.array([statistics.source_numbers.get(w, UNKNOWN) for w in words], np.int64)
    longer = span_nodes(statistics, text)[:, 1:]
    nodes, kinds = np.unique(longer, return_inverse=True)
    phrases = np.column_stack([singles, len(words) + kinds.reshape(longer.shape)])

    own = seen(statistics, numbers, nodes)
    counts = statistics.occurrences[numbers]
    has_entry = np.isin(np.arange(len(words)), own.phrase)
    rare = np.flatnonzero((counts < RARE) | ~has_entry)
    is_spelled = np.array([not any(map(str.isdigit, word)) for word in words], bool)
    guesses, vocabulary = guessed(statistics, words, counts, rare, lookup)
    similar = borrowed(statistics, words, counts, rare[is_spelled[rare]])
    offers = _merged([own, similar, guesses, dropped(statistics, numbers, is_spelled)])

    sizes = np.bincount(offers.phrase, minlength=len(words) + len(nodes))
    firsts = running_totals(sizes)
    _compare(offers, firsts, vocabulary)
    phrases = np.where(sizes > 0, firsts[:-1], NONE)[phrases]
    return Options.of(
        statistics, phrases, firsts[offers.phrase], offers.target, offers.features, vocabulary
    )


def with_preferences(options: Options, preferences: Floats) -> Options:
    """`preferences` has a row for each known target word."""
    padded = np.pad(preferences, [(0, len(options.vocabulary) + 1 - len(preferences)), (0, 0)])
    features = options.features.copy()
    features[:, DOMAIN] = padded[options.target].sum(axis=1)  # PADDING takes the last row
    return options._replace(features=features)


def _merged(parts: list[Offers]) -> Offers:
    width = max(part.target.shape[1] for part in parts)
    return sorted_together([part._replace(target=widened(part.target, width)) for part in parts])


def _compare(offers: Offers, firsts: Integers, vocabulary: list[str]) -> None:
    """Note what each option shares with its rivals. A typical form is right at least in part."""
    is_word, features = offers.target != PADDING, offers.features
    lengths = is_word.sum(axis=1)
    lines = Lines(offers.target[is_word].astype(np.int64), running_totals(lengths), firsts)
    letters = Texts(lines, vocabulary).letters()
    shares = offers.evidence / (np.bincount(offers.phrase, offers.evidence) + 0.5)[offers.phrase]
    shared = overlap.ngram_counts(letters, letters, shares, chrf.ORDERS)[:, 2:, -1].mean(axis=1)
    features[:, WORDS] = lengths
    features[:, COLUMNS["letters"]] = np.diff(letters.starts) / USUAL_WORD
    features[:, COLUMNS["letters that other options have too"]] = shared
    hashes = overlap.row_hashes(np.column_stack([offers.phrase, offers.target]))
    _, kinds = np.unique(hashes, return_inverse=True)
    features[:, COLUMNS["share of all options"]] = np.log(np.bincount(kinds, shares)[kinds])
