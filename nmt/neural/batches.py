"""Numbered sentences in flat arrays, and batches of like length cut from them."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from nmt.neural.vocabulary import END

Indices = NDArray[np.int64]


class Padded(NamedTuple):
    """NumberedSentences as rows, filled up with END."""

    numbers: Tensor
    real: Tensor
    """False where a row is only filled up."""


class NumberedSentences:
    """Four bytes a token, where lists of strings would take sixty."""

    def __init__(self, sentences: Iterable[Sequence[int]] = ()) -> None:
        self.numbers = array("i")
        self._bounds = array("q", [0])
        for sentence in sentences:
            self.append(sentence)

    def append(self, sentence: Sequence[int]) -> None:
        self.numbers.extend(sentence)
        self._bounds.append(len(self.numbers))

    def lengths(self) -> Indices:
        return np.diff(self._bounds)

    def counts(self, vocabulary: int) -> Indices:
        return np.bincount(self.numbers, minlength=vocabulary)

    def table(self, rows: Indices) -> tuple[Indices, NDArray[np.bool_]]:
        """As `padded`, in NumPy."""
        bounds = np.asarray(self._bounds)
        starts, ends = bounds[rows, None], bounds[rows + 1, None]
        places = starts + np.arange(round_up(ends - starts).max())
        real = places < ends
        return np.where(real, np.asarray(self.numbers).take(places, mode="clip"), END), real

    def padded(self, rows: Indices, device: torch.device) -> Padded:
        numbers, real = self.table(rows)
        return Padded(
            torch.from_numpy(numbers).to(device, torch.int64), torch.from_numpy(real).to(device)
        )


@dataclass(frozen=True)
class NumberedPairs:
    sources: NumberedSentences
    targets: NumberedSentences
    """Each closed by END."""

    def batches(self, tokens: int, random: np.random.Generator) -> list[Indices]:
        """Rows for batches of about `tokens` target tokens, in random order."""
        sources, targets = round_up(self.sources.lengths()), round_up(self.targets.lengths())
        room = round(tokens * (sources.sum() + targets.sum()) / len(self.targets.numbers))
        # Sources run short to long, then long to short, so a batch across a seam is even too.
        zigzag = np.where(np.unique(targets, return_inverse=True)[1] % 2, sources, -sources)
        order = np.lexsort((random.random(len(targets)), zigzag, targets))
        batches = cut(order, sources + targets, room)
        return [batches[index] for index in random.permutation(len(batches))]

    def padded(self, rows: Indices, device: torch.device) -> tuple[Padded, Padded]:
        return self.sources.padded(rows, device), self.targets.padded(rows, device)


def round_up(sizes: Indices) -> Indices:
    """To at most eight sizes for each doubling. oneDNN compiles a kernel for every new shape."""
    steps = 2 ** np.maximum(0, np.frexp(sizes)[1] - 4)
    rounded: Indices = -(-sizes // steps) * steps
    return rounded


def cut(order: Indices, lengths: Indices, room: int) -> list[Indices]:
    """Split `order` so that each part, padded to its longest row, fills about `room` places."""
    parts = []
    while len(order):
        longest = np.maximum.accumulate(lengths[order[: max(1, room // lengths[order[0]])]])
        fitting = (longest * np.arange(1, len(longest) + 1) <= room).sum()
        part, order = np.split(order, [round_up(fitting.clip(min=1))])
        parts.append(part)
    return parts
