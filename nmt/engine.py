"""What the rest of Reorderlab asks of a translation engine, and of the models that it trains."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from corpus.conventions import Conventions
from corpus.errors import InputError
from corpus.links import Links
from corpus.ngrams import Floats, Pair, Sentences
from corpus.progress import Progress, silent
from nmt.settings import Settings
from nmt.stream import Examples

Lookup = Callable[[str], str | None]
"""Translates a word that the model does not know."""
Cuts = Mapping[str, Sequence[str]]
"""Words in their morphs, as they spell them."""
NO_CUTS: Cuts = MappingProxyType({})


class Translation(NamedTuple):
    tokens: list[str]
    score: float
    """A log-probability, or what the engine has in its place."""
    attention: list[list[float]] | None = None
    """For each of the tokens, its weights over the source words."""


@dataclass(frozen=True, kw_only=True)
class Search:
    """How to translate. What is None, the model chooses."""

    beam: int | None = None
    fast: bool = False
    """The text is so large that a slightly worse search pays."""
    reranked: bool = False
    """Something else will choose among the candidates, and weigh their lengths itself."""
    lookup: Lookup | None = None
    attention: bool = False
    threads: int | None = None
    progress: Progress = silent


class Model(Protocol):
    """An engine's models inherit from this, and need add only `candidates`."""

    def candidates(
        self, sentences: Sentences, count: int, search: Search
    ) -> list[list[Translation]]:
        """From 1 to `count` translations of each sentence, the best first."""

    def translate(self, sentences: Sentences, **search: Any) -> list[Translation]:
        """One translation for each sentence, in order. The options are those of `Search`."""
        return [best for best, *_ in self.candidates(sentences, 1, Search(**search))]

    def score(self, pairs: Sequence[Pair], threads: int | None = None) -> Floats:
        """The log-probability of each pair's second side, given its first. Reranking needs it."""
        raise InputError("This engine cannot score a given translation, so it cannot rerank.")

    def attention(self, source: Sequence[str], tokens: Sequence[str]) -> list[list[float]] | None:
        """That of `Translation`, for a translation that it need not have made itself."""
        return None

    def known_words(self) -> Collection[str]:
        """Of the source. Empty for a model of subwords, which can spell any word."""
        return ()

    def folds(self) -> Sequence["Model"]:
        """If it was tuned on dev: itself as tuned without each fold. See `nmt.tuning`."""
        return ()


@dataclass(frozen=True)
class Training:
    """All that an engine may train on. Each takes what it has a use for."""

    examples: Examples
    dev: Sequence[Pair]
    settings: Settings
    seed: int = 1
    finish: Examples | None = None
    """Better pairs to end on."""
    links: Callable[[], Sequence[Links]] = tuple
    """Aligns the first epoch's pairs."""
    lookup: Callable[[], Lookup | None] = lambda: None
    """Makes the one that the model will translate with."""
    conventions: tuple[Conventions, Conventions] | None = None
    """The source's and the target's language, and how their running text is written."""
    cuts: Callable[[], Cuts] = dict
    """Of the words of either side."""
    threads: int | None = None
    progress: Progress = silent


class Amount(NamedTuple):
    pairs: int
    tokens: int
    """On the target side, with an end mark for each sentence."""


class Cost(NamedTuple):
    """Seconds on one core or GPU."""

    training: float
    a_token: float
    a_token_in_bulk: float


class Engine(Protocol):
    """Its module loads quickly: PyTorch and the like are imported inside the methods."""

    file: str
    """The folder of each of its models holds a file of this name."""
    uses_gpu: bool

    def used(self, settings: Settings) -> Settings:
        """The settings that it heeds, so that a change of any other trains nothing again."""

    def train(self, training: Training, folder: Path) -> None:
        """Leave a model in `folder`, which may hold the remains of a stopped call."""

    def load(self, folder: Path, settings: Settings) -> Model: ...

    def measure(self, settings: Settings, sentence_length: int) -> dict[str, float]:
        """Time a few seconds of its work on this machine. `cost` is given the figures."""

    def cost(
        self, speed: dict[str, float], settings: Settings, epoch: Amount, dev: Amount
    ) -> Cost: ...
