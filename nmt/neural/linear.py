"""Matrix products through the faster of PyTorch's two CPU libraries."""

from typing import Any

import torch
from torch import Tensor, nn

# PyTorch gives fp32 products to MKL, which runs at half of oneDNN's speed on AMD processors.
_PREFER_ONEDNN = torch.backends.mkldnn.is_available() and "AMD" in str(  # type: ignore[no-untyped-call]
    torch.cpu.get_capabilities().get("cpu_name")
)


def linear(rows: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`rows @ weight.T + bias`."""
    if _PREFER_ONEDNN and rows.is_cpu and rows.dtype == torch.float32:
        product: Tensor = OneDnnLinear.apply(rows, weight, bias)  # type: ignore[no-untyped-call]
        return product
    return nn.functional.linear(rows, weight, bias)


class Linear(nn.Linear):
    def forward(self, rows: Tensor) -> Tensor:
        return linear(rows, self.weight, self.bias)


class LateWeightGradient(torch.autograd.Function):
    """Passes on `sums`, to whose steps a loop adds the products of `rows` and a detached `weight`.

    The sums' gradient is then also the products', so the weight's takes one large product here
    instead of a small one at each step. The loop fills `rows`.
    """

    @staticmethod
    def forward(ctx: Any, sums: Tensor, weight: Tensor, rows: list[Tensor]) -> Tensor:
        ctx.rows = rows
        return sums.view_as(sums)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        rows = torch.stack(ctx.rows, 1).flatten(0, 1)
        return gradient, linear(gradient.flatten(0, 1).T, rows.T), None


class OneDnnLinear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, weight: Tensor, bias: Tensor | None) -> Any:
        ctx.save_for_backward(rows, weight)
        # oneDNN has fast kernels only for a matrix without gaps, or its transpose.
        dense = weight if weight.T.is_contiguous() else weight.contiguous()
        return torch.ops.mkldnn._linear_pointwise(rows, dense, bias, "none", [], "")

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:
        rows, weight = ctx.saved_tensors
        flat = gradient.flatten(0, -2)
        return (
            linear(gradient, weight.T),
            linear(rows.flatten(0, -2).T, flat.T).T,
            flat.sum(0) if ctx.needs_input_grad[2] else None,
        )
