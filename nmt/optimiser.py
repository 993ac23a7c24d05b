"""AdamW with mixed precision and a running average of the weights."""

import math

import torch
from torch import Tensor

from nmt.network import Network
from nmt.presets import Recipe

_UPDATES_BETWEEN_AVERAGES = 4


class Optimiser:
    """The network computes in its own precision. The true weights are here, as one fp32 vector."""

    def __init__(self, network: Network, recipe: Recipe, dtype: torch.dtype) -> None:
        self._recipe = recipe
        weights = torch.nn.utils.parameters_to_vector(network.parameters()).detach()
        self._parameters: list[Tensor] = list(network.to(dtype).parameters())
        self._gradient = torch.zeros_like(weights)
        self.state = {
            "weights": weights,
            "average": weights.clone() if recipe.average else weights,
            "momentum": torch.zeros_like(weights),
            "variance": torch.zeros_like(weights),
            "steps": weights.new_zeros(()),
        }

    def step(self, rate: float) -> None:
        """Follow the network's gradient. One that is not finite changes nothing."""
        for part, parameter in zip(self._parts(self._gradient), self._parameters, strict=True):
            assert parameter.grad is not None
            part.copy_(parameter.grad)
            parameter.grad = None
        norm = self._gradient.dot(self._gradient).sqrt()
        if not math.isfinite(norm.item()):
            raise FloatingPointError
        state = self.state
        state["steps"] += 1
        # The kernel behind torch.optim.AdamW, whose class takes seconds to import its compiler.
        torch._fused_adamw_(
            [state["weights"]],
            [self._gradient],
            [state["momentum"]],
            [state["variance"]],
            [],
            [state["steps"]],
            lr=rate,
            beta1=0.9,
            beta2=0.998,
            weight_decay=self._recipe.weight_decay,
            eps=1e-8,
            amsgrad=False,
            maximize=False,
            grad_scale=(norm / self._recipe.clip).clamp(min=1),
        )
        steps = int(state["steps"].item())
        if self._recipe.average and (steps < 50 or steps % _UPDATES_BETWEEN_AVERAGES == 0):
            # The average reaches back over about the last tenth of the updates.
            state["average"].lerp_(state["weights"], min(1, 10 * _UPDATES_BETWEEN_AVERAGES / steps))
        self.load(state["weights"])

    def load(self, weights: Tensor) -> None:
        """Let the network compute with `weights`."""
        with torch.no_grad():
            for part, parameter in zip(self._parts(weights), self._parameters, strict=True):
                parameter.copy_(part)

    def restart(self, weights: Tensor) -> None:
        """Go on from `weights`, forgetting the way there."""
        for name, tensor in self.state.items():
            tensor.copy_(weights) if name in ("weights", "average") else tensor.zero_()
        self.load(weights)

    def _parts(self, vector: Tensor) -> list[Tensor]:
        parts = vector.split_with_sizes([parameter.numel() for parameter in self._parameters])
        return [part.view_as(like) for part, like in zip(parts, self._parameters, strict=True)]
