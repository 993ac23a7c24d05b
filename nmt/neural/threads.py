"""Threads for whole tasks. No single operation is split, so sums keep their order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol, TypeVar

import torch

T = TypeVar("T")
R = TypeVar("R")


class ParallelMap(Protocol):
    """Like `map`, but the calls may run side by side."""

    def __call__(self, function: Callable[[T], R], items: Iterable[T], /) -> Iterator[R]: ...


class ThreadPool(ThreadPoolExecutor):
    """Helpers of a caller who works too, since waking a sleeping thread takes a while."""

    def share(self, function: Callable[[T], R], items: Iterable[T], /) -> Iterator[R]:
        tasks = [(item, Future[R]()) for item in items]
        waiting = deque(tasks)

        def work() -> bool:
            try:
                item, future = waiting.popleft()
            except IndexError:
                return False
            try:
                future.set_result(function(item))
            except Exception as error:
                future.set_exception(error)
            return True

        for _ in tasks[1:]:
            self.submit(work)
        for _, future in tasks:
            while not future.done() and work():
                pass
            yield future.result()


@contextmanager
def workers(device: torch.device, threads: int | None) -> Iterator[ParallelMap]:
    """On a GPU there is one thread, and PyTorch is held to kernels that repeat their results."""
    available = torch.get_num_threads()
    helpers = (threads or available) - 1 if device.type == "cpu" else 0
    switch = device.type == "cuda" and not torch.are_deterministic_algorithms_enabled()
    if switch:
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        torch.use_deterministic_algorithms(True, warn_only=True)
    torch.set_num_threads(1)
    pool = ThreadPool(max(1, helpers), initializer=torch.set_num_threads, initargs=(1,))
    try:
        yield pool.share if helpers else map
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(available)
        if switch:
            torch.use_deterministic_algorithms(False)
