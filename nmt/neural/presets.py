"""The presets: from settings and the amount of data to every figure that training needs."""

import math
from dataclasses import asdict, dataclass, fields, replace
from typing import Literal

from nmt.engine import Amount
from nmt.settings import Architecture, Settings


@dataclass(frozen=True, kw_only=True)
class Hyperparameters:
    architecture: Architecture = "lstm"
    subwords: bool = False
    vocabulary_size: int
    drop_rare_words: bool = True
    hide_rare_words: float = 0.15
    """The share of sentences whose words seen only once are shown as unknown, on both sides."""
    embedding_size: int
    hidden_size: int
    layers: int = 1
    feed_context: bool = False
    shortcuts: bool = True
    """Whether word embeddings bypass the LSTMs, with layer normalisation before the softmax."""
    dropout: float
    word_dropout: float = 0.1
    label_smoothing: float = 0.1
    candidates: int | None = 512
    """How many words the softmax runs over in training. None is all."""
    learning_rate: float
    schedule: Literal["linear", "halving"] = "linear"
    weight_decay: float = 0.05
    clip: float = 1.0
    average: bool = True
    batch_tokens: int
    epochs: int
    patience: int = 8
    max_length: int = 100
    join_pairs: bool = True
    """Whether short pairs are joined into long ones, if dev's are long."""
    beam: int = 5
    shortlist: bool = True


def choose_hyperparameters(settings: Settings, amount: Amount) -> Hyperparameters:
    hyper = {"default": _default, "paper": _paper, "quick": _quick}[settings.preset](amount)
    if settings.subwords:
        hyper = replace(hyper, vocabulary_size=_within(amount.tokens / 50, 1_000, 8_000))
    if settings.architecture == "transformer":
        rate, dropout = hyper.learning_rate * 0.75, hyper.dropout * 0.6
        hyper = replace(hyper, layers=2, feed_context=False, learning_rate=rate, dropout=dropout)
    given = asdict(settings)
    departures = {
        f.name: given[f.name] for f in fields(Hyperparameters) if given.get(f.name) is not None
    }
    return replace(hyper, **departures)


def _default(amount: Amount) -> Hyperparameters:
    """Less data gets a narrower network, more epochs, smaller batches and more dropout."""
    scale = amount.tokens / 500_000
    width = 32 * _within(5 * scale**0.2, 5, 8)
    return Hyperparameters(
        vocabulary_size=10_000 if scale < 8 else 20_000,
        embedding_size=width,
        hidden_size=width,
        dropout=_within(12 - 6 * math.log(scale), 10, 30) / 100,
        learning_rate=0.512 / width,
        batch_tokens=_within(1_400 * scale**0.4, 200, 4_000),
        epochs=_within(6.2 * scale**-0.5, 5, 60),
    )


def _quick(amount: Amount) -> Hyperparameters:
    """Narrower than the default, with half of its epochs."""
    default = _default(amount)
    return replace(
        default,
        vocabulary_size=8_000,
        embedding_size=96,
        hidden_size=96,
        dropout=default.dropout / 1.5,
        learning_rate=0.006,
        epochs=math.ceil(default.epochs / 2),
    )


def _paper(amount: Amount) -> Hyperparameters:
    """Zhou et al. (2019). A batch holds as many tokens as 64 sentences do on average."""
    return Hyperparameters(
        vocabulary_size=10_000,
        drop_rare_words=False,
        hide_rare_words=0,
        embedding_size=300,
        hidden_size=256,
        feed_context=True,
        shortcuts=False,
        dropout=0.2,
        word_dropout=0,
        label_smoothing=0,
        candidates=None,
        learning_rate=0.001,
        schedule="halving",
        weight_decay=0,
        clip=5 / (amount.tokens / amount.pairs),  # theirs is on a loss per sentence, ours per token
        average=False,
        batch_tokens=round(64 * amount.tokens / amount.pairs),
        epochs=100,
        join_pairs=False,
        shortlist=False,
    )


def _within(value: float, low: int, high: int) -> int:
    return min(max(round(value), low), high)
