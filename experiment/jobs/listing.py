"""The runs of a workspace: finding them, and deleting them."""

from collections.abc import Sequence

from corpus.errors import InputError, suggest
from corpus.files import discard
from experiment.cache import default_root
from experiment.claims import release
from experiment.jobs.job import Job, State
from experiment.results import SETTINGS
from experiment.workspace.folder import Workspace


def all_jobs(workspace: Workspace) -> list[Job]:
    """The last changed first. Other folders under `runs/` are none of ours."""
    jobs = (Job(workspace.path("runs", name)) for name in workspace.names("runs"))
    return [job for job in jobs if job.is_finished or (job.run / SETTINGS).exists()]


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


def delete_runs(jobs: Sequence[Job]) -> None:
    """All of them, or none if one is at work."""
    for job in jobs:
        if not job.is_finished and job.is_alive():
            raise InputError(f"'{job.run.name}' is still running. Cancel it first.")
    for job in jobs:
        release(default_root(), job.run)
        discard(job.run)
