"""Lining up the systems of several runs, and outputs from elsewhere, in one comparison."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from corpus.errors import InputError
from corpus.sample.pairs import LABEL
from eval.comparison import Comparison
from eval.metrics import QUALITY_METRICS
from eval.systems import GridScore, System
from experiment.comparing.files import doubts
from experiment.comparing.runs import Run, RunSystem, mismatch
from experiment.results import Cell

FLATTERED = (
    "These systems were tuned on the dev set, which flatters their scores on it: {}. Use the test "
    "set, or train them again: the dev scores of new runs are not flattered."
)
TOKENISED_ELSEWHERE = (
    "This corpus came tokenised. If its conventions differ from those of the uploads, their BLEU "
    "and RIBES are too low; chrF is not affected."
)


def trained_systems(
    runs: Sequence[Run], *, pairs: int | None = None, seed: int | None = None
) -> list[RunSystem]:
    """A run that lacks this amount of data gives its first; one that lacks the seed, all."""
    wanted = runs[0].training(pairs).pairs
    groups: dict[tuple[str, Run], list[Cell]] = {}
    for name, run, cell in _named_cells(runs):
        if cell.pairs == run.training(wanted).pairs:
            groups.setdefault((name, run), []).append(cell)
    return [
        RunSystem(name, run, tuple([cell for cell in cells if cell.seed == seed] or cells))
        for (name, run), cells in groups.items()
    ]


def compare_runs(runs: Sequence[Run], trained: Sequence[RunSystem], split: str) -> Comparison:
    """Some or all of the runs' `trained_systems` on dev or test. The first is the baseline."""
    for other in runs[1:]:
        if cause := mismatch(runs[0], other, split):
            raise InputError(f"{cause} Their scores cannot be compared. Leave one of them out.")
    pairs = next((each.cells[0].pairs for each in trained if each.run is runs[0]), None)
    sample = runs[0].sample(split, pairs)
    grid = tuple(
        GridScore(name, cell.pairs, metric, getattr(cell.dev if split == "dev" else cell, metric))
        for name, _, cell in _named_cells(runs)
        if any(each.name == name for each in trained)
        for metric in QUALITY_METRICS
    )
    systems = tuple(each.system(split) for each in trained)
    notes = tuple(_notes(runs, trained))
    if tuned := [system.name for system in systems if system.flattered]:
        notes += (FLATTERED.format(", ".join(tuned)),)
    shown = pairs if len(runs[0].amounts) > 1 else None
    return Comparison(sample, systems, pairs=shown, grid=grid, notes=notes)


def with_outside_systems(comparison: Comparison, systems: Sequence[System]) -> Comparison:
    """Add outputs from elsewhere, which stand at the same height for every amount of data."""
    grid = tuple(
        GridScore(system.name, None, metric, system.outputs[0].score(metric))
        for system in systems
        for metric in QUALITY_METRICS
    )
    notes = [*comparison.notes, *doubts(comparison.sample, systems)]
    if systems and comparison.sample.references[0].scoring.tokeniser == "spaces":
        notes.append(TOKENISED_ELSEWHERE)
    every = (*comparison.systems, *systems)
    return replace(comparison, systems=every, grid=comparison.grid + grid, notes=tuple(notes))


def _named_cells(runs: Sequence[Run]) -> Iterator[tuple[str, Run, Cell]]:
    """The first run's systems keep their plain names, and so their colours."""
    for run in runs:
        rule_sets = {(cell.system, cell.rules) for cell in run.results.runs}
        variants = Counter(system for system, _ in rule_sets)
        namesake = any(other.name == run.name and other is not run for other in runs)
        for cell in run.results.runs:
            name = f"{cell.system} ({cell.rules})" if variants[cell.system] > 1 else cell.system
            where = run.folder if namesake else run.name
            yield name if run is runs[0] else f"{name} · {where}", run, cell


def _notes(runs: Sequence[Run], trained: Sequence[RunSystem]) -> Iterator[str]:
    if any(run.results.demonstration for run in runs):
        yield LABEL
    amounts = {each.run.name: each.cells[0].pairs for each in trained}
    if len(set(amounts.values())) > 1:
        sizes = ", ".join(f"{name} {pairs:,}" for name, pairs in amounts.items())
        yield (
            f"These runs had different numbers of real pairs ({sizes}). "
            f"Near-duplicates and word frequencies are those of {runs[0].name}."
        )
