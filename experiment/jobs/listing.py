"""The runs of a workspace: finding, renaming and removing them."""

from collections.abc import Sequence

from corpus.errors import InputError, suggest
from experiment.jobs.job import Job, State
from experiment.results import SETTINGS, is_run
from experiment.run_files import own_parts
from experiment.workspace import trash
from experiment.workspace.folder import Workspace
from runtime.cache import default_root
from runtime.usage import Usage, follow, release


def all_jobs(workspace: Workspace) -> list[Job]:
    """The last changed first. Other folders under `runs/` are none of ours."""
    jobs = (Job(workspace.path("runs", name)) for name in workspace.names("runs"))
    return [
        job
        for job in jobs
        if is_run(job.run) and (job.is_finished or (job.run / SETTINGS).exists())
    ]


def job_states(workspace: Workspace) -> dict[Job, State]:
    """Those that are running, then the queue in its order, then the rest."""
    states = {job: job.state() for job in all_jobs(workspace)}

    def place(job: Job) -> tuple[int, float]:
        if states[job] == "queued":
            return 1, job.history().updated or 0
        return (0 if states[job] == "running" else 2), 0

    return {job: states[job] for job in sorted(states, key=place)}


def find_job(workspace: Workspace, name: str) -> Job:
    jobs = {job.run.name: job for job in all_jobs(workspace)}
    if name not in jobs:
        hint = suggest(name, list(jobs)) if jobs else "It has no runs yet."
        raise InputError(f"there is no run '{name}' in this workspace. {hint}", workspace.root)
    return jobs[name]


def delete_runs(workspace: Workspace, jobs: Sequence[Job]) -> None:
    """Move all to the trash, or none if one is at work. A user's own files stay where they are."""
    for job in jobs:
        _check_idle(job)
    for job in filter(lambda job: is_run(job.run), jobs):  # another tab may have been first
        release(default_root(), job.run)
        trash.remove(workspace, label_of(job), *own_parts(job.run))


def rename_run(workspace: Workspace, job: Job, name: str) -> None:
    _check_idle(job)
    workspace.rename("runs", job.run.name, name)
    follow(default_root(), job.run, workspace.path("runs", name))


def label_of(job: Job) -> str:
    return f"the run '{job.run.name}'"


def _check_idle(job: Job) -> None:
    in_terminal = Usage.of(default_root(), job.run).state == "in use"
    if in_terminal or (not job.is_finished and job.is_alive()):
        raise InputError(f"'{job.run.name}' is still running. Cancel it first.")
