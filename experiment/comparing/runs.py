"""Finished runs, read for comparison. Each file is read, and each output scored, once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from corpus.errors import InputError
from corpus.text import read_lines
from eval.comparison import Sample
from eval.systems import Output, System
from eval.texts import Scoring, Text
from experiment.results import RESULTS, SETTINGS, Cell, TrainingData, is_run, read_results
from experiment.workspace.folder import Workspace
from nmt.curve import Point, read_curve

if TYPE_CHECKING:
    from experiment.translating.translator import Translator


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name
        self.results = read_results(folder)
        self.amounts = sorted(training.pairs for training in self.results.training)
        self.seeds = sorted({cell.seed for cell in self.results.runs})
        self._texts: dict[str, Text] = {}
        self._samples: dict[tuple[str, int], Sample] = {}
        self._outputs: dict[str, Output] = {}

    def training(self, pairs: int | None = None) -> TrainingData:
        """The data with this many real pairs if the run has it, or else its first."""
        every = self.results.training
        return next((each for each in every if each.pairs == pairs), every[0])

    def sample(self, split: str, pairs: int | None = None) -> Sample:
        training, held_out = self.training(pairs), self.results.sets[split]
        if (split, training.pairs) not in self._samples:
            flags = [line == "1" for line in self.lines(training.near_duplicates[split])]
            self._samples[split, training.pairs] = Sample(
                f"the {split} set of {self.name}"
                + " (a demonstration)" * self.results.demonstration,
                (self._text(held_out.references),),
                self._text(held_out.source),
                np.array(flags),
                Counter(" ".join(self.lines(training.target)).lower().split()),
                (self.folder / training.source, self.folder / training.target),
            )
        return self._samples[split, training.pairs]

    def output(self, cell: Cell, split: str) -> Output:
        path = (cell.dev if split == "dev" else cell).hypotheses
        if path not in self._outputs:
            references = [self._text(self.results.sets[split].references)]
            self._outputs[path] = Output(self._text(path), references)
        return self._outputs[path]

    def studio_choices(self, workspace: Workspace) -> dict[str, str] | None:
        """The workspace's names for this run's corpus and rules, or None if it lacks either."""
        from experiment.config import load_experiment  # slow, and only pages ask
        from experiment.workspace.corpora import corpus_name
        from experiment.workspace.rule_sets import rule_sources

        rules = next((cell.rules for cell in self.results.runs if cell.rules), None)
        with suppress(InputError):
            corpus = corpus_name(workspace, load_experiment(self.folder / SETTINGS).data)
            if corpus and (not rules or rules in rule_sources(workspace)):
                return {"corpus": corpus} | ({"rules": rules} if rules else {})
        return None

    def lines(self, path: str) -> Iterator[str]:
        return read_lines(self.folder / path)

    def _text(self, path: str) -> Text:
        if path not in self._texts:
            scoring = Scoring(self.results.tokenisers["target"], applied=True)
            self._texts[path] = Text(self.lines(path), scoring, name=str(self.folder / path))
        return self._texts[path]


@dataclass(frozen=True)
class RunSystem:
    """One system of one run, with one amount of data."""

    name: str
    run: Run
    cells: tuple[Cell, ...]
    """One for each seed."""

    def system(self, split: str) -> System:
        outputs = tuple(self.run.output(cell, split) for cell in self.cells)
        flattered = split == "dev" and self.run.results.flattered(self.cells[0])
        return System(self.name, outputs, flattered)

    def curves(self) -> list[list[Point]]:
        return [read_curve(self.run.folder / cell.folder / "model") for cell in self.cells]

    def translator(self) -> "Translator":
        """The first seed's."""
        return _translator(self.run, self.run.results.runs.index(self.cells[0]))


def finished_runs(workspace: Workspace) -> list[str]:
    folders = (workspace.path("runs", name) for name in workspace.names("runs"))
    return [folder.name for folder in folders if (folder / RESULTS).exists() and is_run(folder)]


def open_run(folder: Path) -> Run:
    results = folder / RESULTS
    return _open_run(folder.resolve(), results.stat().st_mtime_ns if results.exists() else 0)


@lru_cache(maxsize=12)
def _open_run(folder: Path, _finished: int) -> Run:
    return Run(folder)


@lru_cache(maxsize=12)
def _translator(run: Run, cell: int) -> "Translator":
    from experiment.translating.translator import load_translator  # it imports torch

    return load_translator(run.folder, run.results.runs[cell])


def mismatch(run: Run, other: Run, split: str) -> str | None:
    """Why two runs' scores on dev or test mean different things, if they do."""
    ours, theirs = run.sample(split), other.sample(split)
    if ours.digest == theirs.digest:
        return None
    both = f"The runs {run.name} and {other.name}"
    references = [sample.references[0] for sample in (ours, theirs)]
    if references[0].digest == references[1].digest:
        return f"{both} translate different source sentences in their {split} sets."
    if references[0].untokenised == references[1].untokenised:
        names = " and ".join(text.scoring.tokeniser for text in references)
        return f"{both} tokenise their {split} sets differently ({names})."
    return f"{both} have different {split} sets ({len(ours):,} and {len(theirs):,} lines)."
