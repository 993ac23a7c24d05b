"""How alike two words sound, whatever their scripts, so that names and loans can be linked."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

Sounds = NDArray[np.uint64]
"""For each word, a bit for each pair of consonants that follow each other in it."""

# Consonants that borrowing languages put for one another. Vowels and glides vary too much.
_CLASSES = ("bpfv", "dt", "kgqcx", "szj", "lr", "m", "n")
_CLASS_OF = {letter: number for number, letters in enumerate(_CLASSES) for letter in letters}
_START = len(_CLASSES)
_SIBILANT = re.compile("t?ch|ts|c(?=[eiy])|ti(?=on)")
_HEARD = 6  # consonants, after which suffixes are likely to begin


def sounds_of(words: Iterable[str]) -> Sounds:
    return np.fromiter(map(_sounds, words), np.uint64)


def consonants(text: str) -> str:
    """A letter for the class of each one that it sounds. Doubled ones count once."""
    spelled = _SIBILANT.sub("s", anyascii(text).lower())
    classes = (_CLASS_OF[letter] for letter in spelled if letter in _CLASS_OF)
    return "".join(_CLASSES[number][0] for number, _ in groupby(classes))


def _sounds(word: str) -> int:
    heard = consonants(word)[:_HEARD] if word[:1].isalpha() else ""
    steps = pairwise([_START, *(_CLASS_OF[letter] for letter in heard)])
    return sum({1 << (a * len(_CLASSES) + b) for a, b in steps})


def likeness(one: Sounds, other: Sounds) -> NDArray[np.int8]:
    """The pairs of consonants that two words share, less those that only the shorter one has."""
    shared = np.bitwise_count(one & other).astype(np.int8)
    sizes = np.bitwise_count(one).astype(np.int8), np.bitwise_count(other).astype(np.int8)
    shorter, longer = np.minimum(*sizes), np.maximum(*sizes)
    return np.asarray(2 * shared - shorter - (longer - shorter) // 2, np.int8)
