"""Outputs from elsewhere, kept in the workspace as plain text.

`comparisons/NAME/` holds a test set of the user's own with its outputs. Outputs for a run's dev
or test set go in `outputs/DIGEST/`, so they appear beside every run that has that set. There,
a `.txt` file holds folded tokens, and a `.raw` file running text.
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
from corpus.languages import Language
from corpus.text import read_lines
from eval.comparison import Comparison
from eval.sample import Sample
from eval.systems import Output, System
from eval.texts import Text
from experiment.comparing.files import compare_files, unused_name
from experiment.settings import read_settings, write_settings
from experiment.workspace.folder import MAX_NAME_LENGTH, Workspace
from runtime.sections import Section

SETTINGS = "comparison.toml"
OUTPUTS = "outputs"
_STORED_NAME = re.compile(r"(\d+) (.+)\.(?:txt|raw)")
_AS_THE_REFERENCES, _RUNNING = ".txt", ".raw"
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*%]')


class SavedScoring(Section):
    tokeniser: str
    cased: bool
    references: PositiveInt
    letters: str = ""
    separators: str = ""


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
            write_lines(new / f"reference-{number}.txt", text.raw)
        if sample.source:
            write_lines(new / "source.txt", sample.source.lines)
        if training:
            write_lines(new / "training.txt", read_lines(training, encoding=encoding))
        for system in comparison.systems:
            _save_output(new / OUTPUTS, system.name, system.outputs[0].text.raw)
        stored = SavedScoring(
            tokeniser=scoring.tokeniser,
            cased=scoring.cased,
            references=len(sample.references),
            letters=scoring.letters,
            separators=scoring.separators,
        )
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
        language=Language("", "", letters=stored.letters, separators=stored.separators),
    ).sample
    return replace(sample, name=folder.name)


def outputs_beside_runs(workspace: Workspace, sample: Sample) -> Path:
    return workspace.path("outputs", sample.digest)


def add_outputs(
    folder: Path,
    sample: Sample,
    outputs: Sequence[tuple[str, Sequence[str]]],
    *,
    tokenized: bool = False,
) -> None:
    """Save all or none. Each is a name and its lines, which beside a run may be `tokenized`."""
    reader, suffix = sample.references[0].scoring.reader, _AS_THE_REFERENCES
    if reader and tokenized:
        words = replace(reader, tokenized=True).words
        outputs = [(name, [" ".join(words(line)) for line in own]) for name, own in outputs]
    elif reader:
        suffix = _RUNNING
    for name, lines in outputs:
        _output(lines, name, suffix, sample.references)
    for name, lines in outputs:
        _save_output(folder, name, lines, suffix)


def _save_output(
    folder: Path, name: str, lines: Sequence[str], suffix: str = _AS_THE_REFERENCES
) -> None:
    """Files are numbered in the order they came. None is ever replaced."""
    saved = saved_outputs(folder)
    number = max(map(_number, saved.values()), default=0) + 1
    name = unused_name(name[:MAX_NAME_LENGTH], saved)
    write_lines(folder / _file_name(number, name, suffix), lines)


def rename_output(folder: Path, old: str, new: str) -> None:
    """It keeps its number, and so its place among the others."""
    saved = saved_outputs(folder)
    if old not in saved:
        raise InputError(f"There is no '{old}' any more. It was renamed or removed.")
    if new in saved:
        raise InputError(f"The name '{new}' is taken. Choose another.")
    if not 0 < len(new) <= MAX_NAME_LENGTH:
        raise InputError(f"Give a name of 1 to {MAX_NAME_LENGTH} characters.")
    saved[old].rename(folder / _file_name(_number(saved[old]), new, saved[old].suffix))


def _file_name(number: int, name: str, suffix: str) -> str:
    safe = _NOT_IN_FILE_NAMES.sub(lambda found: quote(found[0], safe=""), name)
    return f"{number} {safe}{suffix}"


def _number(path: Path) -> int:
    return int(path.name.split()[0])


def saved_outputs(folder: Path) -> dict[str, Path]:
    saved: dict[str, Path] = {}
    found = filter(None, (_STORED_NAME.fullmatch(path.name) for path in folder.glob("*")))
    for each in sorted(found, key=lambda each: (int(each[1]), each[2])):
        # One that comes back from the trash may find its name taken.
        saved[unused_name(unquote(each[2]), saved)] = folder / each[0]
    return saved


def load_outputs(folder: Path, sample: Sample, *, taken: Sequence[str] = ()) -> list[System]:
    return load_files(saved_outputs(folder), sample, taken=taken)


def load_files(files: dict[str, Path], sample: Sample, *, taken: Sequence[str]) -> list[System]:
    """Their names are kept apart from those in `taken`."""
    return [
        System(unused_name(name, taken), (_load(path, path.stat().st_mtime_ns, sample.references),))
        for name, path in files.items()
    ]


@lru_cache(maxsize=32)
def _load(path: Path, _saved: int, references: tuple[Text, ...]) -> Output:
    return _output(list(read_lines(path)), str(path), path.suffix, references)


def _output(lines: Sequence[str], name: str, suffix: str, references: Sequence[Text]) -> Output:
    like, running = references[0], None
    if suffix == _RUNNING and like.scoring.reader:
        running = like.running and Text(lines, like.running.scoring, name=name)
        words = replace(like.scoring.reader, tokenized=False).words
        lines = [" ".join(words(line)) for line in lines]
    return Output(Text(lines, like.scoring, name=name, running=running), references)
