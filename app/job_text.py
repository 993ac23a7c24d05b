"""Jobs, estimates and disk use in words, for the pages and the commands alike."""

import time
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from experiment.jobs.history import History, Task
from experiment.jobs.job import Job

if TYPE_CHECKING:
    from experiment.config import Experiment
    from experiment.disk.cleanup import DiskUse
    from experiment.forecast.estimate import TimeEstimate
    from experiment.needs import Need


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5_400 else f"{seconds / 3_600:.1f} h"


def size(count: int) -> str:
    if count < 1e6:
        return f"{count / 1e3:.0f} kB"
    return f"{count / 1e6:.0f} MB" if count < 1e9 else f"{count / 1e9:.1f} GB"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def describe_task(task: Task) -> str:
    left = "" if task.seconds_left is None else f"{duration(task.seconds_left)} left"
    return " · ".join(filter(None, [task.step.task, task.step.figures_in_words, left]))


def describe_time(history: History) -> str:
    """Of a job that is alive."""
    if history.is_queued:
        return "Waiting for its turn on this machine"
    if history.began is None:
        return "Running"
    expected = f" of about {duration(history.expected)}" if history.expected else ""
    return f"Running for {duration(time.time() - history.began)}{expected}"


def log_of(job: Job) -> list[str]:
    """What happened in all of its attempts, and then whatever the last process printed."""
    entries = job.history().log
    lines = [f"{datetime.fromtimestamp(when):%Y-%m-%d %H:%M:%S}  {text}" for when, text in entries]
    return lines + job.output().splitlines()


def describe_estimate(estimate: "TimeEstimate") -> str:
    seconds = estimate.seconds if estimate.seconds > 90 else max(10, round(estimate.seconds, -1))
    machine = counted(estimate.gpus, "GPU") if estimate.gpus else counted(estimate.cores, "core")
    done = sum(not each for each in estimate.cells.values())
    work = f"{counted(len(estimate.cells) - done, 'system')} to train"
    work += f", and {done:,} in the cache" if done else ""
    return (
        f"{'At most' if estimate.is_limit else 'About'} {duration(seconds)} on {machine}: {work}."
    )


def describe_pretrained(experiment: "Experiment") -> list[str]:
    """Its size and licence, if the experiment has a pretrained model."""
    from nmt.pretrained.hub import describe

    return [str(describe(name))] if (name := experiment.model.pretrained) else []


def estimate_rows(estimate: "TimeEstimate") -> list[tuple[str, str]]:
    """Each piece of work, and its time on one core or GPU."""
    cells = [(label, duration(s) if s else "cached") for label, s in estimate.cells.items()]
    return [("Parsing", duration(estimate.parsing))] * bool(estimate.parsing) + cells


def describe_needs(found: Sequence["Need"]) -> str:
    states = {need.state for need in found}
    if states & {"bring", "missing"}:
        return "needs data from you"
    return "needs a download" if "download" in states else "ready"


def disk_rows(use: "DiskUse") -> list[tuple[str, str, str]]:
    """What takes the room, how much, and what clean-up does with it."""
    return [
        (f"Runs ({len(use.runs):,})", size(sum(use.runs.values())), "kept until you delete them"),
        ("Cache in use, or of unfinished runs", size(use.needed), "kept"),
        ("Cache of finished runs", size(use.finished), "deleted if you ask"),
        ("Unused cache and left-overs", size(use.unused), "deleted"),
        ("Uploads no longer used", size(sum(use.uploads.values())), "trashed if you ask"),
        ("Trash", size(use.trash), "kept until you empty it"),
        ("Downloaded corpora and parsers", size(use.downloads), "kept"),
        ("Free on the disk", size(use.free), ""),
    ]
