"""Stepping through language models. See `nmt.phrase_based.language_model`."""

import numpy as np
from numpy.typing import NDArray

from corpus.ngrams import Floats, Integers
from nmt.compiled.containers import find
from nmt.phrase_based.language_model import PADDING, LanguageModels
from nmt.phrase_based.trie import WORD_BITS
from runtime.compiled import compiled, compiled_part


@compiled
def place(codes: Integers, keys: Integers, slots: Integers) -> None:
    """Enter each code in the hash table `keys`, and note its slot."""
    for node in range(len(codes)):
        slots[node] = find(keys, codes[node])
        keys[slots[node]] = codes[node]


@compiled_part
def read_word(models: LanguageModels, state: int, symbol: int) -> tuple[float, int]:
    """The log probability of `symbol` after `state`, and the next state."""
    score = 0.0
    while True:
        slot = find(models.keys, state << WORD_BITS | symbol)
        if models.keys[slot] >= 0:
            return score + models.ngrams[slot].log_probability, models.ngrams[slot].next_state
        history = models.histories[state]
        score += history.log_backoff
        if history.shorter == state:
            return score, state
        state = history.shorter


@compiled_part
def read_phrase(
    models: LanguageModels, model: int, state: int, words: NDArray[np.int32]
) -> tuple[float, int]:
    total = 0.0
    for word in words:
        if word == PADDING:
            break
        score, state = read_word(models, state, models.symbols[model, word])
        total += score
    return total, state


@compiled
def read_phrases(
    models: LanguageModels, states: Integers, phrases: NDArray[np.int32], scores: Floats
) -> None:
    for row in range(len(phrases)):
        for model in range(len(states)):
            scores[row, model] = read_phrase(models, model, states[model], phrases[row])[0]
