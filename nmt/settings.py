"""What a user may say about a model and its training. Importing this does not load PyTorch."""

from dataclasses import dataclass
from typing import Literal, get_args

from corpus.errors import InputError, suggest

Preset = Literal["default", "paper", "quick"]
Architecture = Literal["lstm", "transformer"]
DeviceName = Literal["auto", "cpu", "cuda", "mps"]
Precision = Literal["auto", "fp32", "bf16"]

MAX_BEAM = 50
MAX_WORDS = 1_000
"""The longest sentence: attention costs the square of its length."""

_CHOICES = {
    "preset": Preset,
    "architecture": Architecture,
    "device": DeviceName,
    "precision": Precision,
}
_RANGES = {
    "vocabulary_size": (10, 200_000),
    "embedding_size": (8, 2_048),
    "hidden_size": (8, 2_048),
    "layers": (1, 12),
    "dropout": (0, 0.9),
    "label_smoothing": (0, 0.9),
    "learning_rate": (1e-6, 1),
    "batch_tokens": (1, 1_000_000),
    "epochs": (1, 10_000),
    "patience": (1, 10_000),
    "max_length": (1, MAX_WORDS),
    "beam": (1, MAX_BEAM),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A preset and the departures from it. What is None, the preset chooses."""

    preset: Preset = "default"
    pretrained: str | None = None
    """A model on Hugging Face, or its folder, to fine-tune in place of a new network."""
    architecture: Architecture = "lstm"
    subwords: bool | None = None
    vocabulary_size: int | None = None
    embedding_size: int | None = None
    hidden_size: int | None = None
    layers: int | None = None
    feed_context: bool | None = None
    dropout: float | None = None
    label_smoothing: float | None = None
    learning_rate: float | None = None
    batch_tokens: int | None = None
    epochs: int | None = None
    patience: int | None = None
    max_length: int | None = None
    beam: int | None = None
    shortlist: bool | None = None
    device: DeviceName = "auto"
    precision: Precision = "auto"

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in get_args(choices):
                raise InputError(f"'{value}' is no {name}. {suggest(value, get_args(choices))}")
        for name, (low, high) in _RANGES.items():
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                raise InputError(f"{name} is {value}. Set it between {low:,} and {high:,}.")
        if self.pretrained is not None and not self.pretrained.strip():
            raise InputError("pretrained is empty. Name a model or a folder, or leave it out.")
        if self.hidden_size is not None and self.hidden_size % 8:
            raise InputError(
                f"hidden_size is {self.hidden_size}, which directions and attention heads cannot "
                "share out evenly. Set it to a multiple of 8."
            )
        if self.architecture == "transformer" and self.feed_context:
            raise InputError("Only an LSTM can feed its context back. Leave feed_context out.")
        if self.architecture == "transformer" and self.embedding_size is not None:
            raise InputError("A Transformer has one width throughout. Set only hidden_size.")
