"""What every parser declares of itself, and the one thing that it does."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Self

from reorder.scheme import known_schemes
from reorder.tree import Kind, Tree

ParseBatch = Callable[[list[list[str]]], list[Tree]]
"""From sentences to a tree for each, with one word for each token."""


@dataclass(frozen=True)
class Parser(ABC):
    """A model that is known, though not loaded yet. It is sent to other processes."""

    name: str
    kind: Kind
    language: str  # empty if the model does not tell
    scheme: str  # a table in reorder/schemes/, or empty for labels that none describes
    digest: str  # changes whenever the model would give other trees
    uses_gpu: bool = False
    entities: bool = False  # whether it also finds entity types, which takes longer
    seconds_a_word: float = 0  # of one core. Only a slow parser states it

    @abstractmethod
    def load(self) -> ParseBatch:
        """Called once in each process that parses. Slow imports belong here."""

    def megabytes_to_fetch(self) -> int:
        """A large model is not fetched until it is loaded, so that its cost can be told first."""
        return 0

    def with_entities(self) -> Self:
        if self.entities:
            return self
        return replace(self, entities=True, digest=f"{self.digest} with entities")

    @property
    def schemes(self) -> list[str]:
        """Those whose rule files are worth trying: its own, or else all of its kind."""
        of_kind = [name for name, scheme in known_schemes().items() if scheme.kind == self.kind]
        return [self.scheme] if self.scheme else of_kind


def model_stamp(folder: Path) -> str:
    """Changes whenever the model does, without reading hundreds of megabytes."""
    files = sorted(file for file in (folder, *folder.rglob("*")) if file.is_file())
    facts = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return f"{folder.name} {sha256(repr(facts).encode()).hexdigest()[:16]}"
