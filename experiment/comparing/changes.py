"""What differs between two trained systems: their rules, lexicon, data and settings."""

import json
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import unified_diff
from typing import Any

from corpus.errors import InputError
from experiment.comparing.runs import RunSystem
from experiment.config import Experiment
from experiment.results import SETTINGS
from experiment.settings import format_settings, read_settings
from lexicon.lexicon import ENTRIES_FILE, Lexicon


@dataclass(frozen=True)
class Change:
    topic: str
    summary: str
    lines: Sequence[str]
    """As in a diff: each starts with -, +, a space, or @ where lines are skipped."""


def counterpart(candidates: Sequence[RunSystem], other: RunSystem | None) -> int:
    """The index of the likeliest system to hold against `other`, or else of the last.

    In another run that is its namesake. In its own run it is the last of the others.
    """

    def likeness(index: int) -> tuple[bool, ...]:
        own = candidates[index]
        if other is None:
            return (own.cells[0].pairs == candidates[0].cells[0].pairs,)
        cell, wanted = own.cells[0], other.cells[0]
        same_name = own.name == other.name
        return (
            cell is not wanted,
            cell.pairs == wanted.pairs,
            cell.system == wanted.system,
            same_name,
        )

    return max(reversed(range(len(candidates))), key=likeness)


def told_apart(before: RunSystem, after: RunSystem) -> tuple[RunSystem, RunSystem]:
    """The same two, under names that differ."""
    if before.run is not after.run:
        return replace(before, name=f"{before.name} · {before.run.name}"), after
    if before.name == after.name:
        return replace(before, name=f"{before.name} · {before.cells[0].pairs:,} pairs"), after
    return before, after


def changes(before: RunSystem, after: RunSystem) -> list[Change]:
    return [
        _diff("Rules", _rules(before), _rules(after), context=3),
        _lexicon_change(_preferred(before), _preferred(after)),
        _data_change(before, after),
        _diff("Settings", _settings(before), _settings(after), context=0),
    ]


def _diff(topic: str, before: Sequence[str], after: Sequence[str], *, context: int) -> Change:
    lines = list(unified_diff(before, after, n=context, lineterm=""))[3:]
    marks = Counter(line[0] for line in lines)
    summary = f"{marks['+']:,} added, {marks['-']:,} removed" if lines else "the same"
    shown = ["@" if line[0] == "@" else line for line in lines if context or line[0] != "@"]
    return Change(topic, summary if before or after else "none used", shown)


def _rules(system: RunSystem) -> list[str]:
    folder = f"{system.cells[0].folder}/rules"
    names = sorted(path.name for path in (system.run.folder / folder).glob("*"))
    return [line for name in names for line in system.run.lines(f"{folder}/{name}")]


def _preferred(system: RunSystem) -> dict[str, str]:
    """Each English entry's first choice, the most used entries first."""
    folder = system.run.folder / system.cells[0].folder
    if not (folder / ENTRIES_FILE).exists():
        return {}
    lexicon, weights = Lexicon.load(folder), dict[str, float]()
    for entry in lexicon.entries:
        weights[entry.english] = weights.get(entry.english, 0) + entry.weight
    words = sorted(weights, key=weights.__getitem__, reverse=True)
    return {word: lexicon.look_up(word)[0].translation or "(left out)" for word in words}


def _lexicon_change(before: Mapping[str, str], after: Mapping[str, str]) -> Change:
    words = [word for word in {**after, **before} if before.get(word) != after.get(word)]
    lines = [
        f"{mark}{word} → {side[word]}"
        for word in words
        for mark, side in (("-", before), ("+", after))
        if word in side
    ]
    added, removed = len(after.keys() - before.keys()), len(before.keys() - after.keys())
    changed = len(words) - added - removed
    summary = f"{changed:,} first choices changed, {added:,} added, {removed:,} removed"
    return Change("Lexicon", summary if words else "the same" if after else "none used", lines)


def _data_change(before: RunSystem, after: RunSystem) -> Change:
    facts = _diff("Data", _data(before), _data(after), context=0).lines
    old, new = _real_pairs(before), _real_pairs(after)
    lines = [*facts, *(f"-{pair}" for pair in old - new), *(f"+{pair}" for pair in new - old)]
    summary = f"{(new - old).total():,} real pairs added, {(old - new).total():,} removed"
    return Change("Data", summary if old != new else "differs" if facts else "the same", lines)


def _data(system: RunSystem) -> list[str]:
    run = system.run
    training = run.training(system.cells[0].pairs)
    samples = {split: run.sample(split) for split in run.results.sets}
    return [
        f"real pairs: {training.pairs:,}",
        f"monolingual lines: {training.monolingual:,} (digest {training.monolingual_digest[:8]})",
        *(
            f"{name} lines: {len(each):,} (digest {each.digest[:8]})"
            for name, each in samples.items()
        ),
    ]


def _real_pairs(system: RunSystem) -> Counter[str]:
    training = system.run.training(system.cells[0].pairs)
    sides = zip(system.run.lines(training.source), system.run.lines(training.target), strict=True)
    return Counter(map(" ||| ".join, sides))


def _settings(system: RunSystem) -> list[str]:
    """The run's settings, with the lists that span its grid cut down to this system's cell."""
    path, cell = system.run.folder / SETTINGS, system.cells[0]
    try:  # with defaults filled in, so that stating one is no change
        table = tomllib.loads(format_settings(read_settings(path, Experiment)))
    except InputError:  # such as when the corpus has moved
        table = tomllib.loads("\n".join(system.run.lines(SETTINGS)))
    seeds = [each.seed for each in system.cells]
    own = {"systems": cell.system, "pairs": cell.pairs, "rules": cell.rules, "seeds": seeds}
    return sorted(_flat(table | own))


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        elif value is not None:
            yield f"{prefix}{key} = {json.dumps(value, ensure_ascii=False, default=str)}"
