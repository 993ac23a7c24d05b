"""The one pool of worker processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import cache
from itertools import chain, islice
from multiprocessing.connection import Connection
from multiprocessing.queues import SimpleQueue
from typing import TypeVar

from corpus.progress import Note, Progress, Step, silent
from runtime.garbage import collect_rarely
from runtime.separate import WorkerDiedError

T = TypeVar("T")
R = TypeVar("R")

TASKS_AHEAD_PER_WORKER = 3
SECONDS_BETWEEN_REPORTS = 0.2
MAX_WORKERS = 61 if sys.platform == "win32" else sys.maxsize  # Python refuses more there

_listener: ContextVar[Progress] = ContextVar("listener", default=silent)
_kept: ContextVar[Callable[[], "Pool"] | None] = ContextVar("kept", default=None)
_changing_environment = threading.Lock()

# Each worker takes one core, and imports nothing from the folder that it starts in.
_WORKER_ENVIRONMENT = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "PYTHONSAFEPATH"), "1"
)


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def gpu_names(count: int) -> list[str]:
    """What CUDA calls the first GPUs that this process may use."""
    if visible := os.environ.get("CUDA_VISIBLE_DEVICES"):
        return visible.split(",")[:count]
    return list(map(str, range(count)))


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
    gpus: Sequence[str] = (),
    progress: Progress = silent,
) -> Iterator[R]:
    """Like `map`, on all cores unless `workers` says otherwise, reading only a little ahead.

    `function` must be importable. With one worker or one task it runs in this process.
    """
    remaining = iter(tasks)
    first = list(islice(remaining, min(workers or available_cores(), MAX_WORKERS)))
    if len(first) < 2:
        return (_run_here(function, task, progress) for task in chain(first, remaining))
    return _run_in_pool(function, chain(first, remaining), len(first), gpus, progress)


@contextmanager
def kept_workers(most: int) -> Iterator[None]:
    """In here, one map leaves its workers to the next, with the libraries and models they loaded.

    They start only when there are tasks for them. Maps on GPUs still have their own.
    """
    with ExitStack() as stack:
        pool = cache(lambda: stack.enter_context(_pool_of(min(most, MAX_WORKERS))))
        stack.callback(_kept.reset, _kept.set(pool))
        yield


class Pool:
    """Processes that end with their parent. If there are `gpus`, each sees one of them."""

    def __init__(self, workers: int, gpus: Sequence[str] = ()) -> None:
        context = multiprocessing.get_context("spawn")  # forking hangs once torch has its threads
        self._events: SimpleQueue[Step | Note] = context.SimpleQueue()
        stop, self._stopper = context.Pipe(duplex=False)
        free_gpus: SimpleQueue[str] = context.SimpleQueue()
        for gpu in gpus:
            free_gpus.put(gpu)
        shared = self._events, stop, free_gpus if gpus else None
        self._executor = ProcessPoolExecutor(workers, context, _start_worker, shared)

    def submit(self, function: Callable[[T], R], task: T) -> Future[R]:
        with _explaining_death(), _worker_environment():  # processes start as tasks arrive
            return self._executor.submit(function, task)

    def is_done(self, future: Future[R], progress: Progress) -> bool:
        """Wait a moment for `future`, and pass on what the tasks have reported."""
        done, _ = wait([future], SECONDS_BETWEEN_REPORTS)
        while not self._events.empty():
            progress(self._events.get())
        return bool(done)

    def result(self, future: Future[R], progress: Progress) -> R:
        while not self.is_done(future, progress):
            pass
        with _explaining_death():
            return future.result()

    def finish(self) -> None:
        self._executor.shutdown()

    def close(self) -> None:
        """Stop at once, even in the middle of tasks."""
        self._stopper.close()
        self._executor.shutdown(wait=False, cancel_futures=True)


def _run_here(function: Callable[[T], R], task: T, progress: Progress) -> R:
    previous = _listener.set(_listener.get() if progress is worker_progress else progress)
    try:
        return function(task)
    finally:
        _listener.reset(previous)


def _run_in_pool(
    function: Callable[[T], R],
    tasks: Iterable[T],
    workers: int,
    gpus: Sequence[str],
    progress: Progress,
) -> Iterator[R]:
    pending: deque[Future[R]] = deque()
    kept = None if gpus else _kept.get()
    with nullcontext(kept()) if kept else _pool_of(workers, gpus) as pool:
        for task in tasks:
            pending.append(pool.submit(function, task))
            if len(pending) >= TASKS_AHEAD_PER_WORKER * workers:
                yield pool.result(pending.popleft(), progress)
        while pending:
            yield pool.result(pending.popleft(), progress)


@contextmanager
def _pool_of(workers: int, gpus: Sequence[str] = ()) -> Iterator[Pool]:
    with closing(Pool(workers, gpus)) as pool:
        yield pool
        pool.finish()


@contextmanager
def _explaining_death() -> Iterator[None]:
    try:
        yield
    except BrokenProcessPool:
        raise WorkerDiedError(
            "A worker process died. If memory ran out, use fewer workers. A script that starts "
            "workers must do so under `if __name__ == '__main__':`."
        ) from None


@contextmanager
def _worker_environment() -> Iterator[None]:
    with _changing_environment:
        previous = {name: os.environ[name] for name in _WORKER_ENVIRONMENT if name in os.environ}
        os.environ.update(_WORKER_ENVIRONMENT)
        try:
            yield
        finally:
            for name in _WORKER_ENVIRONMENT:
                os.environ.pop(name, None)
            os.environ.update(previous)


def _start_worker(
    events: "SimpleQueue[Step | Note]", stop: Connection, free_gpus: "SimpleQueue[str] | None"
) -> None:
    """Leave Ctrl-C to the parent, and end when its end of `stop` closes, as it does if killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    _listener.set(events.put)
    if free_gpus:
        os.environ["CUDA_VISIBLE_DEVICES"] = free_gpus.get()

    def watch() -> None:
        with suppress(OSError):
            stop.poll(None)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
