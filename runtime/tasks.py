"""The one way to run tasks side by side: on this machine's cores and GPUs, or on a cluster."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from runtime.cache import Cache
from runtime.gpus import usable_gpus
from runtime.workers import map_in_workers, worker_progress

T = TypeVar("T")
R = TypeVar("R")


def map_tasks(
    cache: Cache,
    function: Callable[[Cache, T], R],
    tasks: Sequence[T],
    *,
    wants_gpu: Callable[[T], bool] = lambda task: False,
) -> Iterator[R]:
    """Like `map`. Each call is also given the cache, with its own share of the cores."""
    if not cache.builds:
        return (function(cache, task) for task in tasks)
    share = replace(cache, progress=worker_progress, cluster=None)
    if cache.cluster:
        call = partial(function, replace(share, cores=1))
        return cache.cluster.map(call, tasks, wants_gpu=wants_gpu, progress=cache.progress)
    gpus = usable_gpus() if any(map(wants_gpu, tasks)) else []
    workers = max(1, min(len(gpus) or cache.cores, len(tasks)))
    call = partial(function, replace(share, cores=max(1, cache.cores // workers)))
    return map_in_workers(call, tasks, workers=workers, gpus=gpus, progress=cache.progress)
