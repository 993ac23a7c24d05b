"""Beam search over many sentences at once."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from nmt.neural.batches import Padded
from nmt.neural.network import Network
from nmt.neural.products import Multiplier, exact
from nmt.neural.shortlist import Shortlist
from nmt.neural.vocabulary import END

REPEAT = 0.4
"""What a word's chance is multiplied by, for each time that it has followed the last word before.

Models of little data go round in circles on long sentences.
"""
BREVITY = 0.5
"""What an empty translation would lose against one of the expected length (Huang et al. 2017).

Models of little data stop a tenth too early. Beyond that length nothing is gained.
"""
_BLOCK = 64
_GRACE = 2
"""A full stop and END cost next to nothing, so they still lift an open hypothesis's mean."""


class Hypothesis(NamedTuple):
    numbers: list[int]
    score: float
    """The mean log-probability of its tokens, END included, less any penalties."""


class BeamSearch:
    """Each step keeps the `beam` likeliest continuations, and sets aside those that end.

    A sentence leaves the batch once no open hypothesis could beat the `keep` best ended ones,
    given two free tokens.
    """

    @torch.inference_mode()
    def __init__(
        self,
        network: Network,
        beam: int,
        shortlist: Shortlist | None = None,
        repeat: float = 1,
        multiplier: Multiplier = exact,
    ) -> None:
        self._repeat = repeat
        self._network, self._beam, self._shortlist = network, beam, shortlist
        self._multiplier, self._step = multiplier, network.stepper(multiplier)

    @torch.inference_mode()
    def __call__(
        self,
        source: Padded,
        limits: Tensor,
        keep: int = 1,
        length_ratio: float = 0,
        *,
        hasty: bool = False,
    ) -> list[list[Hypothesis]]:
        """Up to `keep` translations of each sentence, the best first, of 1 to `limits` tokens.

        A `hasty` search ends once it has the best, which is then the same for any `keep`.
        """
        device, count = limits.device, len(limits)
        memory, state = self._network.encode(source)
        choices, weight, biases = self._vocabulary(source)
        logits = self._multiplier(weight)
        found: list[list[Hypothesis]] = [[] for _ in range(count)]
        sentences = torch.arange(count, device=device)
        best = torch.full((count, keep), -torch.inf, device=device)
        scores = torch.zeros(count, 1, device=device)
        words = torch.full((count, 1), END, device=device)
        history = words[:, :, None][:, :, :0]  # as places among the choices
        expected = source.real.sum(1, keepdim=True) * length_ratio + 1

        def ranked_by(scores: Tensor, length: int) -> Tensor:
            return scores / length - BREVITY * (1 - length / expected[sentences]).clamp(min=0)

        while len(sentences):
            length = history.shape[2] + 1
            outputs, state = self._step(words, memory, state)
            chances = logits(outputs, biases)
            torch.softmax(chances, -1, out=chances)
            if length == 1:
                chances[:, :, END] = 0
            elif self._repeat != 1:
                _discourage_repeats(chances, history, self._repeat)
            first_rows = torch.arange(0, scores.numel(), scores.shape[1], device=device)[:, None]
            scores, parents, places = _likeliest(chances, scores, self._beam)
            rows, words = first_rows + parents, choices[places]
            history = torch.cat([history.flatten(0, 1)[rows], places[:, :, None]], 2)

            ending = (words == END) | (limits[:, None] <= length)
            if not ending.any():
                state = _select(state, rows.flatten())
                continue
            ended = ranked_by(scores, length).masked_fill(~ending, -torch.inf)
            better = (ended > best[:, -1:]).nonzero(as_tuple=True)
            winners = sentences[better[0]], choices[history[better]], ended[better]
            for sentence, numbers, score in zip(*(part.tolist() for part in winners), strict=True):
                found[sentence].append(Hypothesis([n for n in numbers if n != END], score))
            best = torch.cat([best, ended], 1).topk(keep).values
            scores = scores.masked_fill(ending, -torch.inf)

            to_beat = best[:, 0 if hasty else -1]
            going = (ranked_by(scores, length + _GRACE).amax(1) > to_beat).nonzero()[:, 0]
            if len(going) < len(sentences):
                memory, biases = _select(memory, going), biases.index_select(0, going)
                sentences, best, limits, scores, words, history, rows = _select(
                    (sentences, best, limits, scores, words, history, rows), going
                )
            state = _select(state, rows.flatten())
        ranked = (sorted(own, key=lambda each: -each.score)[:keep] for own in found)
        return [own or [Hypothesis([], -torch.inf)] for own in ranked]

    def _vocabulary(self, source: Padded) -> tuple[Tensor, Tensor, Tensor]:
        """The words that some sentence may use, their weights, and each sentence's biases.

        Other sentences' words are barred to a sentence, so its translation does not depend on
        them. So are those that only fill the list up to whole blocks.
        """
        weight, bias = self._network.target_embeddings, self._network.output_bias
        if self._shortlist is None:
            allowed = source.real.new_ones(len(source.real), len(bias))
        else:
            allowed = self._shortlist.allowed(source, len(bias))
        choices = allowed.any(0).nonzero()[:, 0]
        filling = 0, -len(choices) % (2 * _BLOCK)
        allowed = nn.functional.pad(allowed.index_select(1, choices), filling)
        choices = nn.functional.pad(choices, filling)
        biases = torch.where(allowed[:, None], bias[choices], -torch.inf)
        return choices, weight.index_select(0, choices), biases


def _select(tensors: tuple[Tensor, ...], rows: Tensor) -> tuple[Tensor, ...]:
    return tuple(tensor.index_select(0, rows) for tensor in tensors)


def _discourage_repeats(chances: Tensor, history: Tensor, factor: float) -> None:
    history = history.flatten(0, 1)
    rows, earlier = (history[:, :-1] == history[:, -1:]).nonzero(as_tuple=True)
    if len(rows):
        repeats = rows * chances.shape[2] + history[rows, earlier + 1]
        cells, times = torch.unique(repeats, return_counts=True)
        chances.view(-1)[cells] *= (factor**times).to(chances.dtype)


def _likeliest(chances: Tensor, scores: Tensor, beam: int) -> tuple[Tensor, Tensor, Tensor]:
    """The scores, parents and words of each sentence's best continuations.

    They lie in the `beam` blocks with the highest maxima, and a maximum is far cheaper than a sort.
    """
    count, width, vocabulary = chances.shape
    per_parent = vocabulary // _BLOCK
    # Positive floats rank as their bits do, and integers are compared five times as fast.
    bits = chances.view(torch.int16 if chances.itemsize == 2 else torch.int32)
    maxima = bits.view(count, width, per_parent, _BLOCK).amax(3).view(chances.dtype)
    # Ranking by products spares a logarithm for each candidate.
    odds = scores.softmax(1)
    bounds = (maxima * odds[:, :, None]).flatten(1)
    blocks = bounds.topk(min(beam, bounds.shape[1]), sorted=False).indices
    rows = blocks + torch.arange(count, device=blocks.device)[:, None] * bounds.shape[1]
    inside = nn.functional.embedding(rows, chances.view(-1, _BLOCK)).float()
    candidates = inside * odds.gather(1, blocks // per_parent)[:, :, None]
    places = candidates.flatten(1).topk(beam, sorted=False).indices
    chosen = blocks.gather(1, places // _BLOCK)
    parents, words = chosen // per_parent, chosen % per_parent * _BLOCK + places % _BLOCK
    return scores.gather(1, parents) + inside.flatten(1).gather(1, places).log(), parents, words
