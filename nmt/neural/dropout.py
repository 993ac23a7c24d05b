"""Dropout that draws its masks from a stock, since fresh ones cost an eighth of an update."""

import threading

import numpy as np
import torch
from torch import Tensor, nn

_STOCK = 1 << 21
_thread = threading.local()


def seed_dropout(random: np.random.Generator) -> None:
    """Let `random` choose the masks that this thread gets from now on."""
    _thread.random = random


class Dropout(nn.Module):
    """A mask is a stretch of the stock from a random start."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate
        self._stock = torch.empty(0)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or not self.rate:
            return values
        return values * self.mask(values)

    def mask(self, values: Tensor) -> Tensor:
        """Zero for what is dropped; for the rest, the factor that makes up for it."""
        stock, start, size = self._stock, int(_thread.random.integers(_STOCK)), values.numel()
        if len(stock) < _STOCK + size:
            # A longer stock begins like a shorter one, so its growth changes no mask.
            kept = np.random.default_rng(0).random(_STOCK + 2 * size, np.float32) >= self.rate
            stock = self._stock = torch.from_numpy(kept).to(values) / (1 - self.rate)
        return stock[start : start + size].view(values.shape)
