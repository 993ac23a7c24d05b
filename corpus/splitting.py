"""Splitting sentence pairs into train, dev and test, with no sentence in two of them."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from corpus.cleaning import fingerprint
from corpus.errors import InputError

MOST_HELD_OUT = 1000


class Split(NamedTuple):
    """Indices of pairs. Those of `train` are shuffled, so that its first N are a fair sample."""

    train: list[int]
    dev: list[int]
    test: list[int]


def default_held_out(pairs: int) -> int:
    """The size of dev, and of test, if the user names none."""
    return max(1, min(MOST_HELD_OUT, pairs // 10))


def split_pairs(pairs: Sequence[Sequence[str]], *, dev: int, test: int, seed: int = 1) -> Split:
    """Draw dev and test at random. Pairs that share a sentence, on either side, stay together.

    A pair with an empty side goes to train, where cleaning finds and reports it.
    """
    groups = _groups(pairs)
    random = Random(seed)
    random.shuffle(groups)
    split = Split([], [], [])
    for group in groups:
        if len(split.test) + len(group) <= test:
            split.test.extend(group)
        elif len(split.dev) + len(group) <= dev:
            split.dev.extend(group)
        else:
            split.train.extend(group)
    if not split.train or (dev and not split.dev) or (test and not split.test):
        raise InputError(
            f"{len(groups):,} distinct sentence pairs are too few to set aside {dev:,} for dev and "
            f"{test:,} for test and still train. Add pairs, or make dev and test smaller."
        )
    grouped = {index for group in groups for index in group}
    split.train.extend(index for index in range(len(pairs)) if index not in grouped)
    random.shuffle(split.train)
    return Split(split.train, sorted(split.dev), sorted(split.test))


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
