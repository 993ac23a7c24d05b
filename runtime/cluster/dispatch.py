"""Handing tasks to a Dask scheduler, and hearing back from them."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from typing import Any, TypeVar

from distributed import Client, Future, KilledWorker
from distributed.client import FutureCancelledError
from distributed.comm.core import CommClosedError

from corpus.errors import InputError
from corpus.progress import Progress, Step
from runtime.cluster.task import GPU, OTHER_VERSION, RemoteTask, code_digest
from runtime.separate import WorkerDiedError
from runtime.workers import SECONDS_BETWEEN_REPORTS

T = TypeVar("T")
R = TypeVar("R")

RETRIES = 2
SECONDS_BETWEEN_CHECKS = 3
WAITING = "Waiting for the cluster's workers"


@dataclass
class Dispatcher:
    client: Client
    scratch: Path
    tend: Callable[[set[str]], None] = lambda names: None
    """Called now and then with the workers' names, if it is we who keep them going."""
    expects_gpus: bool = False
    _next_check: float = 0
    _waiting: bool = False

    def map(
        self,
        function: Callable[[T], R],
        tasks: Sequence[T],
        *,
        wants_gpu: Callable[[T], bool],
        progress: Progress,
    ) -> Iterator[R]:
        """Earlier tasks go first. Those of a lost worker start again on another."""
        topic, events = f"reorderlab-{token_hex(8)}", deque[Any]()
        pending: deque[tuple[Future[bytes], bool]] = deque()

        def relay() -> None:
            while events:
                _time, event = events.popleft()
                progress(pickle.loads(event))

        with _explaining_faults():
            while not self._has_worker(progress, gpu=False):
                time.sleep(1)
            has_gpus = self.expects_gpus or any(self._workers().values())
            self.client.subscribe_topic(topic, events.append)
            try:
                for number, task in enumerate(tasks):
                    gpu, call = has_gpus and wants_gpu(task), pickle.dumps((function, task))
                    sent = RemoteTask(
                        code_digest(self.scratch), str(self.scratch), topic, gpu, call
                    )
                    pending.append((self._submit(sent, number), gpu))
                while pending:
                    future, gpu = pending[0]
                    while not _is_done(future):
                        relay()
                        self._check(progress, gpu=gpu)
                    relay()
                    yield _outcome(future)
                    pending.popleft()[0].release()
            finally:
                for future, _ in pending:
                    future.release()

    def _submit(self, task: RemoteTask, number: int) -> Future[bytes]:
        # To the scheduler a task is only bytes, so it needs no Reorderlab of its own.
        return self.client.submit(
            pickle.loads,
            pickle.dumps(task),
            key=f"{task.topic}-{number}",
            priority=-number,
            retries=RETRIES,
            resources={GPU: 1} if task.gpu else None,
        )

    def _workers(self) -> dict[str, bool]:
        """Each worker's name, and whether it has a GPU."""
        if self.client.status != "running":
            raise CommClosedError
        workers = self.client.scheduler_info(n_workers=-1)["workers"].values()
        return {str(each["name"]): each["resources"].get(GPU, 0) >= 1 for each in workers}

    def _check(self, progress: Progress, *, gpu: bool) -> None:
        if time.monotonic() >= self._next_check:
            self._has_worker(progress, gpu=gpu)
            self._next_check = time.monotonic() + SECONDS_BETWEEN_CHECKS

    def _has_worker(self, progress: Progress, *, gpu: bool) -> bool:
        workers = self._workers()
        self.tend(set(workers))
        found = any(workers.values()) if gpu else bool(workers)
        if self._waiting == found:
            self._waiting = not found
            progress(Step(WAITING, int(found), 1))
        return found


def _is_done(future: Future[bytes]) -> bool:
    with suppress(TimeoutError):
        future.exception(SECONDS_BETWEEN_REPORTS)
    return bool(future.done())


def _outcome(future: Future[bytes]) -> Any:
    if isinstance(error := future.exception(), ModuleNotFoundError):
        raise InputError(f"A worker of the cluster {OTHER_VERSION} ({error})")
    if isinstance(outcome := pickle.loads(future.result()), InputError):
        raise outcome
    return outcome


@contextmanager
def _explaining_faults() -> Iterator[None]:
    resume = "then start the run again. It will resume."
    try:
        yield
    except (KilledWorker, WorkerDiedError):
        cause = "A task died on the cluster several times, most likely for lack of memory"
        raise InputError(f"{cause}. Give the workers more, or fewer threads, {resume}") from None
    except (FutureCancelledError, CommClosedError):
        raise InputError(f"The Dask scheduler was lost. See that it runs, {resume}") from None
