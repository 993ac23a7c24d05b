"""What differs between two trained systems: their rules, lexicon, data and settings."""

import json
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import unified_diff
from itertools import islice
from typing import Any

from corpus.errors import InputError
from experiment.comparing.runs import Run, RunSystem, mismatch, open_run
from experiment.config import Experiment
from experiment.jobs.lineage import original_of
from experiment.results import RESULTS, SETTINGS
from experiment.settings import read_settings
from lexicon.lexicon import ENTRIES_FILE, Lexicon
from runtime.cache import fingerprint

BETWEEN_SIDES = " ||| "
# Words for the reader, and where dev and test are stored: the digests under Data tell those apart.
_NOT_SETTINGS = ("description", "data.description", "data.split.file", "data.split.among")


@dataclass(frozen=True)
class Change:
    topic: str
    summary: str
    lines: Sequence[str]
    """As in a diff: each starts with -, +, a space, or @ where lines are skipped."""


def predecessor(run: Run, earlier: Iterable[Run]) -> Run:
    """A clone's original, or the latest of the last few runs with this dev set, or the run."""
    if (original := original_of(run.folder)) and (original / RESULTS).exists():
        return open_run(original)
    return next((each for each in islice(earlier, 5) if not mismatch(run, each, "dev")), run)


def counterpart(candidates: Sequence[RunSystem], other: RunSystem | None) -> int:
    """The index of the likeliest system to hold against `other`, or else of the last.

    In another run that is its namesake. In its own run it is the last of the others.
    """

    def likeness(index: int) -> tuple[bool, ...]:
        own = candidates[index]
        if other is None:
            return (own.cells[0].pairs == candidates[0].cells[0].pairs,)
        cell, wanted = own.cells[0], other.cells[0]
        alike = cell.pairs == wanted.pairs, cell.system == wanted.system, own.name == other.name
        return cell is not wanted, *alike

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
        _rules_change(_rules(before), _rules(after)),
        _keyed_change("Lexicon", _preferred(before), _preferred(after), " → "),
        _data_change(before, after),
        _settings_change(_settings(before), _settings(after)),
    ]


def _rules_change(before: Sequence[str], after: Sequence[str]) -> Change:
    diff = list(unified_diff(before, after, lineterm=""))[3:]  # without its headings
    marks = Counter(line[0] for line in diff)
    summary = f"{marks['+']:,} lines added, {marks['-']:,} removed" if diff else "the same"
    lines = ["@" if line[0] == "@" else line for line in diff]
    return Change("Rules", summary if before or after else "none used", lines)


def _keyed_change(
    topic: str, before: Mapping[str, str], after: Mapping[str, str], between: str
) -> Change:
    keys = [key for key in {**after, **before} if before.get(key) != after.get(key)]
    lines = [
        f"{mark}{key}{between}{side[key]}"
        for key in keys
        for mark, side in (("-", before), ("+", after))
        if key in side
    ]
    added, removed = len(after.keys() - before.keys()), len(before.keys() - after.keys())
    summary = f"{len(keys) - added - removed:,} changed, {added:,} added, {removed:,} removed"
    return Change(topic, summary if keys else "the same" if after else "none used", lines)


def _rules(system: RunSystem) -> list[str]:
    folder = f"{system.cells[0].folder}/rules"
    names = sorted(path.name for path in (system.run.folder / folder).glob("*"))
    return [line for name in names for line in system.run.lines(f"{folder}/{name}")]


def _preferred(system: RunSystem) -> dict[str, str]:
    """Each entry's first choice, the most used entries first."""
    folder = system.run.folder / system.cells[0].folder
    if not (folder / ENTRIES_FILE).exists():
        return {}
    lexicon, weights = Lexicon.load(folder), defaultdict[str, float](float)
    for entry in lexicon.entries:
        weights[entry.bridge] += entry.weight
    words = sorted(weights, key=weights.__getitem__, reverse=True)
    return {word: lexicon.look_up(word)[0].translation or "(left out)" for word in words}


def _data_change(before: RunSystem, after: RunSystem) -> Change:
    facts = _keyed_change("Data", _data(before), _data(after), ": ").lines
    old, new = _real_pairs(before), _real_pairs(after)
    lines = [*facts, *(f"-{pair}" for pair in old - new), *(f"+{pair}" for pair in new - old)]
    summary = f"{(new - old).total():,} real pairs added, {(old - new).total():,} removed"
    return Change("Data", summary if old != new else "differs" if facts else "the same", lines)


def _data(system: RunSystem) -> dict[str, str]:
    run = system.run
    training = run.training(system.cells[0].pairs)
    texts = {"monolingual": (training.monolingual, training.monolingual_digest)}
    texts |= {name: (len(run.sample(name)), run.sample(name).digest) for name in run.results.sets}
    sizes = {name: f"{size:,} lines, digest {digest[:8]}" for name, (size, digest) in texts.items()}
    return {"real pairs": f"{training.pairs:,}", **sizes}


def _real_pairs(system: RunSystem) -> Counter[str]:
    training = system.run.training(system.cells[0].pairs)
    sides = zip(system.run.lines(training.source), system.run.lines(training.target), strict=True)
    return Counter(map(BETWEEN_SIDES.join, sides))


def _settings_change(before: Mapping[str, Any], after: Mapping[str, Any]) -> Change:
    """Each run has its own copies of files, so they count as changed only if their content has."""

    def content(value: Any) -> str:
        return json.dumps(value, default=lambda file: file.exists() and fingerprint(file))

    kept = {
        key: value
        for key, value in before.items()
        if key in after and (value == after[key] or content(value) == content(after[key]))
    }
    old, new = (
        {key: json.dumps(value, ensure_ascii=False, default=str) for key, value in side.items()}
        for side in (before, {**after, **kept})
    )
    return _keyed_change("Settings", old, new, " = ")


def _settings(system: RunSystem) -> dict[str, Any]:
    """The run's settings, with the lists that span its grid cut down to this system's cell."""
    path, cell = system.run.folder / SETTINGS, system.cells[0]
    try:  # with defaults filled in, so that stating one is no change
        table = read_settings(path, Experiment).model_dump(exclude_none=True)
    except InputError:  # such as when the corpus has moved
        table = tomllib.loads("\n".join(system.run.lines(SETTINGS)))
    seeds = [each.seed for each in system.cells]
    own = {"systems": cell.system, "pairs": cell.pairs, "rules": cell.rules, "seeds": seeds}
    return dict(_flat(table | own))


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        elif value is not None and prefix + key not in _NOT_SETTINGS:
            yield prefix + key, value
