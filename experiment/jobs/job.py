"""Runs as detached processes. A job holds a lock and appends events; pages only read those."""

import json
import subprocess
import sys
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from threading import Thread
from typing import IO, Literal, get_args

import psutil
from filelock import FileLock

from corpus.files import write_text
from experiment.jobs.history import History, last_bytes, read_ending, read_history
from experiment.results import RESULTS, SETTINGS
from runtime.locks import is_held

State = Literal["queued", "running", "finished", "cancelled", "failed", "dead"]
ALIVE = ("running", "queued")

PROCESS = "experiment.jobs.process"
PREVIEWS = "previews"
"""The cache's folder for the jobs that are not runs."""
JobFile = Literal[
    "request",
    "placement.json",
    "events.jsonl",
    "log.txt",
    "cancel",
    "reserve",
    "running.lock",
    "turn.lock",
    "token",
    "original",
]
FILES = get_args(JobFile)
"""All that a job keeps in its run's `job/`."""
LONGEST_OUTPUT = 20_000
_LAST_WORDS = ("Fatal Python error", "Windows fatal exception", "terminate called")


@dataclass(frozen=True)
class Placement:
    """Where a job works. By default it takes the cores of this machine that it has use for."""

    cores: int | None = None
    cluster: str | None = None


@dataclass(frozen=True)
class Job:
    """The job that fills one run's folder from the `experiment.toml` in it."""

    run: Path
    task: str = "experiment.jobs.running:run_in_turn"
    """The function that its process calls, with the job and its `Recorder`."""
    settings: str = SETTINGS
    """The file in its folder that says what to do."""

    @property
    def events(self) -> Path:
        return self.file("events.jsonl")

    @property
    def is_finished(self) -> bool:
        return (self.run / RESULTS).exists()

    @property
    def placement(self) -> Placement:
        return Placement(**json.loads(self.read("placement.json") or "{}"))

    def place(self, placement: Placement) -> None:
        """This holds from the next start on."""
        if (cluster := placement.cluster) and cluster.lower().endswith(".toml"):
            placement = replace(placement, cluster=str(Path(cluster).expanduser().resolve()))
        write_text(self.file("placement.json"), json.dumps(asdict(placement)))

    def file(self, name: JobFile) -> Path:
        return self.run / "job" / name

    def read(self, name: JobFile) -> str | None:
        return self.file(name).read_text("utf-8") if self.file(name).exists() else None

    def start(self) -> None:
        """Start or resume the job, unless it is running, finished or deleted."""
        if not (self.run / self.settings).exists():
            return
        with self._turn():
            if is_held(self.file("running.lock")) or self.is_finished:
                return
            self.file("cancel").unlink(missing_ok=True)
            self.events.touch()
            before = self.events.stat().st_size
            # After a cancel, Python would warn of the semaphores that it then clears away.
            python = [sys.executable, "-P", "-W", "ignore:resource_tracker"]
            with self.file("log.txt").open("wb") as log:
                process = _detach([*python, "-m", PROCESS, str(self.run), self.task], log)
            # Its first event says that it holds the lock.
            while self.events.stat().st_size == before and process.poll() is None:
                time.sleep(0.02)

    def cancel(self) -> None:
        # A file, not a signal: a stored process number may be another program's by now.
        if self.is_alive():
            self.file("cancel").touch()

    def is_alive(self) -> bool:
        if not (lock := self.file("running.lock")).exists() and not self.events.exists():
            return False  # taking the turn would bring back the folder of a deleted run
        with self._turn():
            return is_held(lock)

    def state(self) -> State:
        if not self.is_finished and self.is_alive():
            return "queued" if self.history().is_queued else "running"
        if self.is_finished:  # asked again, as it may have finished just now
            return "finished"
        if self.file("cancel").exists():
            return "cancelled"
        return "failed" if read_ending(self.events).error else "dead"

    def history(self) -> History:
        return read_history(self.events)

    def output(self) -> str:
        """The end of what the last attempt's process itself printed, such as a traceback."""
        return last_bytes(self.file("log.txt"), LONGEST_OUTPUT).decode("utf-8", "replace")

    def cause(self) -> str:
        """Why a job that failed or is dead came to its end."""
        ending, printed = read_ending(self.events), self.output().splitlines()
        if ending.error:
            return ending.error
        crash = [line for line in printed if line.startswith(_LAST_WORDS)]
        if crash or any(line.startswith("Traceback") for line in printed):
            return f"Its process crashed: {(crash or printed)[-1]}"
        if ending.time is None:
            return "It did not get started, as when the workbench is closed just then."
        if ending.warning:
            return f"Its process was ended. {ending.warning}"
        if psutil.boot_time() > ending.time:
            return "The computer was shut down or restarted while it ran."
        return "Its process was killed from outside: by a person, or by a system short of memory."

    def _turn(self) -> FileLock:
        return FileLock(self.file("turn.lock"))


def _detach(command: list[str], log: IO[bytes]) -> "subprocess.Popen[bytes]":
    """Start a process that outlives this one and its terminal."""
    flags = 0
    if sys.platform == "win32":
        # A console of its own, never shown, which its workers inherit. With no console at all,
        # Python's launcher would open a visible one, and closing that would kill the run.
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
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
