import json

import pytest

from experiment.jobs.changes import changed
from experiment.settings import write_settings
from experiment.workspace.user_lexicon import edit


@pytest.fixture
def jobs(reorderlab, workspace):
    return lambda *arguments: reorderlab("--workspace", workspace.root, "jobs", *arguments)


def states(jobs):
    return [(job["name"], job["state"]) for job in json.loads(jobs("list", "--json").out)]


def test_from_start_to_clean_up(jobs, busy, experiment, tmp_path):
    write_settings(file := tmp_path / "my small.v2.toml", experiment())
    started = jobs("start", file)
    assert started.out == "my-small-v2-1\n"
    assert "1 system to train" in started.err
    assert jobs("clone", "my-small-v2-1", "--name", "b", "--set", "seeds=[1,2]").out == "b\n"
    assert states(jobs) == [("my-small-v2-1", "queued"), ("b", "queued")]
    assert "Cancel it first" in jobs("delete", "b").err

    assert jobs("cancel", "b").status == 0
    assert jobs("watch", "b").status == 1
    busy.close()
    assert "sup-smt" in jobs("watch", "my-small-v2-1").out
    assert jobs("resume", "b", "--cores", 1).status == 0
    assert jobs("watch", "b").out.count("sup-smt") == 2
    assert "cores: 1" in jobs("log", "b").out
    tasks = {task["task"] for task in json.loads(jobs("show", "b", "--json").out)["tasks"]}
    assert "sup-smt, seed 2: Tuning" in tasks
    assert "sup-smt, seed 1: Tuning" not in tasks
    assert "nothing to resume" in jobs("resume", "b").err

    before = json.loads(jobs("disk", "--json").out)
    assert jobs("delete", "b", "absent").status == 2
    assert jobs("delete", "b").status == 0
    assert states(jobs) == [("my-small-v2-1", "finished")]
    assert "Freed" in jobs("clean").err
    after = json.loads(jobs("disk", "--json").out)
    assert after["runs"].keys() == {"my-small-v2-1"}
    assert after["unused"] == 0 < after["needed"] + after["finished"]
    assert "BLEU" in jobs("show", "my-small-v2-1").out
    assert before["runs"]["b"] > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["start", "demo", "--name", "../out"], "cannot be used as a name"),
        (["start", "demo", "--set", "rules=collins-2005"], "rules are for 'de'"),
        (["start", "demo", "--cluster", "nowhere"], "cluster"),
        (["delete", ".."], "there is no run '..'"),
    ],
)
def test_a_mistake_is_one_message_and_starts_nothing(jobs, arguments, cause):
    outcome = jobs(*arguments)
    assert (outcome.status, outcome.out, states(jobs)) == (2, "", [])
    assert cause in outcome.err


@pytest.mark.parametrize("command", [["jobs", "list"], ["jobs", "clean"], ["data", "list"], []])
def test_a_newer_workspace_is_refused(reorderlab, tmp_path, command):
    (tmp_path / "workspace.toml").write_text("format = 2\n")
    outcome = reorderlab("--workspace", tmp_path, *command)
    assert outcome.status == 2
    assert "Upgrade Reorderlab" in outcome.err


def test_shipped_experiments_say_whether_their_data_is_at_hand(reorderlab, monkeypatch, tmp_path):
    monkeypatch.delenv("REORDERLAB_DATA", raising=False)
    monkeypatch.setattr("corpus.datasets.cache_folder", lambda: tmp_path)
    listed = dict(line.split("\t")[:2] for line in reorderlab("experiments").out.splitlines())
    assert [listed[name] for name in ("demo", "tanaka-3k", "kyoto-3k")] == [
        "ready",
        "needs a download",
        "needs data from you",
    ]
    outcome = reorderlab("estimate", "kyoto-3k")
    assert outcome.status == 2
    assert "kyoto/train.ja" in outcome.err


def test_a_corpus_in_another_language_does_not_keep_the_old_lexicon(workspace, experiment):
    edit(workspace, "ja", "cat", "猫")
    turkish = experiment(lexicon={"edits": {"cat": "kedi"}})
    assert changed(workspace, turkish, ["data=sample"]).lexicon.edits == {"cat": "猫"}
