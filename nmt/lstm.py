"""The attentional LSTM of Luong et al. (2015), as Zhou et al. (2019) used it."""

import torch
from torch import Tensor, nn

from nmt.attention import attend, barrier
from nmt.batches import Padded
from nmt.linear import Linear, linear
from nmt.network import Memory, Network, State
from nmt.presets import Recipe


class Lstm(Network):
    def __init__(self, recipe: Recipe, source_size: int, target_size: int) -> None:
        width, hidden = recipe.embedding_size, recipe.hidden_size
        super().__init__(recipe, source_size, target_size, width)
        self.feed_context, self.shortcuts = recipe.feed_context, recipe.shortcuts
        self.scale = width**0.5 if recipe.shortcuts else 1.0
        inputs = [width] + [hidden] * (recipe.layers - 1)
        self.rightward = nn.ModuleList(_layer(size, hidden // 2) for size in inputs)
        self.leftward = nn.ModuleList(_layer(size, hidden // 2) for size in inputs)
        self.bridge = Linear(hidden, hidden)
        inputs[0] += width * recipe.feed_context
        self.decoder = nn.ModuleList(_layer(size, hidden) for size in inputs)
        self.values = (
            nn.Identity() if recipe.shortcuts and hidden == width else Linear(hidden, width)
        )
        self.readout = Linear(hidden, width, bias=False)
        self.squash = nn.LayerNorm(width) if recipe.shortcuts else nn.Tanh()

    def encode(self, source: Padded) -> tuple[Memory, State]:
        embedded = self.dropout(self.embed(source.numbers, self.source_embeddings) * self.scale)
        count, longest = source.real.shape
        # Mirroring each sentence within its own length keeps the padding last in both directions,
        # where it does no harm. Packed sequences would do that too, but lose the fused kernel.
        places = torch.arange(longest, device=embedded.device)
        starts = torch.arange(count, device=embedded.device)[:, None] * longest
        mirror = starts + (source.real.sum(1, keepdim=True) - 1 - places) % longest
        states = embedded
        for rightward, leftward in zip(self.rightward, self.leftward, strict=True):
            ahead = rightward(states)[0]
            back = _pick(leftward(_pick(states, mirror))[0], mirror)
            states = self.dropout(torch.cat([ahead, back], -1))
        cell = self.bridge(torch.cat([_pick(ahead, mirror[:, 0]), back[:, 0]], -1))
        # The readout is linear, so the context's share of it is applied here, once for each word.
        values = self.values(states) + embedded if self.shortcuts else self.values(states)
        memory = states, values, barrier(source.real[:, None], states.dtype)
        context = values.new_zeros(count, values.shape[-1] * self.feed_context)
        return memory, (context, *(cell.tanh(), cell) * len(self.decoder))

    def decode(self, previous: Tensor, memory: Memory, state: State) -> tuple[Tensor, Tensor]:
        states = self.dropout(self.embed(previous, self.target_embeddings) * self.scale)
        if self.feed_context:
            steps = []
            for embedded in states.unbind(1):
                output, attention, state = self._advance(embedded, memory, state)
                steps.append((output, attention))
            outputs, attentions = zip(*steps, strict=True)
            return torch.cat(outputs, 1), torch.cat(attentions, 1)
        for layer, hidden, cell in zip(self.decoder, state[1::2], state[2::2], strict=True):
            states = layer(states, (hidden[None], cell[None]))[0]
        return self._read(states.contiguous(), memory)

    def step(self, previous: Tensor, memory: Memory, state: State) -> tuple[Tensor, State]:
        embedded = self.embed(previous.flatten(), self.target_embeddings) * self.scale
        output, _, state = self._advance(embedded, memory, state)
        return output, state

    def _advance(
        self, inputs: Tensor, memory: Memory, state: State
    ) -> tuple[Tensor, Tensor, State]:
        context, carried = state[0], []
        if self.feed_context:
            inputs = torch.cat([inputs, context], -1)
        for layer, hidden, cell in zip(self.decoder, state[1::2], state[2::2], strict=True):
            inputs, cell = _cell(layer, inputs, hidden, cell)
            carried += [inputs, cell]
        output, attention = self._read(inputs.unflatten(0, (len(memory[0]), -1)), memory)
        return output, attention, (output.flatten(0, 1) if self.feed_context else context, *carried)

    def _read(self, states: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        context, attention = attend(states, *memory)
        return self.dropout(self.squash(self.readout(states) + context)), attention


def _layer(inputs: int, hidden: int) -> nn.LSTM:
    return nn.LSTM(inputs, hidden, batch_first=True)


def _cell(layer: nn.Module, inputs: Tensor, hidden: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
    """One step of `layer`, whose own kernel would rearrange the weights at every call."""
    from_input, from_hidden, input_bias, hidden_bias = layer.parameters()
    gates = linear(inputs, from_input, input_bias) + linear(hidden, from_hidden, hidden_bias)
    enter, forget, candidate, leave = gates.chunk(4, -1)
    cell = torch.addcmul(forget.sigmoid() * cell, enter.sigmoid(), candidate.tanh())
    return leave.sigmoid() * cell.tanh(), cell


def _pick(states: Tensor, places: Tensor) -> Tensor:
    """The states at `places`, which count through all sentences."""
    return states.flatten(0, 1).index_select(0, places.flatten()).unflatten(0, places.shape)
