"""What the Compare page needs of finished runs, beyond their scores."""

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from corpus.errors import InputError
from experiment.comparing.runs import Run, RunSystem, open_run
from experiment.results import RESULTS, SETTINGS, Cell, is_run
from experiment.workspace.folder import Workspace
from nmt.curve import Point, read_curve

if TYPE_CHECKING:
    from experiment.translating.translator import Translator


def finished_runs(workspace: Workspace) -> list[str]:
    folders = (workspace.path("runs", name) for name in workspace.names("runs"))
    return [folder.name for folder in folders if (folder / RESULTS).exists() and is_run(folder)]


def named_run(workspace: Workspace, name: str) -> Run:
    return open_run(workspace.path("runs", name))


def curves(system: RunSystem) -> list[list[Point]]:
    return [read_curve(system.run.folder / cell.folder / "model") for cell in system.cells]


def translator(system: RunSystem) -> "Translator":
    """The model of the system's first seed."""
    return translator_of(system.run, system.cells[0])


def translator_of(run: Run, cell: Cell) -> "Translator":
    return _translator(run, run.results.runs.index(cell))


@lru_cache(maxsize=12)
def _translator(run: Run, cell: int) -> "Translator":
    from experiment.translating.translator import load_translator  # it imports torch

    return load_translator(run.folder, run.results.runs[cell])


def studio_addresses(workspace: Workspace, run: Run, lines: list[int]) -> dict[int, str]:
    """Where each dev line's tree opens. There is none once the corpus or the rules have gone."""
    from experiment.config import load_experiment  # slow to import
    from experiment.workspace.corpora import corpus_name
    from experiment.workspace.rule_sets import rule_sources

    rules = next((cell.rules for cell in run.results.runs if cell.rules), None)
    with suppress(InputError):
        experiment, dev = load_experiment(run.folder / SETTINGS), run.sample("dev")
        corpus = corpus_name(workspace, experiment.data)
        bridge = dev.source if experiment.reverse else dev.references[0]
        if bridge and corpus and (not rules or rules in rule_sources(workspace)):
            choices = {"corpus": corpus} | ({"rules": rules} if rules else {})
            return {n: f"rules?{urlencode(choices | {'sentence': bridge.lines[n]})}" for n in lines}
    return {}
