"""Who uses which entries of the cache, so that clean-up can leave those alone.

A usage is a folder that lists entries. That of a run stays after its process has ended. Any other
process has one of its own, which counts only while the process lives.
"""

import atexit
import hashlib
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from filelock import FileLock

from corpus.files import discard, write_text
from corpus.progress import Progress
from runtime.locks import held, is_held

FOLDER = "claims"
DAYS_TO_RESUME = 30
"""How long the work of a stopped run is kept if the run has no folder, or not where it was."""

UsageState = Literal["in use", "stopped", "finished", "unused"]


@dataclass(frozen=True)
class Usage:
    folder: Path

    @classmethod
    def of(cls, root: Path, run: Path) -> "Usage":
        return cls(root / FOLDER / hashlib.sha256(bytes(run.resolve())).hexdigest()[:32])

    @property
    def run(self) -> Path | None:
        file = self.folder / "run"
        return Path(file.read_text("utf-8")) if file.exists() else None

    @property
    def state(self) -> UsageState:
        if is_held(self.folder / "lock"):
            return "in use"
        if (run := self.run) is None:
            return "unused"
        if (self.folder / "finished").exists():
            return "finished" if run.exists() else "unused"
        idle = time.time() - max(path.stat().st_mtime for path in self.folder.iterdir())
        return "stopped" if run.exists() or idle < DAYS_TO_RESUME * 86_400 else "unused"

    @property
    def entries(self) -> set[str]:
        """Each is STAGE/KEY."""
        return {word for file in self.folder.glob("*.txt") for word in file.read_text().split()}

    def new_list(self) -> Path:
        return self.folder / f"{secrets.token_hex(8)}.txt"


def usage_lock(root: Path) -> FileLock:
    """While it is held no entry comes into use, so those that nobody lists can be deleted."""
    return FileLock(root / FOLDER / ".lock")


def all_usages(root: Path) -> list[Usage]:
    return [Usage(folder) for folder in (root / FOLDER).glob("[0-9a-f]" * 32)]


@contextmanager
def run_usage(root: Path, run: Path, progress: Progress) -> Iterator[Path]:
    """Give the list for one attempt at a run. Attempts at the same folder take turns."""
    usage = Usage.of(root, run)
    with held(usage.folder / "lock", "Waiting for another run into this folder", progress):
        with usage_lock(root):
            (usage.folder / "finished").unlink(missing_ok=True)
            write_text(usage.folder / "run", str(run.resolve()))
        own = usage.new_list()
        yield own
        with usage_lock(root):
            for earlier in set(usage.folder.glob("*.txt")) - {own}:
                earlier.unlink()
            (usage.folder / "finished").touch()


def release(root: Path, run: Path) -> None:
    """Forget a run that is being deleted."""
    with usage_lock(root):
        if (usage := Usage.of(root, run)).state != "in use":
            discard(usage.folder)


def follow(root: Path, run: Path, renamed: Path) -> None:
    """Keep the usage of a run whose folder has a new name."""
    with usage_lock(root):
        old, new = Usage.of(root, run), Usage.of(root, renamed)
        if old != new and old.folder.exists():
            discard(new.folder)
            write_text(old.folder.rename(new.folder) / "run", str(renamed.resolve()))


@lru_cache(maxsize=1 << 16)
def record(root: Path, listing: Path | None, entry: str) -> None:
    """List an entry before using it: in a run's `listing`, or else in that of this process."""
    with usage_lock(root):
        listing = listing or _process_listing(root)[0]
        listing.parent.mkdir(exist_ok=True)
        with listing.open("a") as file:
            file.write(f"\n{entry}")  # a line cut short by a full disk does not spoil the next


@cache
def _process_listing(root: Path) -> tuple[Path, FileLock]:
    usage = Usage(root / FOLDER / secrets.token_hex(16))
    lock = FileLock(usage.folder / "lock", thread_local=False)
    lock.acquire()
    atexit.register(shutil.rmtree, usage.folder, ignore_errors=True)
    return usage.new_list(), lock
