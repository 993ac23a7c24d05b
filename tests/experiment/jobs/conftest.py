import time
from contextlib import ExitStack

import pytest

from experiment.config import Experiment
from experiment.jobs import queue
from experiment.jobs.job import ALIVE
from experiment.jobs.listing import all_jobs
from experiment.settings import validated
from experiment.workspace.folder import Workspace

ANIMALS = ["cat", "dog", "goat", "horse", "bird", "fox", "bear", "cow"]


@pytest.fixture(autouse=True)
def cache_root(tmp_path, monkeypatch):
    monkeypatch.setenv("REORDERLAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def workspace(tmp_path):
    opened = Workspace.open(tmp_path / "workspace")
    yield opened
    for job in all_jobs(opened):
        job.cancel()


@pytest.fixture
def busy(cache_root):
    """Another run has all cores, so jobs wait until this is closed."""
    with ExitStack() as other:
        other.enter_context(queue.turn(queue.cores_for_jobs(), lambda: ([], 0)))
        yield other


@pytest.fixture
def experiment(tmp_path):
    """Makes a phrase-based experiment on 64 pairs, which runs in a second and needs no torch."""
    pairs = [(a, b) for a in ANIMALS for b in ANIMALS]
    data = {"source_language": "tr", "tokenized": True}
    for split, part in {"dev": pairs[:4], "test": pairs[60:], "train": pairs[4:60]}.items():
        source, target = tmp_path / f"{split}.tr", tmp_path / f"{split}.en"
        source.write_text("".join(f"{a[::-1]} {b[::-1]} görür .\n" for a, b in part), "utf-8")
        target.write_text("".join(f"the {a} sees the {b} .\n" for a, b in part))
        data[split] = {"source": source, "target": target}
    return lambda **settings: validated(
        {"data": data, "systems": "sup-smt", **settings}, Experiment
    )


@pytest.fixture
def final_state():
    def wait(job):
        deadline = time.monotonic() + 600
        while (job.is_alive() or job.state() in ALIVE) and time.monotonic() < deadline:
            time.sleep(0.05)
        return job.state()

    return wait
