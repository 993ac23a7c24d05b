"""`run` and `demo`: a whole experiment from the command line."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from app.commands.options import Cores
from app.console import note, print_table, progress_display

commands = Typer()

Out = Annotated[Path, Option(help="The folder for results.json, translations and models.")]


@commands.command()
def demo(out: Out, cores: Cores = None) -> None:
    """Train and compare three systems on the built-in sample."""
    run("demo", out, cores)


@commands.command()
def run(
    experiment: Annotated[str, Argument(help="A TOML file, or a shipped name such as tanaka-3k.")],
    out: Out,
    cores: Cores = None,
) -> None:
    """Train and score the systems of an experiment. A stopped run resumes."""
    from corpus.sample.pairs import LABEL
    from experiment.config import load_experiment
    from experiment.results import RESULTS, score_table
    from experiment.run import run_experiment

    settings = load_experiment(experiment)
    with progress_display() as progress:
        results = run_experiment(settings, out, cores=cores, progress=progress)
    print_table(*score_table(results, "test"))
    note("Test set. 'Novel' counts only lines with no near-duplicate in training.")
    if results.demonstration:
        note(f"{LABEL} For real data: reorderlab run tanaka-3k --out DIR")
    note(f"Wrote {out / RESULTS}")
