"""Beam search over many sentences at once."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from nmt.batches import Padded
from nmt.linear import linear
from nmt.network import Network
from nmt.vocabulary import END

_BLOCK = 64
_GRACE = 2
"""A full stop and END cost next to nothing, so they still lift an open hypothesis's mean."""


class Hypothesis(NamedTuple):
    numbers: list[int]
    score: float
    """The mean log-probability of its tokens and its END."""


def beam_search(network: Network, source: Padded, limits: Tensor, beam: int) -> list[Hypothesis]:
    """The best translation of each sentence, of 1 to its `limits` tokens.

    Each step keeps the `beam` likeliest continuations, and sets aside those that end. A sentence
    leaves the batch once no open hypothesis could beat its best ended one, given two free tokens.
    """
    device, count = limits.device, len(limits)
    weight, bias = _whole_blocks(network.target_embeddings, network.output_bias)
    memory, state = network.encode(source)
    found = [Hypothesis([], -torch.inf)] * count
    sentences = torch.arange(count, device=device)
    best = torch.full((count,), -torch.inf, device=device)
    scores = torch.zeros(count, 1, device=device)
    history = torch.full((count, 1, 1), END, device=device)
    while len(sentences):
        length = history.shape[2]
        outputs, state = network.step(history[:, :, -1].contiguous(), memory, state)
        table = linear(outputs, weight, bias)
        torch.log_softmax(table, -1, out=table)
        if length == 1:
            table[:, :, END] = -torch.inf
        if (at_limit := limits < length).any():
            table[at_limit, :, END + 1 :] = -torch.inf
        width = scores.shape[1]
        scores, parents, words = _likeliest(table, scores, beam)
        rows = parents + torch.arange(len(sentences), device=device)[:, None] * width
        history = torch.cat([history.flatten(0, 1)[rows], words[:, :, None]], 2)

        ended, which = (scores / length).masked_fill(words != END, -torch.inf).max(1)
        better = (ended > best).nonzero()[:, 0]
        winners = history[better, which[better], 1:-1].tolist()
        for sentence, numbers, score in zip(
            sentences[better].tolist(), winners, ended[better].tolist(), strict=True
        ):
            found[sentence] = Hypothesis(numbers, score)
        best = torch.maximum(best, ended)
        scores = scores.masked_fill(words == END, -torch.inf)

        going = (scores.amax(1) / (length + _GRACE) > best).nonzero()[:, 0]
        if len(going) < len(sentences):
            sentences, best, limits, scores, history, rows, *kept = (
                part.index_select(0, going)
                for part in (sentences, best, limits, scores, history, rows, *memory)
            )
            memory = tuple(kept)
        state = tuple(part.index_select(0, rows.flatten()) for part in state)
    return found


def _whole_blocks(weight: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
    """The softmax's weights, filled up with impossible words to a multiple of the block."""
    pad, missing = nn.functional.pad, -len(bias) % _BLOCK
    return pad(weight, (0, 0, 0, missing)), pad(bias, (0, missing), value=-torch.inf)


def _likeliest(table: Tensor, scores: Tensor, beam: int) -> tuple[Tensor, Tensor, Tensor]:
    """The scores, parents and words of each sentence's best continuations.

    They lie in the `beam` blocks with the highest maxima, and a maximum is far cheaper than a sort.
    """
    count, _, vocabulary = table.shape
    per_parent = vocabulary // _BLOCK
    maxima = table.view(count, -1, per_parent, _BLOCK).amax(3) + scores[:, :, None]
    blocks = maxima.flatten(1).topk(min(beam, maxima[0].numel()), sorted=False).indices
    each = torch.arange(count, device=table.device)[:, None]
    parents = blocks // per_parent
    candidates = table.view(count, -1, _BLOCK)[each, blocks] + scores[each, parents, None]
    scores, places = candidates.flatten(1).topk(beam)
    chosen = places // _BLOCK
    words = blocks.gather(1, chosen) % per_parent * _BLOCK + places % _BLOCK
    return scores, parents.gather(1, chosen), words
