"""`jobs`: starting, stopping and deleting a workspace's runs in the background."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

from app.commands import job_disk, job_views
from app.commands.job_views import RunName, job_from, workspace_from
from app.commands.options import Yes
from app.commands.run import ClusterOption, ExperimentName
from app.console import confirm, note, progress_display
from corpus.errors import InputError
from corpus.progress import Note

if TYPE_CHECKING:
    from experiment.config import Experiment
    from experiment.jobs.job import Job, Placement

commands = Typer()
jobs = Typer(
    help="Queue, watch and manage a workspace's runs in the background.", no_args_is_help=True
)
commands.add_typer(jobs, name="jobs")
jobs.add_typer(job_views.commands)
jobs.add_typer(job_disk.commands)

NewName = Annotated[str | None, Option(help="The new run's name. [default: a free one]")]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a setting, as in model.epochs=3 or seeds=2."),
]
QueueCores = Annotated[
    int | None, Option(min=1, help="How many cores to wait for. [default: two for each system]")
]


@jobs.command()
def start(
    context: Context,
    experiment: ExperimentName,
    name: NewName = None,
    changes: Changes = None,
    cores: QueueCores = None,
    cluster: ClusterOption = None,
) -> None:
    """Check an experiment, queue it, and print its name. It goes on when this command ends."""
    from experiment.config import load_experiment
    from experiment.jobs.job import Placement

    settings, placement = load_experiment(experiment), Placement(cores, cluster)
    _launch(context, settings, changes, name, Path(experiment).stem, placement)


@jobs.command()
def clone(
    context: Context,
    run: RunName,
    name: NewName = None,
    changes: Changes = None,
    own_work: Annotated[
        bool,
        Option("--own-work", help="Use the workspace's lexicon and corrections as they are now."),
    ] = False,
    cores: QueueCores = None,
    cluster: ClusterOption = None,
) -> None:
    """Queue a run's experiment again, with changes. What the two share is not done twice."""
    from experiment.config import load_experiment
    from experiment.jobs.changes import with_own_work
    from experiment.jobs.job import Placement
    from experiment.results import SETTINGS

    original = job_from(context, run)
    settings = load_experiment(original.run / SETTINGS)
    if own_work:
        settings = with_own_work(workspace_from(context), settings)
    _launch(context, settings, changes, name, f"{run}-clone", Placement(cores, cluster), original)


@jobs.command()
def cancel(context: Context, run: RunName) -> None:
    """Stop a run. It can be resumed."""
    job = job_from(context, run)
    if not job.is_alive():
        raise InputError(f"'{run}' is not running ({job.state()}), so there is nothing to cancel.")
    job.cancel()
    while job.is_alive():
        time.sleep(0.1)
    note(f"{run}: {job.state()}.")


@jobs.command()
def resume(
    context: Context, run: RunName, cores: QueueCores = None, cluster: ClusterOption = None
) -> None:
    """Go on with a run that stopped. --cores or --cluster moves it; else it runs as before."""
    from experiment.forecast.checks import check_cluster
    from experiment.jobs.job import ALIVE, Placement

    job = job_from(context, run)
    if (state := job.state()) in (*ALIVE, "finished"):
        raise InputError(f"'{run}' is {state}, so there is nothing to resume.")
    if cluster:
        check_cluster(cluster)
    if cores or cluster:
        job.place(Placement(cores, cluster))
    job.start()
    note(f"{run}: {job.state()}.")


@jobs.command()
def delete(
    context: Context,
    runs: Annotated[list[str], Argument(help="Names of runs in the workspace.")],
    yes: Yes = False,
) -> None:
    """Move runs to the trash, with their models and results. At a terminal, it asks first."""
    from experiment.jobs.listing import delete_runs, label_of

    doomed = [job_from(context, run) for run in dict.fromkeys(runs)]
    if not yes:
        confirm(f"Move {', '.join(map(label_of, doomed))} to the trash?")
    delete_runs(workspace_from(context), doomed)
    for job in doomed:
        left = f" Your own files stay in {job.run}." * job.run.exists()
        note(f"Moved {label_of(job)} to the trash.{left} See `reorderlab trash --help`.")


@jobs.command()
def rename(
    context: Context, run: RunName, name: Annotated[str, Argument(help="The new name.")]
) -> None:
    """Give a run that is not at work another name."""
    from experiment.jobs.listing import rename_run

    rename_run(workspace_from(context), job_from(context, run), name)


def _launch(
    context: Context,
    experiment: "Experiment",
    changes: list[str] | None,
    name: str | None,
    stem: str,
    placement: "Placement",
    original: "Job | None" = None,
) -> None:
    from app.job_text import describe_estimate, describe_pretrained
    from experiment.forecast.checks import check_settings
    from experiment.forecast.estimate import estimate
    from experiment.jobs.changes import changed
    from experiment.jobs.launch import launch, proposed_name
    from experiment.jobs.running import cores_for
    from experiment.workspace.folder import Workspace, checked_name
    from runtime.cache import Cache

    workspace = workspace_from(context)
    experiment = changed(workspace, experiment, changes or ())
    check_settings(experiment, placement.cluster)
    name = proposed_name(workspace, stem, experiment) if name is None else checked_name(name)
    with progress_display() as progress:
        for text in describe_pretrained(experiment):
            progress(Note(text))
        if not placement.cluster:
            cache = Cache(progress=progress, cores=cores_for(experiment, placement))
            progress(Note(describe_estimate(estimate(cache, experiment))))
        workspace = Workspace.open(workspace.root)
        launch(
            workspace, name, experiment, placement=placement, original=original, progress=progress
        )
    print(name)
