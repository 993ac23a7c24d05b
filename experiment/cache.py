"""Stages: steps whose output folder is kept under a hash of all that decides it."""

import dataclasses
import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Concatenate, Generic, ParamSpec

from filelock import FileLock, Timeout
from platformdirs import user_cache_path
from pydantic import BaseModel

from corpus.errors import InputError
from corpus.files import write_text
from corpus.progress import Note, Progress, Step, silent

P = ParamSpec("P")

MANIFEST = "stage.json"


def default_root() -> Path:
    return Path(os.environ.get("REORDERLAB_CACHE") or user_cache_path("reorderlab") / "stages")


@dataclass(frozen=True)
class Cache:
    """Where stages keep their output, who hears of their progress, and the cores they may use."""

    root: Path = field(default_factory=default_root)
    progress: Progress = silent
    cores: int = 1


@dataclass(frozen=True)
class Work:
    """What a running stage is given: the folder to fill, and the cache for stages of its own."""

    out: Path
    cache: Cache

    @property
    def progress(self) -> Progress:
        return self.cache.progress


@dataclass(frozen=True)
class Stage(Generic[P]):
    fill: Callable[Concatenate[Work, P], None]
    version: int
    resumable: bool

    def __call__(self, cache: Cache, /, *args: P.args, **kwargs: P.kwargs) -> Path:
        done = self._folder(cache, args, kwargs)
        with _locked(done, cache.progress):
            if (notes := _notes_if_whole(done)) is None:
                with _building(done, cache, resumable=self.resumable) as work:
                    self.fill(work, *args, **kwargs)
        for text in notes or ():
            cache.progress(Note(text))
        return done

    def is_done(self, cache: Cache, /, *args: P.args, **kwargs: P.kwargs) -> bool:
        return _notes_if_whole(self._folder(cache, args, kwargs)) is not None

    def _folder(self, cache: Cache, *arguments: object) -> Path:
        return cache.root / self.fill.__name__ / fingerprint([self.version, arguments])


def stage(
    *, version: int, resumable: bool = False
) -> Callable[[Callable[Concatenate[Work, P], None]], Stage[P]]:
    """Make a function that fills `work.out` into one that returns that folder, made once.

    Its arguments must hold all that decides the output; a `Path` stands for its content. Raise
    `version` when the same arguments would now give another output. A resumable stage finds
    in `work.out` whatever a killed attempt left there.
    """
    return lambda fill: Stage(fill, version, resumable)


def fingerprint(value: object) -> str:
    """A hash of plain data, settings objects and the content of files."""
    text = json.dumps(value, sort_keys=True, default=_plain)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _plain(value: Any) -> object:
    if isinstance(value, Path):
        if value.is_dir():
            return {part.name: part for part in value.iterdir() if part.name != MANIFEST}
        try:
            status = value.stat()
            return _digest(value, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        except OSError as error:
            raise InputError(f"cannot be read ({error.strerror}). Check the path.", value) from None
    if hasattr(value, "digest"):
        return value.digest
    if isinstance(value, BaseModel):
        return dict(value)
    return {part.name: getattr(value, part.name) for part in dataclasses.fields(value)}


@lru_cache(maxsize=4096)
def _digest(path: Path, *_changes_with_content: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def _locked(done: Path, progress: Progress) -> Iterator[None]:
    lock = FileLock(done.with_suffix(".lock"))
    try:
        lock.acquire(timeout=2)
    except Timeout:
        waiting = f"Waiting for another process to {done.parent.name.replace('_', ' ')}"
        progress(Step(waiting, 0, 1))
        lock.acquire()
        progress(Step(waiting, 1, 1))
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _building(done: Path, cache: Cache, *, resumable: bool) -> Iterator[Work]:
    out = done.with_suffix(".partial")
    shutil.rmtree(done, ignore_errors=True)
    if not resumable:
        shutil.rmtree(out, ignore_errors=True)
    out.mkdir(exist_ok=True)
    notes: list[str] = []

    def listen(event: Step | Note) -> None:
        if isinstance(event, Note):
            notes.append(event.text)
        cache.progress(event)

    yield Work(out, dataclasses.replace(cache, progress=listen))
    write_text(out / MANIFEST, json.dumps({"notes": notes, "sizes": _sizes(out)}))
    out.rename(done)


def _notes_if_whole(done: Path) -> list[str] | None:
    """What the stage noted when it ran, or None if its output is missing or was damaged."""
    try:
        manifest = json.loads((done / MANIFEST).read_bytes())
    except (OSError, ValueError):
        return None
    return list(manifest["notes"]) if manifest["sizes"] == _sizes(done) else None


def _sizes(folder: Path) -> dict[str, int]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}
