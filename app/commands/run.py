"""`run` and `demo`: a whole experiment from the command line, and what to know before it."""

from dataclasses import asdict
from json import dumps
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from app.commands.options import AsJson, Cores
from app.console import note, print_table, progress_display

if TYPE_CHECKING:
    from experiment.config import Experiment
    from experiment.forecast.estimate import TimeEstimate

commands = Typer()

Out = Annotated[Path, Option(help="The folder for results.json, translations and models.")]
ExperimentName = Annotated[str, Argument(help="A TOML file, or a shipped name such as tanaka-3k.")]
SetOption = Annotated[Literal["dev", "test"], Option("--set", help="Whose scores to print.")]
ClusterOption = Annotated[
    str | None,
    Option(
        metavar="ADDRESS_OR_FILE", help="A Dask scheduler's address, or a TOML file of Slurm jobs."
    ),
]


@commands.command()
def demo(
    out: Out, cores: Cores = None, cluster: ClusterOption = None, split: SetOption = "dev"
) -> None:
    """Train and compare three systems on the built-in sample."""
    run("demo", out, cores, cluster, split)


@commands.command()
def run(
    experiment: ExperimentName,
    out: Out,
    cores: Cores = None,
    cluster: ClusterOption = None,
    split: SetOption = "dev",
) -> None:
    """Train and score the systems of an experiment. A stopped run resumes."""
    from app.job_text import describe_estimate
    from corpus.sample.pairs import LABEL
    from experiment.config import load_experiment
    from experiment.forecast.checks import check_settings
    from experiment.results import RESULTS
    from experiment.run import run_experiment

    settings = load_experiment(experiment)
    check_settings(settings, cluster)
    if settings.model.pretrained:  # its size and time, before any download
        note(describe_estimate(_estimated(settings, cores)))
    with progress_display() as progress:
        results = run_experiment(settings, out, cores=cores, cluster=cluster, progress=progress)
    print_scores(out, split)
    if results.demonstration:
        note(f"{LABEL} For real data: reorderlab run tanaka-3k --out DIR")
    note(f"Wrote {out / RESULTS}")


def print_scores(folder: Path, split: str = "dev") -> None:
    from experiment.results import CASED, read_results, score_table

    results = read_results(folder)
    print_table(*score_table(results, split))
    note(f"{split.capitalize()} set. 'Novel' counts only lines with no near-duplicate in training.")
    if results.cased_signatures:
        note(CASED)
    if split == "dev":
        note(f"For the test set: reorderlab compare {quote(str(folder))} --set test")


@commands.command("estimate")
def estimate_time(experiment: ExperimentName, cores: Cores = None, json: AsJson = False) -> None:
    """Name an experiment's problems, or else say how long it would take on this machine."""
    from app.job_text import describe_estimate, estimate_rows
    from experiment.config import load_experiment
    from experiment.forecast.checks import check_settings

    settings = load_experiment(experiment)
    check_settings(settings)
    found = _estimated(settings, cores)
    if json:
        print(dumps(asdict(found), indent=2))
    else:
        print_table(["Work", "By itself"], estimate_rows(found))
        print(describe_estimate(found))


def _estimated(settings: "Experiment", cores: int | None) -> "TimeEstimate":
    from app.job_text import describe_pretrained
    from experiment.forecast.estimate import estimate
    from runtime.cache import Cache
    from runtime.workers import available_cores

    for text in describe_pretrained(settings):
        note(text)
    with progress_display() as progress:
        return estimate(Cache(progress=progress, cores=cores or available_cores()), settings)


@commands.command()
def experiments() -> None:
    """The shipped experiments, and whether their data is at hand."""
    from app.job_text import describe_needs
    from experiment.config import load_experiment, shipped_experiments
    from experiment.needs import needs

    for name in shipped_experiments():
        shipped = load_experiment(name)
        print(f"{name}\t{describe_needs(needs(shipped))}\t{shipped.description}")
