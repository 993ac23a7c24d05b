"""The one pool of worker processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain, islice
from multiprocessing.connection import Connection
from multiprocessing.queues import SimpleQueue
from typing import TypeVar

from corpus.errors import InputError
from corpus.progress import Note, Progress, Step, silent

T = TypeVar("T")
R = TypeVar("R")

TASKS_AHEAD_PER_WORKER = 3
SECONDS_BETWEEN_REPORTS = 0.2

_listener: ContextVar[Progress] = ContextVar("listener", default=silent)

# Each worker takes one core, and imports nothing from the folder that it starts in.
_WORKER_ENVIRONMENT = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "PYTHONSAFEPATH"), "1"
)


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def worker_progress(event: Step | Note) -> None:
    """From inside a task, report to the `progress` that `map_in_workers` was given."""
    _listener.get()(event)


def map_in_workers(
    function: Callable[[T], R],
    tasks: Iterable[T],
    *,
    workers: int | None = None,
    progress: Progress = silent,
) -> Iterator[R]:
    """Like `map`, on all cores unless `workers` says otherwise, reading only a little ahead.

    `function` must be importable. With one worker or one task it runs in this process.
    """
    remaining = iter(tasks)
    first = list(islice(remaining, workers or available_cores()))
    if len(first) < 2:
        return (_run_here(function, task, progress) for task in chain(first, remaining))
    return _run_in_pool(function, chain(first, remaining), len(first), progress)


def _run_here(function: Callable[[T], R], task: T, progress: Progress) -> R:
    previous = _listener.set(_listener.get() if progress is worker_progress else progress)
    try:
        return function(task)
    finally:
        _listener.reset(previous)


def _run_in_pool(
    function: Callable[[T], R], tasks: Iterable[T], workers: int, progress: Progress
) -> Iterator[R]:
    context = multiprocessing.get_context("spawn")  # forking hangs once torch has its threads
    events: SimpleQueue[Step | Note] = context.SimpleQueue()
    stop, stopper = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (events, stop))
    pending: deque[Future[R]] = deque()

    def oldest_result() -> R:
        while True:
            done, _ = wait([pending[0]], SECONDS_BETWEEN_REPORTS)
            while not events.empty():
                progress(events.get())
            if done:
                return pending.popleft().result()

    try:
        for task in tasks:
            with _worker_environment():  # the pool starts its processes as tasks arrive
                pending.append(pool.submit(function, task))
            if len(pending) >= TASKS_AHEAD_PER_WORKER * workers:
                yield oldest_result()
        while pending:
            yield oldest_result()
        pool.shutdown()
    except BrokenProcessPool:
        raise InputError(
            "A worker process died. If memory ran out, use fewer workers. A script that starts "
            "workers must do so under `if __name__ == '__main__':`."
        ) from None
    finally:
        stopper.close()  # after an error, tasks that are still running must not hold us up
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _worker_environment() -> Iterator[None]:
    previous = {name: os.environ[name] for name in _WORKER_ENVIRONMENT if name in os.environ}
    os.environ.update(_WORKER_ENVIRONMENT)
    try:
        yield
    finally:
        for name in _WORKER_ENVIRONMENT:
            os.environ.pop(name, None)
        os.environ.update(previous)


def _start_worker(events: "SimpleQueue[Step | Note]", stop: Connection) -> None:
    """Leave Ctrl-C to the parent, and end when its end of `stop` closes, as it does if killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _listener.set(events.put)

    def watch() -> None:
        with suppress(OSError):
            stop.poll(None)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
