"""An interpolated, modified Kneser-Ney language model that a decoder can step through."""

from typing import NamedTuple

import numpy as np

from corpus.ngrams import BOUNDARY, Floats, Integers
from nmt.phrase_based.trie import ABSENT, ROOT, children, number_ngrams

ORDER = 5
PADDING = -1


class LanguageModel(NamedTuple):
    """A state is the node of the longest known history. The arrays are indexed by node."""

    trie: Integers
    log_probability: Floats
    """Of an n-gram's last word; at the root, of a word that was never seen."""
    log_backoff: Floats
    shorter: Integers
    """The n-gram without its first word."""
    next_state: Integers

    def start(self) -> int:
        return int(children(self.trie, np.array([ROOT]), np.array([BOUNDARY]))[0])

    def read(self, states: Integers, phrases: Integers) -> tuple[Floats, Integers]:
        """The log probability of each padded row of words after its state, and the new state."""
        scores, states = np.zeros(len(states)), states.copy()
        for words in phrases.T:
            waiting = np.flatnonzero(words != PADDING)
            while len(waiting):
                histories = states[waiting]
                nodes = children(self.trie, histories, words[waiting])
                nodes[(nodes == ABSENT) & (histories == ROOT)] = ROOT
                found = nodes != ABSENT
                scores[waiting] += np.where(
                    found, self.log_probability[nodes], self.log_backoff[histories]
                )
                states[waiting] = np.where(found, self.next_state[nodes], self.shorter[histories])
                waiting = waiting[~found]
        return scores, states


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
