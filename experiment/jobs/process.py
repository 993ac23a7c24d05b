"""The process of one job: `python -P -m experiment.jobs.process FOLDER TASK`."""

import json
import os
import sys
import time
from dataclasses import asdict
from pathlib import Path
from threading import Thread

from filelock import FileLock

from corpus.errors import InputError
from corpus.progress import Note, Step
from experiment.jobs.job import Job
from experiment.results import SETTINGS

QUEUE = "Waiting for other runs"


def main(job: Job) -> None:
    with job.lock, job.file("events.jsonl").open("ab", buffering=0) as events:

        def record(kind: str, **event: object) -> None:
            events.write(json.dumps({"time": time.time(), "kind": kind, **event}).encode() + b"\n")

        def progress(event: Step | Note) -> None:
            record(type(event).__name__.lower(), **asdict(event))

        progress(Step(QUEUE, 0, 1))
        Thread(target=_stop_when_cancelled, args=[job], daemon=True).start()
        if sys.platform != "win32" and job.task == "run":
            os.nice(10)  # the workbench stays responsive
        # A run uses every core, so the runs of a workspace take turns.
        with FileLock(job.run.parent / ".queue.lock"):
            progress(Step(QUEUE, 1, 1))
            # Imported late: whoever started the job is waiting for its first event.
            from experiment.config import load_experiment
            from experiment.jobs.previews import make_preview
            from experiment.run import run_experiment

            try:
                experiment = load_experiment(job.run / SETTINGS)
                if job.task == "run":
                    run_experiment(experiment, job.run, progress=progress)
                else:
                    make_preview(job, experiment, progress)
            except (InputError, OSError) as error:
                record("error", text=str(error))


def _stop_when_cancelled(job: Job) -> None:
    while not job.file("cancel").exists():
        time.sleep(0.2)
    os._exit(1)  # stages survive a kill, and workers die with their parent


if __name__ == "__main__":
    main(Job(Path(sys.argv[1]), *sys.argv[2:]))
