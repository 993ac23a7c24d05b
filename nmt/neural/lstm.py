"""The attentional LSTM of Luong et al. (2015), as Zhou et al. (2019) used it."""

import torch
from torch import Tensor, nn

from nmt.neural.attention import attend, barrier
from nmt.neural.batches import Padded
from nmt.neural.linear import LateWeightGradient, Linear, linear
from nmt.neural.network import DecoderState, Memory, Network, Stepper
from nmt.neural.presets import Hyperparameters
from nmt.neural.products import Multiplier


class Lstm(Network):
    def __init__(self, hyper: Hyperparameters, source_size: int, target_size: int) -> None:
        width, hidden = hyper.embedding_size, hyper.hidden_size
        super().__init__(hyper, source_size, target_size, width)
        self.feed_context, self.shortcuts = hyper.feed_context, hyper.shortcuts
        self.scale = width**0.5 if hyper.shortcuts else 1.0
        inputs = [width] + [hidden] * (hyper.layers - 1)
        self.rightward = nn.ModuleList(_layer(size, hidden // 2) for size in inputs)
        self.leftward = nn.ModuleList(_layer(size, hidden // 2) for size in inputs)
        self.bridge = Linear(hidden, hidden)
        if hyper.feed_context:
            self.feeding = Linear(width, 4 * hidden).weight
        self.decoder = nn.ModuleList(_layer(size, hidden) for size in inputs)
        self.values = (
            nn.Identity() if hyper.shortcuts and hidden == width else Linear(hidden, width)
        )
        self.readout = Linear(hidden, width, bias=False)
        self.squash = nn.LayerNorm(width) if hyper.shortcuts else nn.Tanh()

    def encode(self, source: Padded) -> tuple[Memory, DecoderState]:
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
        # In bf16, each of the many small shapes in attention would need a kernel of its own.
        exact = torch.promote_types(states.dtype, torch.float32)
        memory = states.to(exact), values.to(exact), barrier(source.real[:, None], exact)
        context = values.new_zeros(count, values.shape[-1] * self.feed_context)
        return memory, (context, *(cell.tanh(), cell) * len(self.decoder))

    def decode(
        self, previous: Tensor, memory: Memory, state: DecoderState
    ) -> tuple[Tensor, Tensor]:
        states = self.dropout(self.embed(previous, self.target_embeddings) * self.scale)
        if self.feed_context:
            return self._decode_stepwise(self._word_gates(states), memory, state)
        for layer, hidden, cell in zip(self.decoder, state[1::2], state[2::2], strict=True):
            states = layer(states, (hidden[None], cell[None]))[0]
        return self._read(states.contiguous(), memory)

    def stepper(self, multiplier: Multiplier) -> Stepper:
        word_gates = self._word_gates(self.target_embeddings * self.scale)
        recur = multiplier(self._recurrent_weight())

        def step(words: Tensor, memory: Memory, state: DecoderState) -> tuple[Tensor, DecoderState]:
            from_words = word_gates.index_select(0, words.flatten())
            gates = recur(self._recurrent_inputs(state), from_words)
            output, _, state = self._advance(gates, memory, state)
            return output, state

        return step

    def _decode_stepwise(
        self, gates: Tensor, memory: Memory, state: DecoderState
    ) -> tuple[Tensor, Tensor]:
        weight, inputs, steps = self._recurrent_weight(), list[Tensor](), []
        gates = LateWeightGradient.apply(gates, weight, inputs)  # type: ignore[no-untyped-call]
        for from_word in gates.unbind(1):
            recurrent = self._recurrent_inputs(state)
            inputs.append(recurrent.detach())
            from_state = linear(recurrent, weight.detach())
            output, attention, state = self._advance(from_word + from_state, memory, state)
            steps.append((output, attention))
        outputs, attentions = zip(*steps, strict=True)
        return torch.cat(outputs, 1), torch.cat(attentions, 1)

    def _recurrent_inputs(self, state: DecoderState) -> Tensor:
        return torch.cat(state[:2], -1) if self.feed_context else state[1]

    def _recurrent_weight(self) -> Tensor:
        _, from_hidden, _, _ = self.decoder[0].parameters()
        return torch.cat([self.feeding, from_hidden], -1) if self.feed_context else from_hidden

    def _word_gates(self, embedded: Tensor) -> Tensor:
        """What words add to the first layer's gates."""
        from_input, _, input_bias, hidden_bias = self.decoder[0].parameters()
        return linear(embedded, from_input, input_bias + hidden_bias)

    def _advance(
        self, gates: Tensor, memory: Memory, state: DecoderState
    ) -> tuple[Tensor, Tensor, DecoderState]:
        """One step from the first layer's gates. PyTorch's kernel is slow on single steps."""
        context, carried = state[0], [*_cell(gates, state[2])]
        for layer, hidden, cell in zip([*self.decoder][1:], state[3::2], state[4::2], strict=True):
            from_input, from_hidden, input_bias, hidden_bias = layer.parameters()
            gates = linear(carried[-2], from_input, input_bias)
            carried += _cell(gates + linear(hidden, from_hidden, hidden_bias), cell)
        by_sentence = carried[-2].view(len(memory[0]), -1, state[1].shape[1])
        output, attention = self._read(by_sentence, memory)
        return output, attention, (output.flatten(0, 1) if self.feed_context else context, *carried)

    def _read(self, states: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        context, attention = attend(states, *memory)
        return self.dropout(self.squash(self.readout(states) + context)), attention


def _layer(inputs: int, hidden: int) -> nn.LSTM:
    return nn.LSTM(inputs, hidden, batch_first=True)


def _cell(gates: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
    enter, forget, candidate, leave = gates.chunk(4, -1)
    cell = torch.addcmul(forget.sigmoid() * cell, enter.sigmoid(), candidate.tanh())
    return leave.sigmoid() * cell.tanh(), cell


def _pick(states: Tensor, places: Tensor) -> Tensor:
    """The states at `places`, which count through all sentences."""
    return states.flatten(0, 1).index_select(0, places.flatten()).view(*places.shape, -1)
