"""Cross-entropy and its gradient in one pass, on real tokens only."""

import torch
from torch import Tensor

from nmt.batches import Padded
from nmt.linear import linear
from nmt.network import Network

_LOGITS_AT_ONCE = 1 << 22


def backpropagate(
    network: Network, source: Padded, target: Padded, *, smoothing: float, scale: float
) -> Tensor:
    """Add the gradient of `scale` x the smoothed loss to the network's. Returns the plain loss.

    The gradient at the logits is the softmax less the wanted distribution. So one table of
    tokens x vocabulary, changed in place, does what takes autograd five.
    """
    outputs, words = _real_outputs(network, source, target)
    weight, bias = network.target_embeddings, network.output_bias
    with torch.no_grad():
        loss = torch.zeros((), device=words.device)
        to_outputs, to_weight, to_bias = [], torch.zeros_like(weight.T), torch.zeros_like(bias)
        for rows, wanted in _chunks(outputs, words, len(weight)):
            table = linear(rows, weight, bias)
            torch.softmax(table, -1, out=table)
            right = table.gather(1, wanted).float()
            loss -= right.clamp(min=1e-30).log().sum()
            table.scatter_(1, wanted, (right - (1 - smoothing)).to(table.dtype))
            if smoothing:
                table -= smoothing / len(weight)
            to_outputs.append(linear(table, weight.T))
            to_weight += linear(rows.T, table.T)
            to_bias += table.sum(0)
        gradients = [torch.cat(to_outputs) * scale, to_weight.T * scale, to_bias * scale]
    torch.autograd.backward([outputs, weight, bias], gradients)
    return loss


def measure_loss(network: Network, source: Padded, target: Padded) -> float:
    """The negative log-likelihood of `target`, summed over its tokens."""
    outputs, words = _real_outputs(network, source, target)
    weight, bias = network.target_embeddings, network.output_bias
    return -sum(
        linear(rows, weight, bias).log_softmax(-1).gather(1, wanted).float().sum().item()
        for rows, wanted in _chunks(outputs, words, len(weight))
    )


def _real_outputs(network: Network, source: Padded, target: Padded) -> tuple[Tensor, Tensor]:
    real = target.real.flatten().nonzero()[:, 0]
    outputs = network(source, target)[0].flatten(0, 1)
    return outputs.index_select(0, real), target.numbers.flatten()[real, None]


def _chunks(outputs: Tensor, words: Tensor, vocabulary: int) -> list[tuple[Tensor, Tensor]]:
    count = -(-len(words) * vocabulary // _LOGITS_AT_ONCE)
    return list(zip(outputs.chunk(count), words.chunk(count), strict=True))
