"""The run behind a translation, the corpus behind that run, and training it again."""

import re
from contextlib import suppress
from pathlib import Path

from corpus.errors import InputError
from corpus.progress import Progress, silent
from experiment.comparing.runs import Run
from experiment.config import Experiment, load_experiment
from experiment.jobs.job import Job
from experiment.jobs.launch import launch, proposed_name
from experiment.results import SETTINGS, Cell
from experiment.text.data import Data
from experiment.workspace.accepted import AcceptedPairs
from experiment.workspace.corpora import corpus_files, corpus_name, load_corpus
from experiment.workspace.folder import Workspace
from workbench.comparisons.runs import finished_runs, named_run
from workbench.translations.translation import DocumentTranslation


def run_of(translation: DocumentTranslation) -> tuple[Run, Cell]:
    workspace, origin = translation.workspace, translation.origin
    for name in sorted(finished_runs(workspace), key=lambda name: name != origin.run):
        with suppress(InputError):
            if (run := named_run(workspace, name)).results.finished == origin.finished:
                return run, run.results.runs[origin.cell]
    cause = f"The run '{origin.run}' is gone. Restore it from the trash on the Start page"
    raise InputError(f"{cause}, or translate the document with another run.")


def corpus_of(workspace: Workspace, run: Run) -> tuple[str | None, bool]:
    """The corpus that the run was trained on, even if it has changed, and whether in reverse."""
    try:
        experiment = load_experiment(run.folder / SETTINGS)
    except InputError:
        return None, False
    data = experiment.data
    return corpus_name(workspace, data) or _descendant(workspace, data), experiment.reverse


def retrain(
    translation: DocumentTranslation, accepted: AcceptedPairs, progress: Progress = silent
) -> Job:
    """Train the translation's system again. Nothing changes but the accepted translations."""
    workspace, (run, cell) = translation.workspace, run_of(translation)
    if not accepted.pairs():
        raise InputError("There is nothing new to train on. Accept some sentences first.")
    experiment = _only(cell, run, load_experiment(run.folder / SETTINGS))
    data = experiment.data.model_copy(update={"accepted": accepted.file})
    experiment = experiment.model_copy(update={"data": data})
    stem = re.sub(r"-retrained-\d+$", "", run.name)[:40] + "-retrained"
    name, original = proposed_name(workspace, stem, experiment), Job(run.folder)
    placement = original.placement
    return launch(
        workspace, name, experiment, placement=placement, original=original, progress=progress
    )


def _only(cell: Cell, run: Run, experiment: Experiment) -> Experiment:
    size = experiment.sizes[run.results.training.index(run.results.training_of(cell))]
    rules = [each for each in experiment.rules if Path(each).stem == cell.rules]
    own = {"systems": (cell.system,), "seeds": (cell.seed,), "pairs": (size,) if size else ()}
    own_rules = tuple(rules or experiment.rules[:1])
    return experiment.model_copy(update={**own, "rules": own_rules, "ceiling": False})


def _descendant(workspace: Workspace, data: Data) -> str | None:
    """A corpus of the same languages that shares a file of pairs with `data`."""

    def files(corpus: Data) -> set[object]:
        codes = tuple(language.code for language in corpus.languages)
        return {(codes, each.source, each.target, each.table) for each in corpus.sources}

    for name in corpus_files(workspace):
        with suppress(InputError):
            if files(load_corpus(name, workspace)) & files(data):
                return name
    return None
