"""Reading a job's events into its present state."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from corpus.progress import Step

BYTES_OF_AN_ENDING = 100_000

_reading = Lock()


@dataclass(frozen=True)
class Task:
    step: Step
    """The last one, with the latest samples."""
    first_done: int
    started: float
    updated: float

    @property
    def finished(self) -> bool:
        return self.step.done == self.step.total

    @property
    def seconds_left(self) -> float | None:
        gained = self.step.done - self.first_done
        if gained <= 0 or self.step.total is None:
            return None
        return (self.updated - self.started) / gained * (self.step.total - self.step.done)


@dataclass
class History:
    """`tasks` and the times are those of the last attempt. `curves` and `log` span them all."""

    tasks: dict[str, Task] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    curves: dict[str, list[tuple[float, Mapping[str, float]]]] = field(default_factory=dict)
    """For each task that reports figures: its share done and its figures, step by step."""
    log: list[tuple[float, str]] = field(default_factory=list)
    is_queued: bool = False
    began: float | None = None
    """When its turn in the queue came."""
    expected: float | None = None
    """The seconds that it was then estimated to take."""
    updated: float | None = None

    @property
    def active(self) -> list[Task]:
        return [task for task in self.tasks.values() if not task.finished]

    @property
    def done(self) -> list[Task]:
        return [task for task in self.tasks.values() if task.finished]

    def add(self, time: float, kind: str, **event: Any) -> None:
        self.updated = time
        if kind == "step":
            self._add_step(time, Step(**event))
            return
        if kind == "start":
            self.tasks, self.notes, self.is_queued = {}, [], True
            self.began = self.expected = None
        elif kind == "turn":
            self.began, self.is_queued = time, False
        elif kind == "estimate":
            self.expected = event["seconds"]
        elif kind == "note":
            self.notes.append(event["text"])
        if event.get("text"):
            self.log.append((time, event["text"]))

    def copy(self) -> "History":
        curves = {name: list(curve) for name, curve in self.curves.items()}
        return replace(
            self, tasks=dict(self.tasks), notes=list(self.notes), curves=curves, log=list(self.log)
        )

    def _add_step(self, time: float, step: Step) -> None:
        before = self.tasks.get(step.task)
        if before is None or (before.finished and step.done != step.total):
            task = Task(step, step.done, time, time)  # one system may train several models
        elif before.step.total is None and step.total is not None and step.done != step.total:
            task = Task(step, step.done, time, time)  # a resumed task starts part of the way in
        else:
            samples = step.samples or before.step.samples
            task = replace(before, step=replace(step, samples=samples), updated=time)
        self.tasks[step.task] = task
        if before is None or before.finished != task.finished:
            self.log.append((time, f"{step.task}: {'done' if task.finished else 'begun'}"))
        elif step.samples:
            self.log.append((time, f"{step.task}: {step.figures_in_words}"))
        if step.figures:
            curve = self.curves.setdefault(step.task, [])
            while curve and curve[-1][0] >= step.share:
                curve.pop()
            curve.append((step.share, step.figures))


@dataclass
class _Cursor:
    history: History = field(default_factory=History)
    offset: int = 0


def read_history(events: Path) -> History:
    """Only what is new since the last call is parsed, as pages ask every second."""
    with suppress(FileNotFoundError), _reading, events.open("rb") as file:
        cursor = _cursor(events, file.readline())
        file.seek(cursor.offset)
        whole, end, _being_written = file.read().rpartition(b"\n")
        cursor.offset += len(whole + end)
        for event in _parsed(whole.splitlines()):
            cursor.history.add(**event)
        return cursor.history.copy()
    return History()


class Ending(NamedTuple):
    """How the last attempt ended, as far as its events tell."""

    time: float | None = None
    error: str | None = None
    warning: str | None = None
    """The last sign of what may have ended the process."""


def read_ending(events: Path) -> Ending:
    """This reads only the end of the file, so that a list of many runs is quick."""
    latest: dict[str, Any] = {}
    for event in _parsed(reversed(last_bytes(events, BYTES_OF_AN_ENDING).splitlines())):
        latest.setdefault("time", event["time"])
        latest.setdefault(event["kind"], event.get("text"))
        if event["kind"] in ("start", "error"):
            break
    return Ending(*map(latest.get, Ending._fields))


def last_bytes(path: Path, count: int) -> bytes:
    with suppress(FileNotFoundError), path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - count))
        return file.read()
    return b""


def _parsed(lines: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    for line in lines:
        with suppress(ValueError):  # cut short by a kill or a full disk
            if isinstance(event := json.loads(line), dict):
                yield event


@lru_cache(maxsize=32)
def _cursor(_events: Path, _first_line: bytes) -> _Cursor:
    """The first line holds a time, which tells a job from an earlier one of the same name."""
    return _Cursor()
