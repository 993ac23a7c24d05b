"""Which of the known target words suit the domain, of which dev's references are a sample.

The training pairs often mix dialects, spellings and topics. No word is learned from dev: each word
of the model only gets two numbers, for how much commoner it and its spelling are there.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from corpus.ngrams import FIRST_WORD, Floats, NgramModel, Sentences, encode
from nmt.phrase_based.statistics import numbered

_LETTERS_IN_A_ROW = 4
_SPELLING_SCALE = 0.3  # so that the two numbers are of a size
_PRIOR_COUNT = 0.5


def preferences(words: Sequence[str], targets: Sentences, samples: Sequence[Sentences]) -> Floats:
    """By [sample, word's number, feature]: log ratios of the sample to the pairs' `targets`."""
    letters = numbered(sorted(set("".join(words))))
    spelled, lengths = encode(words, letters), np.array([len(word) + 1 for word in words])

    def bits(counts: Counter[str]) -> Floats:
        # The commonest words would otherwise drown out how the others are spelled.
        text = [word for word, count in counts.items() for _ in range(int(count**0.5))]
        model = NgramModel(encode(text, letters), len(letters), order=_LETTERS_IN_A_ROW)
        return np.asarray(model.cross_entropy(spelled) * lengths)

    usual = Counter(chain(*targets))
    usual_bits, shares = bits(usual), np.array([usual[word] for word in words]) / usual.total()
    found = np.zeros((len(samples), FIRST_WORD + len(words), 2))
    for own, sample in zip(found[:, FIRST_WORD:], samples, strict=True):
        if counts := Counter(chain(*sample)):
            seen = np.array([counts[word] for word in words])
            own[:, 0] = _SPELLING_SCALE * (usual_bits - bits(counts))
            own[:, 1] = np.log((seen + _PRIOR_COUNT) / (shares * counts.total() + _PRIOR_COUNT))
    return found
