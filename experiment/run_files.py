"""Which files in a run's folder are ours to replace or remove. All others are the user's."""

import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import tomli_w

from corpus.errors import InputError
from corpus.files import write_lines
from experiment.jobs.job import FILES
from experiment.results import MARK, RESULTS, SETTINGS, read_results
from runtime.cache import fingerprint

Record = set[tuple[str, str]]
"""The path inside the run, and the digest, of each file as we wrote it."""

_CELL_FILES = (
    "lexicon.tsv",
    "morphs.json",
    "examples.tsv",
    "rules/**/*.rules",
    "model/**/model.safetensors",
    "model/**/phrases.safetensors",
    "model/**/weights.safetensors",
    "model/**/curve.json",
)
SECONDS_TO_COPY = 60


def record_of(run: Path, files: Iterable[Path]) -> Record:
    """A link is never ours."""
    plain = (file for file in files if file.is_file() and not file.is_symlink())
    return {(file.relative_to(run).as_posix(), fingerprint(file)) for file in plain}


def write_record(run: Path, record: Record) -> None:
    write_lines(run / MARK, (f"{digest} {name}" for name, digest in sorted(record)))


def read_record(run: Path) -> Record:
    lines = (run / MARK).read_text("utf-8").splitlines() if (run / MARK).exists() else []
    if not lines:
        return _inferred_record(run)
    rows = (line.partition(" ") for line in lines)
    return {(name, digest) for digest, _, name in rows if _is_inside(name)}


def unchanged(run: Path, record: Record) -> Record:
    """A file of ours that the user has edited is the user's."""
    return record & record_of(run, {run / name for name, _ in record})


def own_parts(run: Path) -> list[Path]:
    """The fewest files and folders that hold all of ours in a run, and nothing else."""
    ours = {run / name for name, _ in unchanged(run, read_record(run))}
    ours |= {run / MARK, run / ".publishing"}
    ours |= {run / "job" / name for name in FILES}
    if run / SETTINGS in ours:
        ours.add(run / "experiment.held-out.json")  # stored beside settings that name no place

    def parts(path: Path) -> list[Path]:
        if path in ours or not path.is_dir() or path.is_symlink():
            return [path] * (path in ours)
        inside = sorted(path.iterdir())
        found = [part for each in inside for part in parts(each)]
        return [path] if found == inside else found

    return [run] if run.is_symlink() else parts(run)


def _is_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts


def _inferred_record(run: Path) -> Record:
    """For a run of version 0.2, which kept none: the files that it names, unless newer than it."""
    request, ours, edited = run / "job" / "request", list[Path](), list[Path]()
    if request.exists():
        ours += [run / SETTINGS, *(run / "inputs").rglob("*")]
    with suppress(InputError):
        ended, written = read_results(run).finished.timestamp(), (run / RESULTS).stat().st_mtime
        # Copying a folder may give all of its files new times, in any order.
        limit = written + SECONDS_TO_COPY * (abs(written - ended) > 1)
        for file in filter(Path.exists, _named_by_results(run)):
            (ours if file.stat().st_mtime <= limit else edited).append(file)
    return record_of(run, ours) | {(file.relative_to(run).as_posix(), "edited") for file in edited}


def _named_by_results(run: Path) -> Iterator[Path]:
    results = read_results(run)
    names = [RESULTS, *[SETTINGS] * _is_generated(run / SETTINGS)]
    for held_out in results.sets.values():
        names += [held_out.source, held_out.references]
    for training in results.training:
        names += [training.source, training.target, *training.near_duplicates.values()]
    for cell in results.runs:
        names += [cell.hypotheses, cell.dev.hypotheses]
        for pattern in _CELL_FILES * _is_inside(cell.folder):
            yield from (run / cell.folder).glob(pattern)
    yield from (run / name for name in names if _is_inside(name))


def _is_generated(settings: Path) -> bool:
    """We write out every default, and no comment."""
    with suppress(OSError, ValueError):
        table = tomllib.loads(text := settings.read_text("utf-8"))
        has_defaults = table.keys() >= {"description", "ceiling", "reverse", "lexicon", "model"}
        return has_defaults and text == tomli_w.dumps(table, multiline_strings=True)
    return False
