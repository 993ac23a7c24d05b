"""Starting a run in a workspace."""

from itertools import count

from filelock import FileLock

from corpus.errors import InputError
from corpus.files import new_folder, write_text
from corpus.progress import Progress, silent
from experiment.config import Experiment
from experiment.forecast.checks import check_settings
from experiment.forecast.workload import workload
from experiment.grid import plan_grid
from experiment.jobs.inputs import copy_inputs, editable, on_copies
from experiment.jobs.job import Job, Placement
from experiment.jobs.lineage import mark_as_clone
from experiment.results import SETTINGS, is_run
from experiment.run_files import record_of, write_record
from experiment.settings import format_settings
from experiment.workspace.folder import Workspace, name_from
from runtime.cache import Cache, fingerprint

_ANYWHERE = Placement()


def proposed_name(workspace: Workspace, stem: str, experiment: Experiment) -> str:
    """A free name, or that of an unfinished run of this very experiment."""
    asked = _request(workspace, experiment)
    jobs = (Job(workspace.path("runs", f"{name_from(stem)[:50]}-{number}")) for number in count(1))
    return next(
        job.run.name
        for job in jobs
        if not job.run.exists() or (not job.is_finished and job.read("request") == asked)
    )


def launch(
    workspace: Workspace,
    name: str,
    experiment: Experiment,
    *,
    placement: Placement = _ANYWHERE,
    original: Job | None = None,
    progress: Progress = silent,
) -> Job:
    """Check `experiment` and queue it as a job, on copies of its editable files.

    Asking again for the same run, as a double click or a second tab does, starts no second job.
    `original` is the run that this one is a clone of.
    """
    job = Job(workspace.path("runs", name))
    check_settings(experiment, placement.cluster)
    for plan in plan_grid(Cache(progress=progress), experiment):
        workload(plan)  # this finds the faults of the text, which then waits in the cache
    asked = _request(workspace, experiment)
    with FileLock(workspace.root / "runs" / ".launch.lock"):
        if not job.run.exists():
            places, run = editable(workspace, experiment), job.run.resolve()
            relative = {"root": workspace.root, "folder": run}
            with new_folder(run) as scratch:
                copy_inputs(places, scratch)
                settings = format_settings(on_copies(experiment, places, run), relative)
                write_text(scratch / SETTINGS, settings)
                write_record(scratch, record_of(scratch, scratch.rglob("*")))
                write_text(Job(scratch).file("request"), asked)
                Job(scratch).place(placement)
                if original:
                    mark_as_clone(Job(scratch), original)
        elif job.read("request") != asked:
            other = "a different run" if is_run(job.run) else "a folder in runs/"
            raise InputError(f"There is {other} called '{name}'. Choose another name.")
        else:
            job.place(placement)
        job.start()
    return job


def _request(workspace: Workspace, experiment: Experiment) -> str:
    files = sorted(path for path in editable(workspace, experiment) if path.exists())
    return fingerprint([format_settings(experiment), files])
