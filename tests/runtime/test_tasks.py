import os
from dataclasses import replace

import psutil
import pytest

from runtime.cache import Cache
from runtime.tasks import map_tasks
from runtime.workers import gpu_names, kept_workers, map_in_workers


@pytest.mark.parametrize(("gpus", "wanted", "cores"), [(2, True, 3), (2, False, 2), (1, True, 6)])
def test_there_is_a_process_for_each_gpu_if_tasks_want_one(monkeypatch, gpus, wanted, cores):
    monkeypatch.setattr("runtime.tasks.usable_gpus", lambda: ["0", "1"][:gpus])
    shares = map_tasks(Cache(cores=6), getattr, ["cores"] * 3, wants_gpu=lambda _: wanted)
    assert list(shares) == [cores] * 3


def test_each_process_sees_one_of_the_visible_gpus(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,7,5")
    asked = "__import__('os').getpid(), __import__('os').environ['CUDA_VISIBLE_DEVICES']"
    seen = dict(map_in_workers(eval, [asked] * 40, workers=2, gpus=gpu_names(2)))
    assert os.getpid() not in seen
    assert sorted(seen.values()) in (["4"], ["7"], ["4", "7"])


def test_a_cache_that_is_only_looked_into_starts_no_process():
    cache = replace(Cache(cores=2), builds=False)
    assert list(map_tasks(cache, lambda _, task: os.getpid(), [1, 2])) == [os.getpid()] * 2


def test_kept_workers_serve_one_map_after_another_and_then_end():
    with kept_workers(2):
        maps = [map_in_workers(eval, ["__import__('os').getpid()"] * 4, workers=2) for _ in "abc"]
        used = {pid for each in maps for pid in each}
    assert len(used) <= 2
    assert not any(map(psutil.pid_exists, used))
