"""The `jobs` commands that only look."""

import time
from dataclasses import asdict
from json import dumps
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Typer

from app.commands.options import AsJson
from app.commands.run import print_scores
from app.console import note, print_lines, progress_display

if TYPE_CHECKING:
    from experiment.jobs.job import Job, State
    from experiment.workspace.folder import Workspace

commands = Typer()

RunName = Annotated[str, Argument(help="The name of a run in the workspace.")]
SECONDS_BETWEEN_LOOKS = 0.5


def workspace_from(context: Context) -> "Workspace":
    from experiment.workspace.folder import DEFAULT_WORKSPACE, Workspace

    return Workspace((context.obj or DEFAULT_WORKSPACE).resolve())


def job_from(context: Context, name: str) -> "Job":
    from experiment.jobs.listing import find_job

    return find_job(workspace_from(context), name)


@commands.command("list")
def list_jobs(context: Context, json: AsJson = False) -> None:
    """Each run's name, its state, and what it is doing or why it stopped."""
    from experiment.jobs.listing import job_states

    states = job_states(workspace := workspace_from(context))
    rows = [(job.run.name, state, _detail(job, state)) for job, state in states.items()]
    if json:
        print(dumps([dict(zip(("name", "state", "detail"), row, strict=True)) for row in rows]))
    elif rows:
        print_lines("\t".join(row).rstrip().replace("\n", " ") for row in rows)
    else:
        note(f"There are no runs in {workspace.root}.")


@commands.command()
def show(context: Context, run: RunName, json: AsJson = False) -> None:
    """A run's progress with sample translations, or its dev scores, or why it stopped."""
    from app.job_text import describe_task
    from experiment.jobs.job import ALIVE

    job = job_from(context, run)
    state, history = job.state(), job.history()
    if json:
        tasks = [
            {**asdict(task.step), "seconds_left": task.seconds_left}
            for task in history.tasks.values()
        ]
        facts = {"name": run, "state": state, "detail": _detail(job, state), "folder": str(job.run)}
        print(dumps({**facts, "tasks": tasks, "notes": history.notes}, ensure_ascii=False))
        return
    print(f"{run}: {state}. {_detail(job, state)}".strip())
    if state == "finished":
        print_scores(job.run)
        return
    for task in history.done:
        print(f"done  {task.step.task}")
    for task in history.active:
        print(
            f"{task.step.share:4.0%}  {describe_task(task) if state in ALIVE else task.step.task}"
        )
        for sample in task.step.samples:
            for label, sentence in zip(("source", "model", "reference"), sample, strict=True):
                print(f"{label:>16}: {sentence}")
    print_lines(history.notes)


@commands.command()
def watch(context: Context, run: RunName) -> None:
    """Follow a run to its end, with exit status 1 unless it finishes. Ctrl+C leaves it running."""
    from corpus.progress import Note, Step
    from experiment.jobs.job import ALIVE

    job, shown, notes = job_from(context, run), dict[str, Step](), 0
    with progress_display() as progress:
        while (state := job.state()) in ALIVE:
            history = job.history()
            for name, task in history.tasks.items():
                if shown.get(name) != task.step:
                    progress(task.step)
                    shown[name] = task.step
            for text in history.notes[notes:]:
                progress(Note(text))
            notes = len(history.notes)
            time.sleep(SECONDS_BETWEEN_LOOKS)
    if state != "finished":
        note(f"{run}: {state}. {_detail(job, state)}".strip())
        raise Exit(1)
    print_scores(job.run)


@commands.command()
def log(context: Context, run: RunName) -> None:
    """What happened in each attempt at a run, and what its last process printed."""
    from app.job_text import log_of

    print_lines(log_of(job_from(context, run)))


def _detail(job: "Job", state: "State") -> str:
    from app.job_text import describe_time
    from experiment.jobs.job import ALIVE

    if state in ALIVE:
        return describe_time(job.history())
    return job.cause() if state in ("failed", "dead") else ""
