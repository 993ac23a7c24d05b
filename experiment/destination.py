"""Putting a run into a folder that may hold an earlier run, and files of the user's."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from corpus.errors import InputError
from corpus.files import check_input, flush_folder, writing_to
from experiment.config import Experiment
from experiment.needs import files_named
from experiment.results import RESULTS, SETTINGS, is_run
from experiment.run_files import read_record, record_of, unchanged, write_record
from experiment.settings import read_settings

TEXT, SYSTEMS = "text", "systems"


def check_destination(out: Path, experiment: Experiment) -> None:
    """Refuse, before any work, a folder in which publishing would replace a user's files."""
    if out.exists() and not out.is_dir():
        raise InputError("this is a file. Name a folder for the run.", out)
    record = read_record(out)
    ours = {name for name, _ in unchanged(out, record)}
    wanted = [RESULTS, *(name for name, _ in sorted(record) if _is_published(name))]
    wanted += [SETTINGS] * (not holds_settings(out / SETTINGS, experiment))
    _check_free(out, wanted + [TEXT, SYSTEMS] * (not is_run(out)), ours)
    with writing_to(out / name for name in ours if _is_published(name)):
        for file in (*files_named(experiment), *experiment.rules):
            check_input(Path(file))


def holds_settings(path: Path, experiment: Experiment) -> bool:
    with suppress(InputError):
        held = read_settings(path, Experiment)
        return held == experiment and experiment.data.split.file in (None, held.data.split.file)
    return False


@contextmanager
def replacing_run(out: Path) -> Iterator[Path]:
    """Give a folder to fill. An earlier run stays whole until only renaming is left to do."""
    scratch = out / ".publishing"
    shutil.rmtree(scratch, ignore_errors=True)  # a killed attempt's
    new, old = scratch / "new", scratch / "old"
    try:
        new.mkdir(parents=True)
        old.mkdir()
        yield new
        flush_folder(new)
        record, made = unchanged(out, read_record(out)), record_of(new, new.rglob("*"))
        coming, ours = ({name for name, _ in each} for each in (made, record))
        _check_free(out, sorted(coming), ours)
        # A folder counts as a finished run while it has its results: they go first and come last.
        going = _results_first(name for name in ours if _is_published(name) or name in coming)
        moves = [(out / name, old / name) for name in going]
        moves += [(new / name, out / name) for name in reversed(_results_first(coming))]
        with ExitStack() as undo:  # Windows refuses to rename what another program has open
            write_record(out, record | made)  # after a kill, either version is known as ours
            undo.callback(write_record, out, record)
            for source, target in moves:
                target.parent.mkdir(parents=True, exist_ok=True)
                undo.callback(source.rename(target).rename, source)
            write_record(out, {each for each in record if each[0] not in going} | made)
            undo.pop_all()
        for name in going:
            for folder in Path(name).parents[:-1]:
                with suppress(OSError):  # it is not empty
                    (out / folder).rmdir()
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _is_published(name: str) -> bool:
    return name == RESULTS or name.startswith((f"{TEXT}/", f"{SYSTEMS}/"))


def _results_first(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (name != RESULTS, name))


def _check_free(out: Path, names: Iterable[str], ours: set[str]) -> None:
    for name in names:
        if name not in ours and os.path.lexists(out / name):
            cause = "a run would replace this, and you have made or changed it."
            raise InputError(f"{cause} Move it, or name another folder for the run.", out / name)
