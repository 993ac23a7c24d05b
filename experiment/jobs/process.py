"""The process of one job: `python -P -m experiment.jobs.process FOLDER TASK`."""

import faulthandler
import os
import signal
import sys
import time
from pathlib import Path
from pkgutil import resolve_name
from threading import Thread

import psutil
from filelock import FileLock

from corpus.errors import InputError
from corpus.files import explained
from experiment.jobs.events import Recorder
from experiment.jobs.job import Job
from runtime.garbage import collect_rarely

SECONDS_BETWEEN_LOOKS = 0.2
LONGEST_ERROR = 1_200
RESERVED_BYTES = 16_000
LOW_MEMORY = 0.03
"""As a share of the machine's."""


def main(job: Job) -> None:
    faulthandler.enable()
    collect_rarely()
    # The wait is for onlookers. Of two processes started for one job, the second gives up.
    lock = FileLock(job.file("running.lock"), timeout=10)
    with lock, job.events.open("ab", buffering=0) as events:
        if job.is_finished:
            return
        recorder, reserve = Recorder(events), job.file("reserve")
        recorder.record("start", text="Started")
        _note_signals(recorder)
        Thread(target=_watch, args=[job, recorder], daemon=True).start()
        try:
            reserve.write_bytes(os.urandom(RESERVED_BYTES))  # room to say that the disk is full
            resolve_name(job.task)(job, recorder)  # imported after the awaited first event
        except Exception as error:
            reserve.unlink(missing_ok=True)
            recorder.record("error", text=_describe(error)[:LONGEST_ERROR])
            if not isinstance(error, InputError | OSError):
                raise
        else:
            reserve.unlink(missing_ok=True)
            recorder.record("end", text="Finished")


def _describe(error: Exception) -> str:
    if isinstance(error, InputError | OSError):
        return str(explained(error) if isinstance(error, OSError) else error)
    if isinstance(error, MemoryError):
        return "Memory ran out. Close other programs, or resume with fewer cores."
    return f"Reorderlab itself went wrong ({error!r}). The log has the details."


def _note_signals(recorder: Recorder) -> None:
    def stop(number: int, _frame: object) -> None:
        name = signal.Signals(number).name
        recorder.record("warning", text=f"It was sent {name}, as at a logout or a shutdown.")
        os._exit(128 + number)

    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), stop)


def _watch(job: Job, recorder: Recorder) -> None:
    """End the job when it is cancelled. Say when memory runs low, as a kill leaves no word."""
    was_low = False
    while not job.file("cancel").exists():
        memory = psutil.virtual_memory()
        if was_low != (memory.available < LOW_MEMORY * memory.total):
            was_low = not was_low
            low = "Memory had nearly run out. Close other programs, or resume with fewer cores."
            recorder.record("warning", text=low if was_low else "")
        time.sleep(SECONDS_BETWEEN_LOOKS)
    recorder.record("end", text="Cancelled")
    os._exit(1)  # stages survive a kill, and workers die with their parent


if __name__ == "__main__":
    main(Job(Path(sys.argv[1]), *sys.argv[2:]))
