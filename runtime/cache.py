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
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from platformdirs import user_cache_path
from pydantic import BaseModel

from corpus.errors import InputError
from corpus.files import SCRATCH, discard, flush_folder, write_text
from corpus.progress import Note, Progress, Step, silent
from runtime import usage
from runtime.locks import held

if TYPE_CHECKING:  # Dask is an extra
    from runtime.cluster.dispatch import Dispatcher

P = ParamSpec("P")
F = TypeVar("F")

MANIFEST = "stage.json"
WITHOUT_MANIFEST = shutil.ignore_patterns(MANIFEST)
"""For copying a stage's output out of its folder."""
PARTIAL = ".partial"


def default_root() -> Path:
    return Path(os.environ.get("REORDERLAB_CACHE") or user_cache_path("reorderlab") / "stages")


@dataclass(frozen=True)
class Cache:
    """Where stages keep their output, who hears of their progress, and what hardware they may use.

    Make one from another with `dataclasses.replace`, so that the other fields carry over.
    """

    root: Path = field(default_factory=default_root)
    progress: Progress = silent
    cores: int = 1
    may_use_gpu: bool = True
    cluster: "Dispatcher | None" = None
    listing: Path | None = None
    """Where a run lists the entries that it uses. See `used_by_run`."""
    builds: bool = True
    """If not, nothing is written, and a stage that is not done raises `NotCachedError`."""
    looked_for: set[str] = field(default_factory=set, compare=False)
    """The entries that were asked for while it did not build."""

    def labelled(self, label: str) -> "Cache":
        """One whose tasks are reported as "LABEL: task"."""

        def progress(event: Step | Note) -> None:
            if isinstance(event, Step):
                event = dataclasses.replace(event, task=f"{label}: {event.task}")
            self.progress(event)

        return dataclasses.replace(self, progress=progress)


class NotCachedError(Exception):
    """A stage is not done, and the cache was only to be looked into."""


@contextmanager
def used_by_run(cache: Cache, run: Path) -> Iterator[Cache]:
    """The cache for the run in a folder. Clean-up keeps whatever is used through it."""
    with usage.run_usage(cache.root, run, cache.progress) as listing:
        yield dataclasses.replace(cache, listing=listing)


@dataclass(frozen=True)
class Work(Generic[F]):
    """What a running stage is given: the files to write, and the cache for stages of its own."""

    out: F
    cache: Cache

    @property
    def progress(self) -> Progress:
        return self.cache.progress


@dataclass(frozen=True)
class Stage(Generic[F, P]):
    fill: Callable[Concatenate[Work[F], P], None]
    layout: Callable[[Path], F]
    version: int
    resumable: bool

    def __call__(self, cache: Cache, /, *args: P.args, **kwargs: P.kwargs) -> F:
        def fill(folder: Path, inner: Cache) -> None:
            self.fill(Work(self.layout(folder), inner), *args, **kwargs)

        done = self._entry_in_use(cache, args, kwargs)
        if not cache.builds:
            if _notes_if_whole(done) is None:
                raise NotCachedError(self.name)
            return self.layout(done)
        waiting = f"Waiting for another process to {self.name.replace('_', ' ')}"
        with held(done.with_suffix(".lock"), waiting, cache.progress):
            if (notes := _notes_if_whole(done)) is None:
                _build(done, cache, fill, self.resumable)
        for text in notes or ():
            cache.progress(Note(text))
        return self.layout(done)

    @property
    def name(self) -> str:
        return self.fill.__name__

    def is_done(self, cache: Cache, /, *args: P.args, **kwargs: P.kwargs) -> bool:
        return _notes_if_whole(self._entry_in_use(cache, args, kwargs)) is not None

    def _entry_in_use(self, cache: Cache, *arguments: object) -> Path:
        entry = f"{self.name}/{fingerprint([self.version, arguments])}"
        if cache.builds:
            usage.record(cache.root, cache.listing, entry)
        else:
            cache.looked_for.add(entry)
        return cache.root / entry


def stage(
    layout: Callable[[Path], F], *, version: int, resumable: bool = False
) -> Callable[[Callable[Concatenate[Work[F], P], None]], Stage[F, P]]:
    """Make a function that writes `work.out` into one that returns those files, made once.

    `layout` names the files in the stage's folder, so that nobody else need know their names.
    The arguments must hold all that decides the output; a `Path` stands for its content. Raise
    `version` when the same arguments would now give another output. A resumable stage finds
    in `work.out` whatever a killed attempt left there. If it blames one of those files in an
    `InputError`, it starts again from nothing.
    """
    return lambda fill: Stage(fill, layout, version, resumable)


def one_file(folder: Path) -> Path:
    """The layout of a stage that writes a single file."""
    return folder / "output"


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


def _build(done: Path, cache: Cache, fill: Callable[[Path, Cache], None], resumable: bool) -> None:
    out, notes = done.with_suffix(PARTIAL), list[str]()

    def listen(event: Step | Note) -> None:
        if isinstance(event, Note) and not event.passing:
            notes.append(event.text)
        cache.progress(event)

    for stale in (done, *(out.glob(SCRATCH) if resumable else [out])):
        discard(stale)
    out.mkdir(exist_ok=True)
    left = set(out.iterdir())
    try:
        fill(out, dataclasses.replace(cache, progress=listen))
        flush_folder(out)
        write_text(out / MANIFEST, json.dumps({"notes": notes, "sizes": _sizes(out)}))
        out.rename(done)
    except InputError as error:
        if error.file is None or Path(error.file) not in left:
            raise
        damaged = f"The saved {Path(error.file).name} was damaged, so its step starts again."
        cache.progress(Note(damaged, passing=True))
        discard(out)
        _build(done, cache, fill, resumable)
    finally:
        if not (resumable and any(out.glob("*"))):
            discard(out)  # it may be what filled the disk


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
