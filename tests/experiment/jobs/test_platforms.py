"""What a run does on machines that we can only imitate."""

import subprocess
import sys
from unittest.mock import Mock

import pytest

from experiment.jobs.job import Job
from experiment.jobs.running import _gpus_for
from experiment.results import score_table
from experiment.run import run_experiment


def test_on_windows_a_job_has_a_console_with_no_window(tmp_path, monkeypatch):
    flags = {"CREATE_NO_WINDOW": 0x0800_0000, "BELOW_NORMAL_PRIORITY_CLASS": 0x4000}
    (tmp_path / "experiment.toml").touch()
    with monkeypatch.context() as patch:
        for name, value in (flags | {"DETACHED_PROCESS": 8}).items():
            patch.setattr(subprocess, name, value, raising=False)
        patch.setattr(subprocess, "Popen", started := Mock())
        patch.setattr("experiment.jobs.job.sys", Mock(platform="win32", executable=sys.executable))
        Job(tmp_path).start()
    assert started.call_args.kwargs["creationflags"] == sum(flags.values())


@pytest.mark.parametrize(("faults", "usable"), [(["Too old."], []), (["Too old.", None], ["1"])])
def test_a_run_queues_only_for_gpus_that_work(experiment, monkeypatch, faults, usable):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr("runtime.gpus._faults", lambda visible: faults)
    assert _gpus_for(experiment(systems="sup")) == (usable, 1)


def test_a_gpu_that_cannot_be_used_is_a_note_of_the_run(experiment, monkeypatch, tmp_path):
    monkeypatch.setattr("runtime.gpus._faults", lambda visible: ["Too old."])
    model = {"preset": "quick", "epochs": 1, "beam": 1, "hidden_size": 8, "embedding_size": 8}
    results = run_experiment(experiment(systems="sup", model=model), tmp_path / "a", cores=1)
    assert any("Too old." in note for note in results.notes)


def test_dev_scores_that_version_0_2_tuned_on_are_marked(experiment, tmp_path):
    results = run_experiment(experiment(), tmp_path / "a", cores=1)
    old = results.model_copy(update={"dev_cross_fitted": False})
    names = [
        score_table(*each)[1][0][0] for each in ((results, "dev"), (old, "dev"), (old, "test"))
    ]
    assert names == ["sup-smt", "sup-smt (tuned on dev)", "sup-smt"]
