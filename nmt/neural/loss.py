"""Cross-entropy and its gradient in one pass, on real tokens and a sample of the vocabulary."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from corpus.ngrams import Floats
from nmt.neural.batches import Indices, NumberedPairs, Padded
from nmt.neural.linear import linear
from nmt.neural.network import Network
from nmt.neural.threads import ParallelMap

_TOKENS_SCORED = 1_000
_ROWS_AT_A_TIME = 32
"""Each new shape needs a new kernel."""


class SampledWords(NamedTuple):
    """The words over which a batch's softmax runs."""

    words: Tensor
    """In rising order."""
    boosts: Tensor
    """The logarithm of how many words each stands for."""


def draw_candidates(
    wanted: Tensor, appeal: NDArray[np.float64], size: int, random: np.random.Generator
) -> SampledWords | None:
    """The `wanted` words and at least as many others, `size` in all if that leaves room.

    This is priority sampling (Duffield et al. 2007), by which the boosted sum over the sample
    is on average the sum over all words. None if a sample would spare little.
    """
    priorities = appeal / (1 - random.random(len(appeal)))
    priorities[wanted.cpu().numpy()] = np.inf
    while size < 2 * np.isinf(priorities).sum():
        size += size // 2
    if size > 0.75 * len(appeal):
        return None
    order = np.argpartition(-priorities, size)
    words, threshold = np.sort(order[:size]), priorities[order[size]]
    boosts = np.log(np.maximum(1, threshold / appeal[words])) * np.isfinite(priorities[words])
    parts = words, boosts.astype(np.float32)
    return SampledWords(*(torch.from_numpy(part).to(wanted.device) for part in parts))


def gradients(
    network: Network,
    source: Padded,
    target: Padded,
    *,
    smoothing: float,
    candidates: SampledWords | None = None,
) -> tuple[float, list[Tensor]]:
    """The summed loss without smoothing, and for each parameter the gradient of that with it.

    The gradient at the logits is the softmax less the wanted distribution. So one table of
    tokens x words, changed in place, does what takes autograd five.
    """
    outputs, wanted = _real_outputs(network, source, target)
    weight, bias = network.target_embeddings.detach(), network.output_bias.detach()
    if candidates is not None:
        wanted = torch.searchsorted(candidates.words, wanted)
        weight = weight.index_select(0, candidates.words)
        bias = bias[candidates.words] + candidates.boosts.to(bias.dtype)
    outputs = nn.functional.pad(outputs, (0, 0, 0, -len(wanted) % _ROWS_AT_A_TIME))
    with torch.no_grad():
        whole = linear(outputs, weight, bias)
        table, filling = whole.tensor_split([len(wanted)])
        filling.zero_()
        torch.softmax(table, -1, out=table)
        right = table.gather(1, wanted).float()
        table.scatter_(1, wanted, (right - (1 - smoothing)).to(table.dtype))
        if smoothing:
            shares = torch.ones_like(bias) if candidates is None else candidates.boosts.exp()
            table -= (shares * (smoothing / shares.float().sum())).to(table.dtype)
        to_outputs, to_weight = linear(whole, weight.T), linear(whole.T, outputs.T)
        to_bias = table.sum(0)
    words = torch.arange(len(bias), device=bias.device) if candidates is None else candidates.words
    to_source, to_target, _, *to_layers = torch.autograd.grad(
        outputs, [*network.parameters()], to_outputs, allow_unused=True
    )
    # Joining rows is much cheaper than autograd's sum of sparse tensors.
    to_target = torch.sparse_coo_tensor(
        torch.cat([to_target._indices(), words[None]], 1),
        torch.cat([to_target._values(), to_weight]),
        to_target.shape,
        check_invariants=False,
    )
    to_bias = torch.zeros_like(network.output_bias).index_copy_(0, words, to_bias)
    return -right.clamp(min=1e-30).log().sum().item(), [to_source, to_target, to_bias, *to_layers]


def log_probabilities(network: Network, bitext: NumberedPairs, share: ParallelMap) -> Floats:
    """Of each pair's target, given its source."""
    lengths, device = bitext.targets.lengths(), network.output_bias.device

    def measure(rows: Indices) -> Floats:
        losses = token_losses(network, *bitext.padded(rows, device)).cpu().double().numpy()
        return -np.add.reduceat(losses, lengths[rows].cumsum() - lengths[rows])

    batches, found = (
        bitext.batches(_TOKENS_SCORED, np.random.default_rng(0)),
        np.zeros(len(lengths)),
    )
    for rows, own in zip(batches, share(measure, batches), strict=True):
        found[rows] = own
    return found


def token_losses(network: Network, source: Padded, target: Padded) -> Tensor:
    """The negative log-likelihood of each real token of `target`, row after row."""
    with torch.inference_mode():
        outputs, wanted = _real_outputs(network, source, target)
        table = linear(outputs, network.target_embeddings, network.output_bias)
        return -table.log_softmax(-1).gather(1, wanted)[:, 0].float()


def _real_outputs(network: Network, source: Padded, target: Padded) -> tuple[Tensor, Tensor]:
    real = target.real.flatten().nonzero()[:, 0]
    outputs = network(source, target)[0].flatten(0, 1)
    return outputs.index_select(0, real), target.numbers.flatten()[real, None]
