"""File locks. The system frees one when its process ends, so a held lock shows a live process."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from corpus.progress import Progress, Step

SECONDS_OF_SILENT_WAITING = 2


def is_held(path: Path) -> bool:
    """Looking takes the lock for a moment, so onlookers must go one at a time."""
    if not path.exists():
        return False
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True


@contextmanager
def held(path: Path, waiting: str, progress: Progress) -> Iterator[None]:
    """Hold a lock. A long wait for it is reported as the task `waiting`."""
    lock = FileLock(path)
    try:
        lock.acquire(timeout=SECONDS_OF_SILENT_WAITING)
    except Timeout:
        progress(Step(waiting, 0, 1))
        lock.acquire()
        progress(Step(waiting, 1, 1))
    try:
        yield
    finally:
        lock.release()
