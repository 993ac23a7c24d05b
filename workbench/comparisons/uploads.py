"""Outputs from elsewhere, kept in the workspace as plain text.

`comparisons/NAME/` holds a test set of the user's own with its outputs. Outputs for a run's dev
or test set go in `outputs/DIGEST/`, so they appear beside every run that has that set.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, unquote

from pydantic import PositiveInt

from corpus.errors import InputError
from corpus.files import new_folder, write_lines
from corpus.text import read_lines
from eval.comparison import Comparison, Sample
from eval.systems import Output, System
from eval.texts import Text
from experiment.comparing.files import compare_files, unused_name
from experiment.settings import read_settings, write_settings
from experiment.workspace.folder import MAX_NAME_LENGTH, Workspace
from runtime.sections import Section

SETTINGS = "comparison.toml"
OUTPUTS = "outputs"
_STORED_NAME = re.compile(r"(\d+) (.+)\.txt")
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*%]')


class SavedScoring(Section):
    tokeniser: str
    cased: bool
    references: PositiveInt


def saved_comparisons(workspace: Workspace) -> list[str]:
    names = workspace.names("comparisons")
    return [name for name in names if (workspace.path("comparisons", name) / SETTINGS).exists()]


def save_comparison(
    folder: Path, comparison: Comparison, training: Path | None = None, *, encoding: str = "utf-8"
) -> None:
    """Keep what `compare_files` read."""
    if folder.exists():
        raise InputError(f"There is a comparison called '{folder.name}'. Choose another name.")
    sample = comparison.sample
    scoring = sample.references[0].scoring
    with new_folder(folder) as new:
        for number, text in enumerate(sample.references, 1):
            write_lines(new / f"reference-{number}.txt", text.lines)
        if sample.source:
            write_lines(new / "source.txt", sample.source.lines)
        if training:
            write_lines(new / "training.txt", read_lines(training, encoding=encoding))
        for system in comparison.systems:
            _save_output(new / OUTPUTS, system.name, system.outputs[0].text.lines)
        count = len(sample.references)
        stored = SavedScoring(tokeniser=scoring.tokeniser, cased=scoring.cased, references=count)
        write_settings(new / SETTINGS, stored)


def load_sample(folder: Path) -> Sample:
    return _load_sample(folder, (folder / SETTINGS).stat().st_mtime_ns)


@lru_cache(maxsize=8)
def _load_sample(folder: Path, _saved: int) -> Sample:
    stored = read_settings(folder / SETTINGS, SavedScoring)
    source, training = (folder / f"{name}.txt" for name in ("source", "training"))
    sample = compare_files(
        [folder / f"reference-{number + 1}.txt" for number in range(stored.references)],
        [],
        source=source if source.exists() else None,
        training=training if training.exists() else None,
        tokeniser=stored.tokeniser,
        cased=stored.cased,
    ).sample
    return replace(sample, name=folder.name)


def outputs_beside_runs(workspace: Workspace, sample: Sample) -> Path:
    return workspace.path("outputs", sample.digest)


def add_outputs(folder: Path, sample: Sample, outputs: Sequence[tuple[str, Sequence[str]]]) -> None:
    """Save all or none. Each is a name, and lines in the form of the sample's references."""
    for name, lines in outputs:
        Output(Text(lines, sample.references[0].scoring, name=name), sample.references)
    for name, lines in outputs:
        _save_output(folder, name, lines)


def _save_output(folder: Path, name: str, lines: Sequence[str]) -> None:
    """Files are numbered in the order they came. None is ever replaced."""
    saved = saved_outputs(folder)
    number = max(map(_number, saved.values()), default=0) + 1
    write_lines(folder / _file_name(number, unused_name(name[:MAX_NAME_LENGTH], saved)), lines)


def rename_output(folder: Path, old: str, new: str) -> None:
    """It keeps its number, and so its place among the others."""
    saved = saved_outputs(folder)
    if old not in saved:
        raise InputError(f"There is no '{old}' any more. It was renamed or removed.")
    if new in saved:
        raise InputError(f"The name '{new}' is taken. Choose another.")
    if not 0 < len(new) <= MAX_NAME_LENGTH:
        raise InputError(f"Give a name of 1 to {MAX_NAME_LENGTH} characters.")
    saved[old].rename(folder / _file_name(_number(saved[old]), new))


def _file_name(number: int, name: str) -> str:
    safe = _NOT_IN_FILE_NAMES.sub(lambda found: quote(found[0], safe=""), name)
    return f"{number} {safe}.txt"


def _number(path: Path) -> int:
    return int(path.name.split()[0])


def saved_outputs(folder: Path) -> dict[str, Path]:
    saved: dict[str, Path] = {}
    found = filter(None, (_STORED_NAME.fullmatch(path.name) for path in folder.glob("*.txt")))
    for each in sorted(found, key=lambda each: (int(each[1]), each[2])):
        # One that comes back from the trash may find its name taken.
        saved[unused_name(unquote(each[2]), saved)] = folder / each[0]
    return saved


def load_outputs(folder: Path, sample: Sample, *, taken: Sequence[str] = ()) -> list[System]:
    """Their names are kept apart from those in `taken`."""
    return [
        System(unused_name(name, taken), (_load(path, path.stat().st_mtime_ns, sample.references),))
        for name, path in saved_outputs(folder).items()
    ]


@lru_cache(maxsize=32)
def _load(path: Path, _saved: int, references: tuple[Text, ...]) -> Output:
    return Output(Text(read_lines(path), references[0].scoring, name=str(path)), references)
