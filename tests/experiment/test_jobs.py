import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock

from corpus.errors import InputError
from experiment.config import Experiment, load_experiment
from experiment.jobs.job import Job
from experiment.jobs.launch import delete_run, launch
from experiment.settings import validated
from experiment.studio.rulebook import create
from experiment.workspace.folder import Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace.open(tmp_path / "workspace")


@pytest.fixture
def queued(workspace):
    """Jobs wait their turn for as long as this lock is held."""
    with FileLock(workspace.root / "runs" / ".queue.lock") as lock:
        yield lock


def experiment(**settings):
    return validated({"data": "sample", **settings}, Experiment)


def final_state(job):
    deadline = time.monotonic() + 300
    while (state := job.state()) == "running" and time.monotonic() < deadline:
        time.sleep(0.05)
    return state


def test_launching_twice_makes_one_job_which_can_be_cancelled_and_resumed(workspace, queued):
    with ThreadPoolExecutor(3) as pool:
        [job] = set(pool.map(lambda _: launch(workspace, "run", experiment()), range(3)))
    assert job.state() == "running"
    with pytest.raises(InputError, match="different run"):
        launch(workspace, "run", experiment(seeds=2))
    with pytest.raises(InputError, match="still running"):
        delete_run(workspace, "run")

    for _ in range(2):
        job.start()
        assert job.state() == "running"
        job.cancel()
        assert final_state(job) == "cancelled"


def test_a_run_keeps_its_rules_through_edits_and_a_move_of_the_workspace(workspace, queued):
    create(workspace, "part", 'rule "Part"\n  at VB*\n  head last\n')
    create(workspace, "whole", 'include "part.rules"\n')
    job = launch(workspace, "run", experiment(rules=workspace.root / "rules" / "whole.rules"))
    job.cancel()
    final_state(job)
    queued.release()
    (workspace.root / "rules" / "part.rules").write_text("")
    moved = workspace.root.rename(workspace.root.with_name("moved"))

    [rules] = load_experiment(moved / "runs" / "run" / "experiment.toml").rules
    assert 'rule "Part"' in rules.with_name("part.rules").read_text()


def test_a_mistake_found_by_the_job_is_its_error(workspace):
    job = launch(workspace, "run", experiment(pairs=10**6))
    assert final_state(job) == "failed"
    assert "Lower `pairs`" in job.history().error


def test_a_job_that_was_killed_midway_through_an_event_is_dead(tmp_path):
    job = Job(tmp_path)
    job.file("log.txt").parent.mkdir()
    step = '{"time": %d, "kind": "step", "task": "Training", "done": %d, "total": 100}\n'
    job.file("events.jsonl").write_text(step % (0, 10) + step % (5, 20) + '{"time": 6, "ki')
    assert job.state() == "dead"
    assert job.history().tasks["Training"].seconds_left == 40
