"""An interpolated, modified Kneser-Ney language model that a decoder can step through."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import BOUNDARY, Floats, Integers
from nmt.overlap import running_totals
from nmt.phrase_based.trie import ABSENT, ROOT, WORD_BITS, number_ngrams
from nmt.records import Records, hash_keys

ORDER = 5
PADDING = -1
_NGRAM = np.dtype([("log_probability", "f4"), ("next_state", "i4")])
_HISTORY = np.dtype([("log_backoff", "f4"), ("shorter", "i4")])


class LanguageModel(NamedTuple):
    """A state is the node of the longest known history. The arrays are indexed by node."""

    trie: Integers
    log_probability: Floats
    """Of an n-gram's last word; at the root, of a word that was never seen."""
    log_backoff: Floats
    shorter: Integers
    """The n-gram without its first word."""
    next_state: Integers


class LanguageModels(NamedTuple):
    """Models side by side in one hash table, as the compiled loops read them."""

    keys: Integers
    """A history's state and a symbol, coded as in a trie."""
    ngrams: Records
    """By slot of `keys`."""
    histories: Records
    """By state. A root is its own `shorter`, and backs off to a word that was never seen."""
    roots: Integers
    starts: Integers
    """Each model's state at the beginning of a sentence."""
    symbols: Integers
    """By [model, word]: what the model sees of the word."""

    def score(self, phrases: NDArray[np.int32], states: Integers) -> Floats:
        """By [phrase, model]: the log probability of a padded row of words after `states`."""
        from nmt.compiled.language_model import read_phrases

        scores = np.zeros((len(phrases), len(states)))
        read_phrases(self, states, np.ascontiguousarray(phrases, np.int32), scores)
        return scores

    def with_new_words(self, count: int) -> "LanguageModels":
        return self._replace(symbols=np.pad(self.symbols, [(0, 0), (0, count)]))  # UNKNOWN is 0


def widened(phrases: NDArray[np.int32], width: int) -> NDArray[np.int32]:
    return np.pad(phrases, [(0, 0), (0, width - phrases.shape[1])], constant_values=PADDING)


def side_by_side(models: Sequence[LanguageModel], symbols: Integers) -> LanguageModels:
    from nmt.compiled.language_model import place

    roots = running_totals(np.array([len(model.trie) for model in models]))[:-1]
    offsets = roots.repeat([len(model.trie) for model in models])
    whole = LanguageModel(*map(np.concatenate, zip(*models, strict=True)))
    histories = np.rec.fromarrays([whole.log_backoff, whole.shorter + offsets], _HISTORY)
    histories.log_backoff[roots] = whole.log_probability[roots]
    nodes = np.delete(np.arange(len(offsets)), roots)
    keys, slots = hash_keys(len(nodes)), np.zeros_like(nodes)
    place((whole.trie + (offsets << WORD_BITS))[nodes], keys, slots)
    ngrams = np.zeros(len(keys), _NGRAM)
    ngrams["log_probability"][slots] = whole.log_probability[nodes]
    ngrams["next_state"][slots] = (whole.next_state + offsets)[nodes]
    starts = roots + [np.searchsorted(model.trie, BOUNDARY) for model in models]
    return LanguageModels(keys, ngrams, np.asarray(histories, _HISTORY), roots, starts, symbols)


def learn_language_model(words: Integers) -> LanguageModel:
    """From sentences with a boundary before, between and after them."""
    trie, nodes = number_ngrams(words, ORDER)
    shorter, lengths = np.zeros_like(trie), np.zeros_like(trie)
    history, first_word = np.zeros_like(trie), np.zeros_like(trie)
    for length in range(1, ORDER + 1):
        starts = np.flatnonzero(nodes[length] != ABSENT)
        ngrams = nodes[length, starts]
        lengths[ngrams], first_word[ngrams] = length, words[starts]
        history[ngrams] = nodes[length - 1, starts]
        shorter[ngrams] = nodes[length - 1, (starts + 1) % len(words)]

    # An n-gram counts by the kinds of word before it, unless no word can be seen there.
    occurrences = np.bincount(nodes[nodes > ROOT], minlength=len(trie))
    outermost = (lengths == ORDER) | ((lengths > 1) & (first_word == BOUNDARY))
    counts = np.where(outermost, occurrences, np.bincount(shorter, minlength=len(trie)))

    probability, backoff = np.zeros(len(trie)), np.ones(len(trie))
    probability[ROOT] = 1 / (np.count_nonzero(lengths == 1) + 1)
    for length in range(1, lengths.max() + 1):
        ngrams = np.flatnonzero(lengths == length)
        histories, owners = np.unique(history[ngrams], return_inverse=True)
        discounts = _discounts(counts[ngrams])
        totals = np.bincount(owners, counts[ngrams])
        backoff[histories] = np.bincount(owners, discounts) / totals
        own = (counts[ngrams] - discounts) / totals[owners]
        probability[ngrams] = own + backoff[history[ngrams]] * probability[shorter[ngrams]]
    probability[ROOT] *= backoff[ROOT]
    next_state = np.where(lengths == ORDER, shorter, np.arange(len(trie)))
    return LanguageModel(trie, np.log(probability), np.log(backoff), shorter, next_state)


def _discounts(counts: Integers) -> Floats:
    """Chen and Goodman's three discounts, kept in range where the text is too small for them."""
    kinds = np.bincount(np.minimum(counts, 5), minlength=6)[1:5] + 1
    sizes = np.arange(1, 4)
    amounts = sizes - (sizes + 1) * kinds[0] / (kinds[0] + 2 * kinds[1]) * kinds[1:] / kinds[:-1]
    return np.asarray(np.clip(amounts, 0.1, sizes - 0.05)[np.minimum(counts, 3) - 1])
