import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

from corpus.errors import InputError
from experiment.config import load_experiment
from experiment.jobs import process
from experiment.jobs.changes import changed, with_own_work
from experiment.jobs.events import Recorder
from experiment.jobs.job import Job
from experiment.jobs.launch import launch, proposed_name
from experiment.jobs.listing import delete_runs, job_states
from experiment.workspace.corrections import correct_links, read_corrections
from experiment.workspace.folder import Workspace
from workbench.studio.rule_sets import create


def test_launching_twice_makes_one_job_which_can_be_cancelled_resumed_and_deleted(
    workspace, busy, experiment, final_state
):
    with ThreadPoolExecutor(3) as pool:
        [job] = set(pool.map(lambda _: launch(workspace, "run-1", experiment()), range(3)))
    assert job.state() == "queued"
    assert proposed_name(workspace, "run", experiment()) == "run-1"
    assert proposed_name(workspace, "run", experiment(seeds=2)) == "run-2"
    with pytest.raises(InputError, match="different run"):
        launch(workspace, "run-1", experiment(seeds=2))
    with pytest.raises(InputError, match="still running"):
        delete_runs(workspace, [job])

    job.cancel()
    assert final_state(job) == "cancelled"
    job.start()
    assert job.state() == "queued"
    busy.close()
    assert final_state(job) == "finished"
    log = [text.split()[0] for _, text in job.history().log]
    assert (log[:4], log[-1]) == (["Started", "Cancelled", "Started", "Its"], "Finished")

    delete_runs(workspace, [job])
    job.state(), job.cancel(), job.start()  # as a tab that still shows it would
    assert list(job.run.parent.glob("*run*")) == []


def test_a_run_and_its_clone_keep_their_inputs_through_edits_deletion_and_a_move(
    workspace, busy, experiment, final_state
):
    create(workspace, "part", 'rule "Part"\n  at VB*\n  head last\n')
    create(workspace, "whole", 'include "part.rules"\ninclude "identity"\n')
    own = with_own_work(workspace, changed(workspace, experiment(), ["rules = whole"]))
    first = launch(workspace, "first", own)
    (workspace.root / "rules" / "part.rules").write_text("")
    correct_links(workspace.root / "corrections", ["a"], ["b"], [(0, 0)])
    clone = launch(workspace, "clone", load_experiment(first.run / "experiment.toml"))
    for job in (first, clone):
        job.cancel()
        final_state(job)
    delete_runs(workspace, [first])
    moved = workspace.root.rename(workspace.root.with_name("moved"))

    kept = load_experiment(moved / "runs" / "clone" / "experiment.toml")
    assert 'rule "Part"' in kept.rules[0].with_name("part.rules").read_text()
    assert read_corrections(kept.corrections, "spacy").links == {}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"pairs": 10**6}, "Lower `pairs`"),
        ({"systems": "reorder"}, "no monolingual text"),
        ({"rules": "head-finl", "lexicon": {"dictionaries": "absent.tsv"}}, "absent.tsv.*\n.*finl"),
    ],
)
def test_problems_are_named_before_anything_is_launched(workspace, experiment, settings, cause):
    with pytest.raises(InputError, match=cause):
        launch(workspace, "run", experiment(**settings))
    assert job_states(workspace) == {}


def test_a_mistake_that_only_the_job_finds_is_its_cause(
    workspace, busy, experiment, final_state, tmp_path
):
    job = launch(workspace, "run", experiment())
    (tmp_path / "dev.en").unlink()
    busy.close()
    assert final_state(job) == "failed"
    assert "dev.en: cannot be read" in job.cause()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize(
    ("name", "cause"),
    [("SIGKILL", "killed from outside"), ("SIGTERM", "sent SIGTERM"), ("SIGSEGV", "Segmentation")],
)
def test_a_dead_job_says_why(workspace, busy, experiment, final_state, name, cause):
    job = launch(workspace, "run", experiment())
    [own] = [
        child
        for child in psutil.Process().children()
        if child.status() != psutil.STATUS_ZOMBIE and str(job.run) in child.cmdline()
    ]
    if hasattr(own, "rlimit"):
        own.rlimit(psutil.RLIMIT_CORE, (0, 0))
    own.send_signal(getattr(signal, name))
    assert final_state(job) == "dead"
    assert cause in job.cause()


def test_a_job_of_an_earlier_version_that_died_in_mid_event_with_the_machine(tmp_path):
    job = Job(tmp_path)
    job.events.parent.mkdir()
    step = '{"time": %d, "kind": "step", "task": "Training", "done": %d, "total": 100}\n'
    job.events.write_text(step % (0, 10) + step % (5, 20) + '{"time": 6, "ki')
    assert (job.state(), job.history().tasks["Training"].seconds_left) == ("dead", 40)
    assert "restarted" in job.cause()


@pytest.mark.parametrize("recovered", [False, True])
def test_a_job_that_died_while_memory_was_short_blames_that(tmp_path, monkeypatch, recovered):
    job, free = Job(tmp_path), [1, 1, 50 if recovered else 1]
    job.events.parent.mkdir()
    monkeypatch.setattr(process, "SECONDS_BETWEEN_LOOKS", 0)
    monkeypatch.setattr(
        psutil, "virtual_memory", lambda: SimpleNamespace(available=free.pop(0), total=100)
    )
    with job.events.open("ab", buffering=0) as file, pytest.raises(IndexError):  # the kill
        process._watch(job, Recorder(file))
    assert ("Memory had nearly run out" in job.cause()) == (not recovered)


def test_folders_that_are_not_runs_are_not_listed(workspace):
    (workspace.root / "runs" / "notes").mkdir(parents=True)
    (workspace.root / "runs" / "notes.txt").touch()
    assert job_states(Workspace(workspace.root)) == {}


@pytest.mark.parametrize(
    ("changes", "read", "expected"),
    [
        (["model.epochs = 3"], lambda e: e.model.epochs, 3),
        (["systems=[sup, back]"], lambda e: e.systems, ("sup", "back")),
        (["pairs=[10, 20]", "", "pairs="], lambda e: e.pairs, ()),
        (["model.preset=quick"], lambda e: e.model.preset, "quick"),
        (["data=sample"], lambda e: e.data.is_sample, True),
    ],
)
def test_changes(workspace, experiment, changes, read, expected):
    assert read(changed(workspace, experiment(), changes)) == expected


@pytest.mark.parametrize(
    ("change", "cause"),
    [("epochs", "changes no setting"), ("seeds.x=1", "as a whole"), ("model.epoch=3", "'epochs'")],
)
def test_a_wrong_change_is_explained(workspace, experiment, change, cause):
    with pytest.raises(InputError, match=cause):
        changed(workspace, experiment(), [change])
