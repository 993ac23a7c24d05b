"""From batches to updates of the weights."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from nmt.neural.batches import Indices, NumberedPairs, Padded
from nmt.neural.dropout import seed_dropout
from nmt.neural.loss import draw_candidates, gradients
from nmt.neural.model import NeuralModel
from nmt.neural.optimiser import Optimiser
from nmt.neural.threads import ParallelMap
from nmt.neural.vocabulary import UNKNOWN

_LARGEST_SHARD = 1_000
_SMALLEST_SHARD = 250

Shards = Sequence[Indices]
"""The rows of each of its shards."""


class Trainer:
    """A batch is cut into shards, each for one thread. Their number does not follow the threads'.

    That keeps cores busier than splitting every operation does, and the result is the same
    on any number of them.
    """

    def __init__(
        self, model: NeuralModel, dtype: torch.dtype, first: NumberedPairs, share: ParallelMap
    ) -> None:
        self.model, self._share = model, share
        self.optimiser = Optimiser(model.network, model.hyper, dtype)
        counts = first.sources.counts(model.source.size), first.targets.counts(model.target.size)
        self._rare = [torch.from_numpy(side == 1).to(model.device) for side in counts]
        self._appeal = np.sqrt(counts[1] + 1)
        tokens = model.hyper.batch_tokens
        self._shards = 1
        if model.device.type == "cpu" and tokens >= 2 * _SMALLEST_SHARD:
            self._shards = 2 * math.ceil(tokens / (2 * _LARGEST_SHARD))

    def batches(self, bitext: NumberedPairs, seed: Sequence[int]) -> list[Shards]:
        size = self._shards
        shards = bitext.batches(self.model.hyper.batch_tokens // size, np.random.default_rng(seed))
        return [shards[start : start + size] for start in range(0, len(shards), size)]

    def update(
        self, bitext: NumberedPairs, batch: Shards, rate: float, seed: Sequence[int]
    ) -> tuple[float, int]:
        """Learn from one batch. Returns its loss and its target tokens."""
        model, hyper = self.model, self.model.hyper

        def study(shard: int) -> tuple[float, list[Tensor], int]:
            random = np.random.default_rng([*seed, shard])
            seed_dropout(random)
            source, target = self._hide_rare(bitext.padded(batch[shard], model.device), random)
            candidates = None
            if hyper.candidates is not None:
                candidates = draw_candidates(target.numbers, self._appeal, hyper.candidates, random)
            loss, found = gradients(
                model.network,
                source,
                target,
                smoothing=hyper.label_smoothing,
                candidates=candidates,
            )
            return loss, found, int(target.real.sum())

        if not model.network.training:
            model.network.train()
        losses, shards, tokens = zip(*self._share(study, range(len(batch))), strict=True)
        self.optimiser.step(shards, rate, self._share)
        return sum(losses), sum(tokens)

    def _hide_rare(self, sides: Sequence[Padded], random: np.random.Generator) -> list[Padded]:
        """So the model learns to answer an unknown word with one, which the lexicon replaces."""
        draws = random.random((len(sides[0].real), 1))
        chosen = torch.from_numpy(draws < self.model.hyper.hide_rare_words).to(self.model.device)
        return [
            Padded(numbers.masked_fill(chosen & real & rare[numbers], UNKNOWN), real)
            for (numbers, real), rare in zip(sides, self._rare, strict=True)
        ]
