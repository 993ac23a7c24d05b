"""Dropout that draws its masks from a stock, since fresh ones cost an eighth of an update."""

from random import Random

import numpy as np
import torch
from torch import Tensor, nn

_STOCK = 1 << 21


class Dropout(nn.Module):
    """A mask is a stretch of the stock from a random start. `reseed` fixes the starts."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate
        self._stock: Tensor | None = None
        self._starts = Random(0)

    def reseed(self, seed: str) -> None:
        self._starts.seed(seed)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or not self.rate:
            return values
        return values * self.mask(values)

    def mask(self, values: Tensor) -> Tensor:
        """Zero for what is dropped; for the rest, the factor that makes up for it."""
        start, size = self._starts.randrange(_STOCK), values.numel()
        if self._stock is None or len(self._stock) < _STOCK + size:
            # A longer stock begins like a shorter one, so its growth changes no mask.
            kept = np.random.default_rng(0).random(_STOCK + 2 * size, np.float32) >= self.rate
            self._stock = torch.from_numpy(kept).to(values) / (1 - self.rate)
        return self._stock[start : start + size].view(values.shape)
