"""Finished runs, read for comparison. Each file is read, and each output scored, once."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from corpus.text import read_lines, read_whole
from eval.comparison import Sample
from eval.metrics import QUALITY_METRICS
from eval.systems import GridScore, Output, System
from eval.texts import Scoring, Text
from experiment.results import RESULTS, Cell, ScoredOutput, TrainingData, read_results


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name
        self.results = read_results(folder)
        self.amounts = sorted(training.pairs for training in self.results.training)
        self.seeds = sorted({cell.seed for cell in self.results.runs})
        self._text = cache(self._read)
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

    def _read(self, path: str) -> Text:
        scoring = Scoring(self.results.tokenisers["target"], applied=True)
        return Text(self.lines(path), scoring, name=str(self.folder / path))

    def _read_sample(self, split: str, pairs: int) -> Sample:
        training, held_out = self.training(pairs), self.results.sets[split]
        return Sample(
            f"the {split} set of {self.name}" + " (a demonstration)" * self.results.demonstration,
            (self._text(held_out.references),),
            self._text(held_out.source),
            np.array([line == "1" for line in self.lines(training.near_duplicates[split])]),
            Counter(" ".join(self.lines(training.target)).lower().split()),
            (self.folder / training.source, self.folder / training.target),
        )

    def _read_output(self, path: str, split: str) -> Output:
        return Output(self._text(path), [self._text(self.results.sets[split].references)])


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

        first, results = self.cells[0], self.run.results
        outputs = tuple(self.run.output(scored(cell).hypotheses, split) for cell in self.cells)
        grid = tuple(
            GridScore(cell.pairs, metric, getattr(scored(cell), metric))
            for cell in results.runs
            if (cell.system, cell.rules) == (first.system, first.rules)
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
        names = " and ".join(text.scoring.tokeniser for text in references)
        return f"{both} tokenise their {split} sets differently ({names})."
    return f"{both} have different {split} sets ({len(ours):,} and {len(theirs):,} lines)."
