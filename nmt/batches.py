"""Numbered sentences in flat arrays, and batches of like length cut from them."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from nmt.vocabulary import END

Indices = NDArray[np.int64]


class Padded(NamedTuple):
    """Sentences as rows, filled up with END."""

    numbers: Tensor
    real: Tensor
    """False where a row is only filled up."""


class Sentences:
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

    def padded(self, rows: Indices, device: torch.device) -> Padded:
        bounds = np.asarray(self._bounds)
        starts, ends = bounds[rows, None], bounds[rows + 1, None]
        places = starts + np.arange((ends - starts).max())
        real = places < ends
        numbers = np.where(real, np.asarray(self.numbers).take(places, mode="clip"), END)
        return Padded(
            torch.from_numpy(numbers).to(device, torch.int64), torch.from_numpy(real).to(device)
        )


@dataclass(frozen=True)
class Bitext:
    sources: Sentences
    targets: Sentences
    """Each closed by END."""

    def batches(self, tokens: int, random: np.random.Generator) -> list[Indices]:
        """Rows for batches of about `tokens` target tokens, in random order."""
        sources, targets = self.sources.lengths(), self.targets.lengths()
        # Sources run short to long, then long to short, so a batch across a seam is even too.
        zigzag = np.where(targets % 2, sources, -sources)
        order = np.lexsort((random.random(len(targets)), zigzag, targets))
        batches = cut(order, sources + targets, round(tokens * (1 + sources.sum() / targets.sum())))
        return [batches[index] for index in random.permutation(len(batches))]

    def padded(self, rows: Indices, device: torch.device) -> tuple[Padded, Padded]:
        return self.sources.padded(rows, device), self.targets.padded(rows, device)


def cut(order: Indices, lengths: Indices, tokens: int) -> list[Indices]:
    """Split `order` so that each part, padded to its longest row, fills at most `tokens` places."""
    starts, longest = [0], 0
    for place, length in enumerate(lengths[order].tolist()):
        longest = max(longest, length)
        if place > starts[-1] and (place + 1 - starts[-1]) * longest > tokens:
            starts.append(place)
            longest = length
    return np.split(order, starts[1:]) if len(order) else []
