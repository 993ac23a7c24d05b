"""Multiplying by a matrix that stays the same throughout a search: exactly, or in 8 bits."""

from collections.abc import Callable

import torch
from torch import Tensor

from nmt.neural.linear import linear

Product = Callable[[Tensor, Tensor], Tensor]
"""From `rows` and `bias` to `rows @ weight.T + bias`."""
Multiplier = Callable[[Tensor], Product]
"""From `weight` to that."""

_ROW_STEPS = 127
_WEIGHT_STEPS = 63  # AVX2 adds two products in 16 bits, which a full byte would overflow
_TINY = 1e-20


def fastest_multiplier(weight: Tensor) -> Multiplier:
    """Integers are twice as fast as fp32 on x86, and gain nothing on bf16."""
    is_x86 = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    return in_bytes if is_x86 and weight.is_cpu and weight.dtype == torch.float32 else exact


def exact(weight: Tensor) -> Product:
    return lambda rows, bias: linear(rows, weight).add_(bias)


def in_bytes(weight: Tensor) -> Product:
    """Each row has its own scale, so that its result does not depend on the others."""
    units = weight.abs().amax(1).clamp(min=_TINY) / _WEIGHT_STEPS
    rounded = (weight / units[:, None]).round_().to(torch.int8)
    packed, zeros = torch.ops.onednn.qlinear_prepack(rounded, None), torch.zeros(len(weight)).long()

    def product(rows: Tensor, bias: Tensor) -> Tensor:
        unit = rows.abs().amax(-1, keepdim=True).clamp_(min=_TINY) / _ROW_STEPS
        steps = (rows / unit).add_(128.5).to(torch.uint8)
        sums = torch.ops.onednn.qlinear_pointwise(
            steps, 1.0, 128, packed, units, zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(bias, sums, unit, out=sums)

    return product
