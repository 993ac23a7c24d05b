"""Splitting sentence pairs into train, dev and test, with no sentence in two of them."""

import re
from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from corpus.cleaning import fingerprint
from corpus.errors import InputError
from corpus.sifting import is_untranslated, without_brackets

MOST_HELD_OUT = 1000

_ENTRY_WORDS = 3
_SENTENCE_END = re.compile(r"[.?!…。？！؟۔।॥።፧][\W_]{0,4}$")
_BETWEEN_GLOSSES = re.compile(r"[;,/]")


class SplitIndices(NamedTuple):
    """Indices of pairs. Those of `train` are shuffled, so that its first N are a fair sample."""

    train: list[int]
    dev: list[int]
    test: list[int]


def default_held_out(pairs: int, testable: int) -> int:
    """The size of dev, and of test, if the user names none. Most `testable` pairs stay in train."""
    return max(1, min(MOST_HELD_OUT, pairs // 10, testable // 5))


def is_translation(pair: Sequence[str]) -> bool:
    """Neither side is without letters, or a copy of the other."""
    has_words = all(any(map(str.isalpha, side)) for side in pair)
    return has_words and not is_untranslated(*map(fingerprint, pair))


def is_entry(pair: Sequence[str]) -> bool:
    """As in a word list: no sentence, but short glosses, a name, or a word with its definition."""
    text, translation = (side.strip() for side in pair)
    is_sentence = (
        " " in translation and not translation[0].islower() and _SENTENCE_END.search(translation)
    )
    if is_sentence or _SENTENCE_END.search(text):
        return False
    glosses = _BETWEEN_GLOSSES.split(without_brackets(translation))
    is_short = all(len(gloss.split()) <= _ENTRY_WORDS for gloss in glosses)
    is_name = translation.replace(" of ", " ").istitle()
    return is_short or is_name or (text.isalpha() and len(text) * 5 < len(translation))


def split_pairs(
    pairs: Sequence[Sequence[str]],
    *,
    dev: int,
    test: int,
    seed: int = 1,
    barred: Collection[int] = (),
) -> SplitIndices:
    """Draw dev and test at random. Pairs that share a sentence, on either side, stay together.

    The `barred` go to train. So does a pair with an empty side, which cleaning then reports.
    """
    groups = _groups(pairs)
    Random(seed).shuffle(order := list(groups))
    free = [group for group in order if not any(index in barred for index in group)]
    for_dev, for_test = list[int](), list[int]()
    for group in free:
        if len(for_test) + len(group) <= test:
            for_test += group
        elif len(for_dev) + len(group) <= dev:
            for_dev += group
    held = {*for_dev, *for_test}
    if len(held) == sum(map(len, free)) or (dev and not for_dev) or (test and not for_test):
        others = f" The other {len(barred):,} are copies, word-list entries or held out already."
        raise InputError(
            f"{len(free):,} distinct sentence pairs are too few to set aside {dev:,} for dev and "
            f"{test:,} for test and still train.{others * bool(barred)} Add pairs, or make dev "
            "and test smaller."
        )
    return SplitIndices(
        _shuffled(groups, len(pairs), held, seed), sorted(for_dev), sorted(for_test)
    )


def training_order(pairs: Sequence[Sequence[str]], held: Collection[int], seed: int) -> list[int]:
    """The `train` of `split_pairs`, for a dev and test that were drawn before."""
    return _shuffled(_groups(pairs), len(pairs), held, seed)


def _shuffled(groups: list[list[int]], count: int, held: Collection[int], seed: int) -> list[int]:
    # Published figures rest on this very order, since a subsample is its beginning.
    random = Random(seed)
    random.shuffle(groups)
    grouped = [index for group in groups for index in group]
    train = [index for index in grouped if index not in held]
    train += sorted(set(range(count)).difference(grouped, held))
    random.shuffle(train)
    return train


def _groups(pairs: Sequence[Sequence[str]]) -> list[list[int]]:
    """The connected sets of pairs, by union-find."""
    parent = list(range(len(pairs)))

    def root(index: int) -> int:
        while parent[index] != index:
            parent[index] = parent[parent[index]]
            index = parent[index]
        return index

    usable = [index for index, pair in enumerate(pairs) if all(side.strip() for side in pair)]
    first_seen: dict[str, int] = {}
    for index in usable:
        for side in pairs[index]:
            parent[root(index)] = root(first_seen.setdefault(fingerprint(side), index))
    groups: dict[int, list[int]] = {}
    for index in usable:
        groups.setdefault(root(index), []).append(index)
    return list(groups.values())
