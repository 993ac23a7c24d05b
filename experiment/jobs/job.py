"""Runs as detached processes. A job holds a lock and appends events; pages only read those."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread
from typing import IO, Any, Literal

from filelock import FileLock, Timeout

from corpus.progress import Step
from experiment.results import RESULTS

State = Literal["running", "finished", "cancelled", "failed", "dead"]


@dataclass(frozen=True)
class Job:
    """The job that fills one run's folder from the `experiment.toml` in it."""

    run: Path
    task: str = "run"
    """Or one of `experiment.previews.TASKS`."""

    @property
    def lock(self) -> FileLock:
        return FileLock(self.file("running.lock"))

    def file(self, name: str) -> Path:
        return self.run / "job" / name

    def start(self) -> None:
        """Start or resume the job, unless it is running or finished."""
        with self._turn():
            if self._is_locked() or (self.run / RESULTS).exists():
                return
            self.file("cancel").unlink(missing_ok=True)
            events = self.file("events.jsonl")
            events.write_bytes(b"")
            with self.file("log.txt").open("wb") as log:
                process = _detach(
                    [
                        sys.executable,
                        "-P",
                        "-m",
                        "experiment.jobs.process",
                        str(self.run),
                        self.task,
                    ],
                    log,
                )
            # Its first event says that it holds the lock.
            while events.stat().st_size == 0 and process.poll() is None:
                time.sleep(0.02)

    def cancel(self) -> None:
        # A file, not a signal: a stored process number may be another program's by now.
        self.file("cancel").touch()

    def state(self) -> State:
        if (self.run / RESULTS).exists():
            return "finished"
        with self._turn():
            if self._is_locked():
                return "running"
        if self.file("cancel").exists():
            return "cancelled"
        return "failed" if self.history().error else "dead"

    def history(self) -> "History":
        history = History()
        events = self.file("events.jsonl")
        # What follows the last line feed is still being written, or was cut off.
        for line in events.read_bytes().split(b"\n")[:-1] if events.exists() else ():
            history.add(**json.loads(line))
        return history

    def log(self) -> str:
        """What the process itself printed, such as the cause of a crash."""
        log = self.file("log.txt")
        return log.read_text("utf-8", "replace") if log.exists() else ""

    def _turn(self) -> FileLock:
        """Looking at the lock takes it for a moment, so onlookers go one at a time."""
        return FileLock(self.file("turn.lock"))

    def _is_locked(self) -> bool:
        try:
            with self.lock.acquire(timeout=0):
                return False
        except Timeout:
            return True


@dataclass
class Task:
    step: Step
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
    """A job's events so far: the last state of each task, the notes, and any error."""

    tasks: dict[str, Task] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    error: str | None = None

    def add(self, time: float, kind: str, **event: Any) -> None:
        if kind == "step":
            step = Step(**event)
            task = self.tasks.setdefault(step.task, Task(step, step.done, time, time))
            task.step, task.updated = step, time
        elif kind == "note":
            self.notes.append(event["text"])
        elif kind == "error":
            self.error = event["text"]


def _detach(command: list[str], log: IO[bytes]) -> "subprocess.Popen[bytes]":
    """Start a process that outlives this one and its terminal."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.DETACHED_PROCESS | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=log,
        start_new_session=True,
        creationflags=flags,
    )
    Thread(target=process.wait, daemon=True).start()  # leaves no zombie
    return process
