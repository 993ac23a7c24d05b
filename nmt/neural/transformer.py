"""A small Transformer (Vaswani et al. 2017), with normalisation before each sublayer."""

import torch
from torch import Tensor, nn

from nmt.neural.attention import attend, barrier
from nmt.neural.batches import Padded
from nmt.neural.dropout import Dropout
from nmt.neural.linear import Linear
from nmt.neural.network import DecoderState, Memory, Network, Stepper
from nmt.neural.presets import Hyperparameters
from nmt.neural.products import Multiplier

HEADS = 4


class MultiHeadAttention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.queries = Linear(width, width)
        self.keys_and_values = Linear(width, 2 * width)
        self.output = Linear(width, width)

    def remember(self, states: Tensor) -> Tensor:
        """Keys and values, as (sentence, 2 x head, word, feature)."""
        return _heads(self.keys_and_values(states), 2 * HEADS)

    def forward(self, states: Tensor, remembered: Tensor, barred: Tensor) -> tuple[Tensor, Tensor]:
        keys, values = remembered.chunk(2, 1)
        queries = _heads(self.queries(states), HEADS) * keys.shape[-1] ** -0.5
        context, weights = attend(queries, keys, values, barred)
        return self.output(context.transpose(1, 2).flatten(2)), weights


class TransformerLayer(nn.Module):
    """A layer of the encoder, or with `source_attention` one of the decoder."""

    def __init__(self, width: int, dropout: Dropout, *, decoder: bool) -> None:
        super().__init__()
        self.dropout = dropout
        self.norm = nn.LayerNorm(width)
        self.self_attention = MultiHeadAttention(width)
        if decoder:
            self.source_norm = nn.LayerNorm(width)
            self.source_attention = MultiHeadAttention(width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), Linear(width, 2 * width), nn.ReLU(), Linear(2 * width, width)
        )

    def look_around(
        self, states: Tensor, barred: Tensor, past: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        normal = self.norm(states)
        seen = self.self_attention.remember(normal)
        if past is not None:
            seen = torch.cat([past, seen], 2)
        return states + self.dropout(self.self_attention(normal, seen, barred)[0]), seen

    def look_at_source(
        self, states: Tensor, source: Tensor, barred: Tensor
    ) -> tuple[Tensor, Tensor]:
        # The hypotheses of one sentence put their queries to one copy of it.
        queries = self.source_norm(states).view(len(source), -1, states.shape[-1])
        context, weights = self.source_attention(queries, source, barred)
        return states + self.dropout(context.view_as(states)), weights

    def transform(self, states: Tensor) -> Tensor:
        change: Tensor = self.dropout(self.feed_forward(states))
        return states + change


class Transformer(Network):
    def __init__(self, hyper: Hyperparameters, source_size: int, target_size: int) -> None:
        width, depth = hyper.hidden_size, range(hyper.layers)
        super().__init__(hyper, source_size, target_size, width)
        # The previous word is still in the output: large tied embeddings would make it repeat.
        self.target_embeddings.data *= 0.3
        self.encoder = [TransformerLayer(width, self.dropout, decoder=False) for _ in depth]
        self.decoder = [TransformerLayer(width, self.dropout, decoder=True) for _ in depth]
        self.layers = nn.ModuleList(self.encoder + self.decoder)
        self.encoder_norm = nn.LayerNorm(width)
        self.decoder_norm = nn.LayerNorm(width)

    def encode(self, source: Padded) -> tuple[Memory, DecoderState]:
        embedded = self.embed(source.numbers, self.source_embeddings)
        states = self._place(embedded, 0)
        barred = barrier(source.real[:, None, None], states.dtype)
        for layer in self.encoder:
            states = layer.transform(layer.look_around(states, barred)[0])
        states = self.encoder_norm(states)
        sources = [layer.source_attention.remember(states) for layer in self.decoder]
        shortcut = self.dropout(embedded) * embedded.shape[-1] ** 0.5
        return (barred, shortcut, *sources), tuple(source[:, :, :0] for source in sources)

    def decode(
        self, previous: Tensor, memory: Memory, state: DecoderState
    ) -> tuple[Tensor, Tensor]:
        embedded = self.embed(previous, self.target_embeddings)
        outputs, attention, _ = self._advance(embedded, memory, state)
        return outputs, attention

    def stepper(self, multiplier: Multiplier) -> Stepper:
        def step(words: Tensor, memory: Memory, state: DecoderState) -> tuple[Tensor, DecoderState]:
            inputs = self.target_embeddings[words.view(-1, 1)]
            outputs, _, state = self._advance(inputs, memory, state)
            return outputs.view(*words.shape, -1), state

        return step

    def _advance(
        self, embedded: Tensor, memory: Memory, state: DecoderState
    ) -> tuple[Tensor, Tensor, DecoderState]:
        done, new = state[0].shape[2], embedded.shape[1]
        states = self._place(embedded, done)
        future = barrier(states.new_ones(new, done + new).tril(done).bool(), states.dtype)
        carried = []
        for layer, source, past in zip(self.decoder, memory[2:], state, strict=True):
            states, seen = layer.look_around(states, future, past)
            states, attention = layer.look_at_source(states, source, memory[0])
            states = layer.transform(states)
            carried.append(seen)
        # As in the LSTM, the words attended to reach the softmax directly: little data needs that.
        attention = attention.mean(1)
        states = states + (attention @ memory[1]).view_as(states)
        return self.decoder_norm(states), attention, tuple(carried)

    def _place(self, embedded: Tensor, start: int) -> Tensor:
        """Embeddings plus sinusoids that tell their positions."""
        (_, length, width), device = embedded.shape, embedded.device
        positions = torch.arange(start, start + length, device=device)
        angles = positions[:, None] * 1e-4 ** (torch.arange(0, width, 2, device=device) / width)
        waves = torch.cat([angles.sin(), angles.cos()], -1).to(embedded.dtype)
        placed: Tensor = self.dropout(embedded * width**0.5 + waves)
        return placed


def _heads(states: Tensor, count: int) -> Tensor:
    return states.view(*states.shape[:2], count, -1).transpose(1, 2)
