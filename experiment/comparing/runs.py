"""Finished runs, read for comparison. Each file is read, and each output scored, once."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from corpus.text import read_lines, read_whole
from eval.metrics import QUALITY_METRICS
from eval.sample import Sample
from eval.systems import GridScore, Output, System
from eval.texts import Text
from experiment.results import RESULTS, Cell, ScoredOutput, Scores, TrainingData, read_results
from experiment.scoring import read_text


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name
        self.results = read_results(folder)
        self.amounts = sorted(training.pairs for training in self.results.training)
        self.seeds = sorted({cell.seed for cell in self.results.runs})
        self._references = cache(self._read_references)
        self._sample = cache(self._read_sample)
        self.output = cache(self._read_output)

    def training(self, pairs: int | None = None) -> TrainingData:
        """The data with this many real pairs if the run has it, or else its first."""
        every = self.results.training
        return next((each for each in every if each.pairs == pairs), every[0])

    def sample(self, split: str, pairs: int | None = None) -> Sample:
        return self._sample(split, self.training(pairs).pairs)

    def cells_by_system(self) -> dict[str, list[Cell]]:
        """A system that was trained with several rule sets has a name for each."""
        cells, named = self.results.runs, defaultdict(list)
        variants = Counter(system for system, _ in {(cell.system, cell.rules) for cell in cells})
        for cell in cells:
            several = variants[cell.system] > 1
            named[f"{cell.system} ({cell.rules})" if several else cell.system].append(cell)
        return named

    def lines(self, path: str) -> Iterator[str]:
        return read_lines(self.folder / path)

    def _read(self, side: str, folded: str, running: str | None, like: Text | None = None) -> Text:
        return read_text(self.folder, folded, running, self.results.tokeniser(side), like)

    def _read_references(self, split: str) -> Text:
        held_out = self.results.sets[split]
        return self._read("target", held_out.references, held_out.raw_references)

    def _read_sample(self, split: str, pairs: int) -> Sample:
        training, held_out = self.training(pairs), self.results.sets[split]
        return Sample(
            f"the {split} set of {self.name}" + " (a demonstration)" * self.results.demonstration,
            (self._references(split),),
            self._read("source", held_out.source, held_out.raw_source),
            np.array([line == "1" for line in self.lines(training.near_duplicates[split])]),
            Counter(" ".join(self.lines(training.target)).lower().split()),
            (self.folder / training.source, self.folder / training.target),
            (self.results.language("source").name, self.results.language("target").name),
        )

    def _read_output(self, folded: str, running: str | None, split: str) -> Output:
        references = self._references(split)
        return Output(self._read("target", folded, running, references), [references])


@dataclass(frozen=True)
class RunSystem:
    """One system of one run, with one amount of data."""

    name: str
    run: Run
    cells: tuple[Cell, ...]
    """One for each seed."""

    def system(self, split: str) -> System:
        def scored(cell: Cell) -> ScoredOutput:
            return cell.dev if split == "dev" else cell

        def output(cell: Cell) -> Output:
            return self.run.output(scored(cell).hypotheses, scored(cell).cased_hypotheses, split)

        def value(cell: Cell, scores: Scores, metric: str) -> float:
            recorded = scores.of(metric)  # version 0.2 recorded no chrF++
            return output(cell).score(metric) if recorded is None else recorded

        first, results = self.cells[0], self.run.results
        outputs = tuple(map(output, self.cells))
        grid = tuple(
            GridScore(cell.pairs, metric, value(cell, scores, metric), cased)
            for cell in results.runs
            if (cell.system, cell.rules) == (first.system, first.rules)
            for cased, scores in ((False, scored(cell)), (True, scored(cell).cased))
            if scores
            for metric in QUALITY_METRICS
        )
        return System(self.name, outputs, split == "dev" and results.flattered(first), grid)

    def rule_notes(self) -> list[str]:
        """Those of the run's notes that come from this system's rules."""
        files = (self.run.folder / self.cells[0].folder / "rules").glob("*")
        rules = _letters("".join(map(read_whole, files)))
        return [note for note in self.run.results.notes if _letters(note) in rules]


def _letters(text: str) -> str:
    """Leaves out the escapes and the spacing, which a note loses when its file is read."""
    return "".join(text.replace("\\", "").split())


def open_run(folder: Path) -> Run:
    results = folder / RESULTS
    return _open_run(folder.resolve(), results.stat().st_mtime_ns if results.exists() else 0)


@lru_cache(maxsize=12)
def _open_run(folder: Path, _finished: int) -> Run:
    return Run(folder)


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
        names = " and ".join(text.scoring.cutting for text in references)
        return f"{both} tokenise their {split} sets differently ({names})."
    return f"{both} have different {split} sets ({len(ours):,} and {len(theirs):,} lines)."
