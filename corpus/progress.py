"""How the library tells its caller what it is doing. It never prints."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

SECONDS_BETWEEN_STEPS = 0.5


@dataclass(frozen=True)
class Step:
    """How far a task has come. It is finished when `done` reaches `total`."""

    task: str
    done: int
    total: int | None = None
    figures: Mapping[str, float] = field(default_factory=dict)
    samples: Sequence[Sequence[str]] = ()
    """The latest examples of the work: each a source, a translation and a reference."""

    @property
    def share(self) -> float:
        """From 0 to 1. It stays 0 while the total is unknown."""
        return min(1.0, self.done / self.total) if self.total else 0.0

    @property
    def figures_in_words(self) -> str:
        return ", ".join(f"{name} {value:.4g}" for name, value in self.figures.items())


@dataclass(frozen=True)
class Note:
    """Something that the user should know, such as lines that were left out."""

    text: str
    passing: bool = False
    """It is about this attempt, not about the result, so it is not kept with that."""


Progress = Callable[[Step | Note], None]


def silent(event: Step | Note) -> None:
    """The default listener."""


def track(
    items: Iterable[T], task: str, progress: Progress, total: int | None = None
) -> Iterator[T]:
    """Yield `items`, reporting now and then how many have passed."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    done, due = 0, 0.0
    for item in items:
        if (now := time.monotonic()) >= due:
            progress(Step(task, done, total))
            due = now + SECONDS_BETWEEN_STEPS
        yield item
        done += 1
    progress(Step(task, done, done))
