"""The systems of one or several runs in one comparison."""

import re
from collections.abc import Iterator, Sequence

from corpus.errors import InputError
from corpus.sample.pairs import LABEL
from eval.comparison import Comparison
from experiment.comparing.runs import Run, RunSystem, mismatch

# A run keeps its notes as plain text, so those that cast doubt on dev or test go by their words.
DOUBTS = re.compile("also stand in the test set|are copies or word-list entries|kept, as single")


def trained_systems(
    runs: Sequence[Run], *, pairs: int | None = None, seed: int | None = None
) -> list[RunSystem]:
    """A run that lacks this amount of data gives its first; one that lacks the seed, all."""
    wanted = runs[0].training(pairs).pairs
    systems = []
    for run in runs:
        amount = run.training(wanted).pairs
        namesake = any(other.name == run.name and other is not run for other in runs)
        # The first run's systems keep their plain names, and so their colours.
        suffix = "" if run is runs[0] else f" · {run.folder if namesake else run.name}"
        for name, every in run.cells_by_system().items():
            if cells := [cell for cell in every if cell.pairs == amount]:
                seeds = [cell for cell in cells if cell.seed == seed] or cells
                systems.append(RunSystem(name + suffix, run, tuple(seeds)))
    return systems


def compare_runs(runs: Sequence[Run], trained: Sequence[RunSystem], split: str) -> Comparison:
    """Some or all of the runs' `trained_systems` on dev or test. The first is the baseline."""
    for other in runs[1:]:
        if cause := mismatch(runs[0], other, split):
            raise InputError(f"{cause} Their scores cannot be compared. Leave one of them out.")
    pairs = next((each.cells[0].pairs for each in trained if each.run is runs[0]), None)
    systems = tuple(each.system(split) for each in trained)
    notes = (*caveats(runs, trained, split), *_unequal_amounts(runs[0], trained))
    shown = pairs if len(runs[0].amounts) > 1 else None
    return Comparison(runs[0].sample(split, pairs), systems, pairs=shown, notes=notes)


def in_running_text(comparison: Comparison, runs: Sequence[Run], split: str) -> Comparison:
    """The same systems, with their cased output scored on the untouched references."""
    for run in runs:
        if not run.results.sets[split].raw_references:
            cause = "this run is from version 0.2, which kept no cased output."
            raise InputError(
                f"{cause} Run it again, or compare folded text.", run.folder, option="--cased"
            )
    cased = comparison.in_running_text(comparison.metrics)
    if not cased or cased.names != comparison.names:
        raise InputError(
            f"The {split} references of these runs differ in case or spacing, so their cased "
            "scores cannot be compared. Compare folded text, or leave out a run.",
            option="--cased",
        )
    return cased


def caveats(runs: Sequence[Run], trained: Sequence[RunSystem], split: str) -> Iterator[str]:
    """What limits how far these systems' scores on dev or test can be trusted."""
    if any(run.results.demonstration for run in runs):
        yield LABEL
    yield from dict.fromkeys(note for each in trained for note in each.rule_notes())
    for run in dict.fromkeys(runs):
        yield from (f"{run.name}: {note}" for note in run.results.notes if DOUBTS.search(note))
    if tuned := [each.name for each in trained if each.system(split).flattered]:
        yield (
            "These systems were tuned on the dev set, which flatters their scores on it: "
            f"{', '.join(tuned)}. Use the test set, or train them again: the dev scores of new "
            "runs are not flattered."
        )


def _unequal_amounts(first: Run, trained: Sequence[RunSystem]) -> Iterator[str]:
    amounts = {each.run: each.cells[0].pairs for each in trained}
    if len(set(amounts.values())) > 1:
        sizes = ", ".join(f"{run.name} {pairs:,}" for run, pairs in amounts.items())
        yield (
            f"These runs had different numbers of real pairs ({sizes}). "
            f"Near-duplicates and word frequencies are those of {first.name}."
        )
