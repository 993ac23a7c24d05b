"""One queue for all of a user's runs on this machine, whatever their workspace.

It is made of file locks alone, so there is no server, and a job that dies frees what it held.
"""

import platform
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from runtime.cache import default_root
from runtime.workers import available_cores

SECONDS_BETWEEN_TRIES = 0.3


def cores_for_jobs() -> int:
    """A machine of four cores or more keeps one for the workbench."""
    cores = available_cores()
    return cores - (cores >= 4)


def queue_folder() -> Path:
    return default_root() / ".queue" / platform.node()  # machines may share a cache


@contextmanager
def turn(cores: int, find_gpus: Callable[[], tuple[Sequence[str], int]]) -> Iterator[list[str]]:
    """Wait for all earlier jobs to begin, and then for cores and GPUs. Gives the GPUs' names.

    `find_gpus` gives the machine's GPUs and how many are wanted. It is called only at the head
    of the queue, so that the jobs behind do not all try the GPUs at once.
    """
    folder = queue_folder()
    with ExitStack() as holding:
        with _head_of_queue(folder):
            gpus, wanted = find_gpus()
            own = _take(holding, {name: folder / f"gpu-{name}.lock" for name in gpus}, wanted)
            slots = {str(n): folder / f"core-{n}.lock" for n in range(cores_for_jobs())}
            _take(holding, slots, cores)
        yield own


@contextmanager
def _head_of_queue(folder: Path) -> Iterator[None]:
    ticket = FileLock(folder / f"{secrets.token_hex(8)}.ticket")
    with FileLock(folder / "door.lock"):
        earlier = list(folder.glob("*.ticket"))
        ticket.acquire()
    try:
        for path in earlier:
            with FileLock(path, poll_interval=SECONDS_BETWEEN_TRIES), suppress(OSError):
                path.unlink()  # its job has begun, or died
        yield
    finally:
        ticket.release()


def _take(holding: ExitStack, slots: dict[str, Path], count: int) -> list[str]:
    """Only the head of the queue takes slots, so it can keep each one while it waits for more."""
    taken: list[str] = []
    while len(taken) < min(count, len(slots)):
        for name in (name for name in slots if name not in taken and len(taken) < count):
            with suppress(Timeout):
                holding.enter_context(FileLock(slots[name], timeout=0))
                taken.append(name)
        if len(taken) < min(count, len(slots)):
            time.sleep(SECONDS_BETWEEN_TRIES)
    return taken
