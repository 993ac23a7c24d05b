"""Writing a job's events: one line of JSON each, appended through all of its attempts."""

import json
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import IO

from corpus.progress import Note, Step

LEAST_GAP, MOST_GAP = 0.5, 15.0
"""Seconds between two steps of a task. The gap grows with its age, so that files stay small."""


@dataclass
class _Written:
    first: float
    last: float
    step: Step


class Recorder:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._tasks: dict[str, _Written] = {}
        self._torn = file.tell() > 0  # the attempt before may have died in mid-line

    def record(self, kind: str, **event: object) -> None:
        """An event that finds the disk full is dropped: the work itself may yet have room."""
        line = json.dumps({"time": time.time(), "kind": kind, **event})
        data = b"\n" * self._torn + line.encode() + b"\n"
        self._torn = True
        with suppress(OSError):
            self._torn = self._file.write(data) != len(data)

    def progress(self, event: Step | Note) -> None:
        if isinstance(event, Note):
            self.record("note", text=event.text)
            return
        now, before = time.monotonic(), self._tasks.pop(event.task, None)
        if before and not _is_due(event, before, now):
            self._tasks[event.task] = before
            return
        fields = asdict(event)
        if not event.samples or (before and before.step.samples == event.samples):
            del fields["samples"]
        self.record("step", **fields)
        if event.done != event.total:
            self._tasks[event.task] = _Written(before.first if before else now, now, event)


def _is_due(step: Step, before: _Written, now: float) -> bool:
    gap = min(max((now - before.first) / 200, LEAST_GAP), MOST_GAP)
    changed = step.total != before.step.total or step.samples != before.step.samples
    return changed or step.done == step.total or now - before.last >= gap
