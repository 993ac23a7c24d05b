"""What a Dask worker does with a task.

The work itself is done in a child process. Unlike one of Dask's threads, that can be stopped at
once, sees one GPU only, and shares no random state with the task beside it.
"""

import multiprocessing
import pickle
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from threading import Lock, Timer
from typing import Any

from distributed import Worker, get_worker

from corpus.errors import InputError
from corpus.files import explained
from corpus.progress import Note, Step
from runtime.separate import WorkerDiedError
from runtime.workers import Pool, gpu_names

GPU = "GPU"
PACKAGES = ("corpus", "eval", "experiment", "lexicon", "nmt", "reorder", "runtime")
CODE_AND_DATA = (".py", ".toml", ".tsv")
SECONDS_KEPT = 5  # the next shard then finds its parser loaded
OTHER_VERSION = "lacks this version of Reorderlab. Install the same on every machine."

_lock = Lock()
_idle: dict[Pool, tuple[str, list[str]]] = {}
_gpus_taken: list[str] = []


@dataclass(frozen=True)
class RemoteTask:
    code: str
    scratch: str
    topic: str
    gpu: bool
    call: bytes
    """A pickled function and its argument. Only the child process imports what they need."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickling runs the task, and gives its pickled result or `InputError`."""
        return run_task, astuple(self)


@lru_cache(maxsize=8)
def code_digest(_run: object) -> str:
    """A version number stays the same between releases, but a cached stage must not depend on
    who built it. The files are read again for each run."""
    root = Path(__file__).parents[2]
    files = [file for name in PACKAGES for file in (root / name).rglob("*")]
    texts = sorted(file.read_text("utf-8") for file in files if file.suffix in CODE_AND_DATA)
    return sha256("".join(texts).encode()).hexdigest()


def run_task(code: str, scratch: str, *rest: Any) -> bytes:
    """Every version must keep this name and its first two arguments, to be told from another."""
    here = f"The worker on {socket.gethostname()}"
    if code != code_digest(scratch):
        return pickle.dumps(InputError(f"{here} {OTHER_VERSION}"))
    if not Path(scratch).is_dir():
        cause = f"{here} does not share the cache in {Path(scratch).parents[1]}"
        remedy = "Set REORDERLAB_CACHE to a folder that has the same path on every machine."
        return pickle.dumps(InputError(f"{cause}. {remedy}"))
    try:
        return _supervise(RemoteTask(code, scratch, *rest), get_worker())
    except WorkerDiedError:
        raise  # so that Dask tries again
    except (InputError, OSError) as error:
        fault = explained(error) if isinstance(error, OSError) else error
        return pickle.dumps(InputError(f"{here} reports: {fault}"))


def _supervise(task: RemoteTask, worker: Worker) -> bytes:
    def report(event: Step | Note) -> None:
        worker.log_event(task.topic, pickle.dumps(event))

    state = worker.state.tasks[worker.get_current_task()]
    with _gpu(worker, wanted=task.gpu) as gpus, _child(task.scratch, gpus) as child:
        future = child.submit(_call, task.call)
        while not child.is_done(future, report):
            # Dask cancels the tasks of a client that has let go of them, or has gone.
            if state.state == "cancelled" or worker.status.name in ("closing", "closed"):
                raise WorkerDiedError("The task was stopped.")
        return child.result(future, report)


def _call(call: bytes) -> bytes:
    function, argument = pickle.loads(call)
    return pickle.dumps(function(argument))


@contextmanager
def _gpu(worker: Worker, *, wanted: bool) -> Iterator[list[str]]:
    """Dask counts a worker's GPUs, but does not say which of them is free."""
    names = gpu_names(int(worker.state.total_resources[GPU])) if wanted else []
    with _lock:
        chosen = sorted(names, key=_gpus_taken.count)[:1]
        _gpus_taken.extend(chosen)
    try:
        yield chosen
    finally:
        for name in chosen:
            _gpus_taken.remove(name)


@contextmanager
def _child(run: str, gpus: list[str]) -> Iterator[Pool]:
    multiprocessing.current_process().daemon = False  # ours end with us, which is Python's worry
    with _lock:
        child = next((each for each, use in _idle.items() if use == (run, gpus)), None)
        child = child or Pool(1, gpus)
        _idle.pop(child, None)
    try:
        yield child
    except BaseException:
        child.close()
        raise
    with _lock:
        _idle[child] = run, gpus
    Timer(SECONDS_KEPT, _close_if_idle, [child]).start()


def _close_if_idle(child: Pool) -> None:
    with _lock:
        if _idle.pop(child, None):
            child.close()
