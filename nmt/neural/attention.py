"""Dot-product attention."""

import torch
from torch import Tensor


def barrier(allowed: Tensor, dtype: torch.dtype) -> Tensor:
    """What to add to scores so that only the allowed places get attention."""
    return torch.zeros_like(allowed, dtype=dtype).masked_fill_(~allowed, -torch.inf)


def attend(queries: Tensor, keys: Tensor, values: Tensor, barred: Tensor) -> tuple[Tensor, Tensor]:
    """The context of each query, and the weights that made it, in the precision of the keys."""
    weights = (queries.to(keys.dtype) @ keys.mT + barred).softmax(-1)
    return (weights @ values).to(queries.dtype), weights
