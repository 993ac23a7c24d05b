"""In a run's folder, only what a run wrote is ever replaced or removed."""

import json
import os
import shutil
import sys
import time

import pytest

from corpus.errors import InputError
from experiment.jobs.launch import launch
from experiment.jobs.lineage import original_of
from experiment.results import MARK
from experiment.run import run_experiment
from experiment.settings import format_settings
from experiment.workspace.corpora import load_corpus
from workbench.corpora.saving import forget_corpus, save_corpus

FOREIGN = ["notes.txt", "text/notes.txt", "systems/sup-smt/model/notes.json", "job/notes.txt"]


@pytest.fixture
def command(reorderlab, workspace):
    return lambda *arguments: reorderlab("--workspace", workspace.root, *arguments)


@pytest.fixture(params=["new", "version 0.2", "version 0.2, copied"])
def out(request, workspace, experiment):
    """A finished run. Version 0.2 left its mark empty, and wrote fewer files."""
    run_experiment(experiment(), out := workspace.path("runs", "a"), cores=1)
    if request.param != "new":
        (out / MARK).write_text("")
        stored = "conventions.json", "lexicon.json", "verbatim.json", "confidence.json"
        for pattern in ("*.raw", "*.cased.txt", *stored):
            for file in out.rglob(pattern):
                file.unlink()
    if "copied" in request.param:
        for number, file in enumerate(sorted(out.rglob("*"))):
            os.utime(file, (time.time() - 3_600 + number / 100,) * 2)
    return out


def files_in(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def put(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")
    return dict.fromkeys(names, b"mine")


def test_a_second_run_replaces_the_first_and_keeps_foreign_files(out, experiment, tmp_path):
    foreign = put(out, FOREIGN)
    run_experiment(experiment(seeds=[2, 3]), out, cores=1)
    run_experiment(experiment(seeds=[2, 3]), tmp_path / "clean", cores=1)
    assert files_in(out).items() >= foreign.items()
    assert files_in(out).keys() == files_in(tmp_path / "clean").keys() | foreign.keys()


@pytest.mark.parametrize("name", ["experiment.toml", "systems/sup-smt/test.txt"])
def test_a_file_that_the_user_has_edited_is_the_users(out, experiment, name):
    with (out / name).open("a") as file:
        file.write("# mine\n")
    os.utime(out / name, (time.time() + 1,) * 2)  # the file system's clock is coarse
    before = files_in(out)
    with pytest.raises(InputError, match="you have made or changed it") as refusal:
        run_experiment(experiment(seeds=2), out, cores=1)
    assert (refusal.value.file, files_in(out)) == (out / name, before)


def test_a_foreign_file_where_a_new_system_would_go_stays(out, experiment):
    put(out, ["systems/sup-smt_seed-3/test.txt"])
    before = files_in(out)
    with pytest.raises(InputError, match="seed-3"):
        run_experiment(experiment(seeds=[2, 3]), out, cores=1)
    assert files_in(out) == before


def test_settings_written_by_hand_outlive_every_run_beside_them(experiment, tmp_path):
    mine = f"# Mine\n{format_settings(experiment())}"
    (tmp_path / "experiment.toml").write_text(mine)
    for _ in range(2):
        run_experiment(experiment(), tmp_path, cores=1)
    with pytest.raises(InputError, match=r"experiment\.toml"):
        run_experiment(experiment(seeds=2), tmp_path, cores=1)
    assert (tmp_path / "experiment.toml").read_text() == mine


def test_a_run_does_not_replace_text_that_it_reads(experiment, tmp_path):
    run_experiment(first := experiment(), out := tmp_path / "out", cores=1)
    dev = {"source": out / "text/test.source", "target": out / "text/test.reference"}
    with pytest.raises(InputError, match="an input and an output"):
        run_experiment(experiment(data={**first.data.model_dump(), "dev": dev}), out, cores=1)


@pytest.mark.parametrize("names", [[], FOREIGN])
def test_a_deleted_run_leaves_foreign_files_and_can_be_restored(out, command, names):
    foreign, before = put(out, names), files_in(out)
    assert command("jobs", "delete", "a").status == 0
    assert (files_in(out), out.exists(), command("jobs", "list").out) == (foreign, bool(names), "")
    assert "the run 'a'" in command("trash", "list").out
    assert json.loads(command("jobs", "disk", "--json").out)["trash"] > 1_000
    assert command("trash", "restore", "a").status == 0
    assert files_in(out) == before

    command("jobs", "delete", "a")
    assert command("trash", "empty").status == 2
    assert command("trash", "empty", "--yes").status == 0
    assert (files_in(out), command("trash", "restore", "a").status) == (foreign, 2)


@pytest.mark.parametrize("answer", ["y", "n"])
def test_at_a_terminal_deleting_asks_by_name(command, workspace, experiment, monkeypatch, answer):
    run_experiment(experiment(), out := workspace.path("runs", "a"), cores=1)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdin, "readline", lambda: f"{answer}\n")
    assert "Move the run 'a' to the trash?" in command("jobs", "delete", "a").err
    assert out.exists() == (answer == "n")


@pytest.mark.parametrize("name", ["results.json", "experiment.toml"])
def test_a_foreign_folder_is_no_run(command, workspace, name):
    foreign = put(folder := workspace.path("runs", "other"), [name])
    assert command("jobs", "list").out == ""
    assert command("jobs", "delete", "other").status == 2
    assert files_in(folder) == foreign


def test_a_clone_knows_its_original_under_any_name(command, workspace, experiment, final_state):
    first = launch(workspace, "a", experiment())
    assert final_state(first) == "finished"
    assert command("jobs", "clone", "a", "--name", "b").status == 0
    assert command("jobs", "watch", "b").status == 0
    clone, renamed = workspace.path("runs", "b"), workspace.path("runs", "O'Brien")
    assert (original_of(clone), original_of(first.run)) == (first.run, None)
    assert "is taken" in command("jobs", "rename", "a", "B").err
    assert command("jobs", "rename", "a", renamed.name).status == 0
    assert original_of(clone) == renamed
    assert "BLEU" in command("jobs", "show", renamed.name).out

    command("jobs", "delete", renamed.name)
    assert not renamed.exists()
    shutil.copytree(clone, renamed)
    assert original_of(clone) is None


def test_a_run_and_its_clone_keep_the_sets_that_their_corpus_drew(
    command, workspace, experiment, final_state
):
    save_corpus(workspace, "c", experiment().data.model_copy(update={"dev": None, "test": None}))
    first = launch(workspace, "a", experiment(data=load_corpus("c", workspace)))
    assert final_state(first) == "finished"
    drawn = (first.run / "text/test.source").read_bytes()
    forget_corpus(workspace, "c")
    for file in experiment().data.train.files.values():
        file.write_bytes(b"".join(reversed(file.read_bytes().splitlines(keepends=True))))
    command("jobs", "clone", "a", "--name", "b")
    command("jobs", "delete", "a")
    assert command("jobs", "watch", "b").status == 0
    assert (workspace.path("runs", "b") / "text/test.source").read_bytes() == drawn
    assert (first.run.exists(), workspace.names("runs")) == (False, ["b"])
