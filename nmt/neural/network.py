"""What training and search need of an encoder-decoder, whatever is inside it."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import torch
from torch import Tensor, nn

from nmt.neural.batches import Padded
from nmt.neural.dropout import Dropout
from nmt.neural.presets import Hyperparameters
from nmt.neural.products import Multiplier
from nmt.neural.vocabulary import END

Memory = tuple[Tensor, ...]
"""The encoded source. Each tensor has a row for each sentence."""
DecoderState = tuple[Tensor, ...]
"""What the decoder has read. Each tensor has a row for each hypothesis."""
Stepper = Callable[[Tensor, Memory, DecoderState], tuple[Tensor, DecoderState]]
"""From the last word of each sentence's hypotheses to the softmax's inputs and the next state."""


class Network(nn.Module, ABC):
    """Its parameters begin with these three. The target embeddings also weight the softmax."""

    def __init__(
        self, hyper: Hyperparameters, source_size: int, target_size: int, width: int
    ) -> None:
        super().__init__()
        self.source_embeddings = nn.Parameter(torch.randn(source_size, width) * width**-0.5)
        self.target_embeddings = nn.Parameter(torch.randn(target_size, width) * width**-0.5)
        self.output_bias = nn.Parameter(torch.zeros(target_size))
        self.dropout = Dropout(hyper.dropout)
        self.word_dropout = Dropout(hyper.word_dropout)

    @abstractmethod
    def encode(self, source: Padded) -> tuple[Memory, DecoderState]:
        """The memory, and the decoder's first state."""

    @abstractmethod
    def decode(
        self, previous: Tensor, memory: Memory, state: DecoderState
    ) -> tuple[Tensor, Tensor]:
        """Given all previous words at once: the softmax's inputs, and the attention."""

    @abstractmethod
    def stepper(self, multiplier: Multiplier) -> Stepper:
        """For a search, during which the weights stay as they are."""

    def forward(self, source: Padded, target: Padded) -> tuple[Tensor, Tensor]:
        previous = nn.functional.pad(target.numbers[:, :-1], (1, 0), value=END)
        return self.decode(previous, *self.encode(source))

    def embed(self, numbers: Tensor, embeddings: Tensor) -> Tensor:
        embedded = nn.functional.embedding(numbers, embeddings, sparse=True)
        if self.training and self.word_dropout.rate:
            return embedded * self.word_dropout.mask(embedded[..., :1]).sign()
        return embedded
