"""AdamW with mixed precision and a running average of the weights."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import torch
from torch import Tensor

from nmt.neural.network import Network
from nmt.neural.presets import Hyperparameters
from nmt.neural.threads import ParallelMap

_UPDATES_BETWEEN_AVERAGES = 4


class Optimiser:
    """The network computes in its own precision. The true weights are here, as one fp32 vector."""

    def __init__(self, network: Network, hyper: Hyperparameters, dtype: torch.dtype) -> None:
        self._recipe = hyper
        weights = torch.nn.utils.parameters_to_vector(network.parameters()).detach()
        self.state = {
            "weights": weights,
            "momentum": torch.zeros_like(weights),
            "variance": torch.zeros_like(weights),
            "steps": weights.new_zeros(()),
        }
        if hyper.average:
            self.state["average"] = weights.clone()
        self.result = self.state.get("average", weights)
        """The weights to validate and keep."""
        self._parameters = [parameter.detach() for parameter in network.to(dtype).parameters()]
        self._gradient = torch.zeros_like(weights)
        self._gradient_parts = self._parts(self._gradient)
        self._weight_parts = self._parts(weights)
        # Work for threads: each table of embeddings, then the layers in two parts.
        cuts = [0, 1, 2, len(self._parameters) * 2 // 3, len(self._parameters)]
        self._groups = [range(start, end) for start, end in pairwise(cuts)]
        offsets = [0, *accumulate(parameter.numel() for parameter in self._parameters)]
        self._stretches = [slice(offsets[start], offsets[end]) for start, end in pairwise(cuts)]

    def step(self, shards: Sequence[Sequence[Tensor]], rate: float, share: ParallelMap) -> None:
        """Follow the sum of the shards' gradients. One that is not finite changes nothing."""
        squares = share(lambda group: self._gather(group, shards), range(len(self._groups)))
        norm = math.sqrt(sum(squares))
        if not math.isfinite(norm):
            raise FloatingPointError
        self.state["steps"] += 1
        divisor = self._gradient.new_tensor(
            max(self._recipe.batch_tokens, norm / self._recipe.clip)
        )
        list(share(lambda group: self._descend(group, rate, divisor), range(len(self._groups))))

    def load(self, weights: Tensor) -> None:
        """Let the network compute with `weights`."""
        torch._foreach_copy_(self._parameters, self._parts(weights))

    def restart(self, weights: Tensor) -> None:
        """Go on from `weights`, forgetting the way there."""
        for name, tensor in self.state.items():
            tensor.copy_(weights) if name in ("weights", "average") else tensor.zero_()
        self.load(weights)

    def _gather(self, group: int, shards: Sequence[Sequence[Tensor]]) -> float:
        """Sum the group's gradients. Returns the square of their norm."""
        stretch = self._gradient[self._stretches[group]].zero_()
        for index in self._groups[group]:
            total = self._gradient_parts[index]
            for gradient in (shard[index] for shard in shards):
                if gradient.is_sparse:
                    total.index_add_(0, gradient._indices()[0], gradient._values().float())
                else:
                    total += gradient
        return stretch.dot(stretch).item()

    def _descend(self, group: int, rate: float, divisor: Tensor) -> None:
        stretch, steps = self._stretches[group], self.state["steps"]
        weights = self.state["weights"][stretch]
        # The kernel behind torch.optim.AdamW, whose class takes seconds to import its compiler.
        torch._fused_adamw_(
            [weights],
            [self._gradient[stretch]],
            [self.state["momentum"][stretch]],
            [self.state["variance"][stretch]],
            [],
            [steps],
            lr=rate,
            beta1=0.9,
            beta2=0.998,
            weight_decay=self._recipe.weight_decay,
            eps=1e-8,
            amsgrad=False,
            maximize=False,
            grad_scale=divisor,
        )
        for index in self._groups[group]:
            self._parameters[index].copy_(self._weight_parts[index])
        count = int(steps.item())
        if self._recipe.average and (count < 50 or count % _UPDATES_BETWEEN_AVERAGES == 0):
            # The average reaches back over about the last tenth of the updates.
            pull = min(1, 10 * _UPDATES_BETWEEN_AVERAGES / count)
            self.result[stretch].lerp_(weights, pull)

    def _parts(self, vector: Tensor) -> list[Tensor]:
        parts = vector.split_with_sizes([parameter.numel() for parameter in self._parameters])
        return [part.view_as(like) for part, like in zip(parts, self._parameters, strict=True)]
