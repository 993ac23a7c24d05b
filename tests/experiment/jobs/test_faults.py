"""A full disk, damaged files, and processes that meet. Kills are in `tests/soak`."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from corpus.errors import InputError
from corpus.progress import Note, Step
from experiment.jobs.launch import launch
from experiment.results import read_results
from experiment.run import run_experiment
from experiment.stages.models import train
from experiment.text.prepared import Bitext
from experiment.workspace.corrections import correct_links
from experiment.workspace.user_lexicon import edit
from nmt.engines import NEURAL
from nmt.settings import Settings
from runtime.cache import Cache, stage
from workbench.comparisons.judgments import Item, Study
from workbench.corpora.saving import save_corpus
from workbench.studio.document import RuleDocument
from workbench.studio.rule_sets import create

SHARING = """
from pathlib import Path
from runtime.cache import Cache, stage
def share(work):
    print("building", flush=True)
    (work.out / "by").write_text(input())
cache = Cache(progress=lambda step: print(step.task, flush=True))
print((stage(Path, version=1)(share)(cache) / "by").read_text())
"""


@contextmanager
def disk_with_room_for(size):
    """No file can grow beyond `size`, here or in a process started now. It needs no privilege."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def save_rules(workspace, _experiment, word):
    document = RuleDocument(workspace, "mine")
    document.text = f"# {word}\n"
    document.save()


def judge(workspace, _experiment, word):
    item = Item(line=len(word), source=None, reference="a", baseline="b", system="c")
    Study(workspace.path("judgments", "study"), None).record("me", item, "first")


SAVES = {
    "rules": save_rules,
    "draft": lambda workspace, _, word: RuleDocument(workspace, "mine").edit(word),
    "lexicon": lambda workspace, _, word: edit(workspace, "tr", word, "x"),
    "links": lambda workspace, _, word: correct_links(workspace.root, [word], ["x"], [(0, 0)]),
    "judgment": judge,
    "corpus": lambda workspace, experiment, word: save_corpus(
        workspace, "mine", experiment.data.model_copy(update={"description": word})
    ),
}


@pytest.mark.parametrize("what", SAVES)
def test_a_save_on_a_full_disk_fails_aloud_and_changes_nothing(workspace, experiment, what):
    settings = experiment()
    SAVES[what](workspace, settings, "old")
    before = files_in(workspace.root)
    with pytest.raises(OSError, match="too large") as failure, disk_with_room_for(5):
        SAVES[what](workspace, settings, "newer")
    assert files_in(workspace.root) == before
    assert not Path(failure.value.filename).name.startswith(".")


def test_a_job_that_fills_the_disk_says_so_and_resumes_to_the_same_result(
    workspace, experiment, final_state, cache_root, tmp_path, monkeypatch
):
    with disk_with_room_for(16_000):
        job = launch(workspace, "run", experiment())
    assert final_state(job) == "failed"
    assert "Free some space" in job.cause()
    assert list(cache_root.glob("*/*.partial")) == []

    job.start()
    assert final_state(job) == "finished"
    monkeypatch.setenv("REORDERLAB_CACHE", str(tmp_path / "other cache"))
    unbroken = run_experiment(experiment(), tmp_path / "unbroken", cores=1)
    assert read_results(job.run).runs == unbroken.runs


def test_a_full_disk_cannot_spoil_the_results_that_a_run_would_replace(experiment, tmp_path):
    run_experiment(experiment(seeds=2), tmp_path / "cached", cores=1)
    run_experiment(experiment(), out := tmp_path / "out", cores=1)
    before = files_in(out)
    sizes = sorted({len(content) for content in before.values()})
    for size in (size for size in sizes if size > 600):  # the cache's own notes need that much
        with pytest.raises(OSError, match="too large"), disk_with_room_for(size - 30):
            run_experiment(experiment(seeds=2), out, cores=1)
        assert files_in(out) == before
    assert run_experiment(experiment(seeds=2), out, cores=1).runs[0].seed == 2


def test_publishing_that_stops_at_any_renaming_leaves_the_old_run_or_resumes(
    experiment, tmp_path, monkeypatch
):
    new = run_experiment(experiment(seeds=2), tmp_path / "cached", cores=1)
    run_experiment(experiment(), out := tmp_path / "out", cores=1)
    before, rename = files_in(out), Path.rename
    for fatal in range(8):
        calls, killed = count(), tmp_path / f"killed-{fatal}"

        def failing(source, target, calls=calls, fatal=fatal, killed=killed):
            if next(calls) == fatal:
                shutil.copytree(out, killed)  # what a kill at this point would leave
                raise PermissionError
            return rename(source, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "rename", failing)
            with pytest.raises(PermissionError):
                run_experiment(experiment(seeds=2), out, cores=1)
        assert files_in(out) == before
        assert run_experiment(experiment(seeds=2), killed, cores=1).runs == new.runs
        assert len(files_in(killed)) == len(before)


def test_every_file_in_the_cache_may_be_cut_short(experiment, cache_root, tmp_path):
    unbroken = run_experiment(experiment(), tmp_path / "unbroken", cores=1)
    for file in cache_root.glob("*/*/*"):
        if file.parent.parent.name not in ("claims", ".queue"):
            file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert run_experiment(experiment(), tmp_path / "again", cores=1).runs == unbroken.runs


@pytest.mark.parametrize("keep", [0, 0.5, 1])
def test_a_training_whose_checkpoint_is_cut_short_starts_again(
    experiment, tmp_path, monkeypatch, keep
):
    for name in ("CHECKPOINTS", "STEPS"):
        monkeypatch.setattr(f"nmt.neural.loop.SECONDS_BETWEEN_{name}", 0)
    text = Bitext(tmp_path / "dev.tr", tmp_path / "dev.en")
    settings = Settings(preset="quick", hidden_size=8, embedding_size=8, epochs=4, device="cpu")
    arguments, heard = (NEURAL, [text], text, settings, 1, None), []

    def interrupt(event):
        if isinstance(event, Step) and event.samples:
            assert event.samples[0][::2] == ["tac tac görür .", "the cat sees the cat ."]
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(Cache(progress=interrupt), *arguments)
    [checkpoint] = Cache().root.glob("train/*/checkpoint.*")
    checkpoint.write_bytes(checkpoint.read_bytes()[: int(keep * checkpoint.stat().st_size)])
    resumed = train(Cache(progress=heard.append), *arguments).path

    unbroken = train(Cache(tmp_path / "other cache"), *arguments).path
    assert (resumed / "model.safetensors").read_bytes() == (
        unbroken / "model.safetensors"
    ).read_bytes()
    [note] = (event.text for event in heard if isinstance(event, Note))
    assert ("resumes" if keep == 1 else "was damaged") in note
    train(Cache(progress=(again := []).append), *arguments)
    assert again == []  # the note was about that attempt only


def test_a_mistake_in_its_inputs_does_not_cost_a_stage_its_checkpoint(tmp_path):
    @stage(Path, version=1, resumable=True)
    def blame(work):
        with (work.out / "checkpoint").open("a") as file:
            file.write("x")
        raise InputError("is wrong.", tmp_path / "input")

    for _ in range(2):
        with pytest.raises(InputError):
            blame(Cache())
    assert [file.read_text() for file in Cache().root.glob("blame/*/checkpoint")] == ["xx"]


@pytest.mark.parametrize("first_dies", [False, True])
def test_of_two_processes_that_need_one_stage_one_builds_it(first_dies):
    def start():
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        return subprocess.Popen([sys.executable, "-c", SHARING], text=True, **pipes)

    with start() as first:
        assert first.stdout.readline() == "building\n"
        with start() as second:
            assert second.stdout.readline() == "Waiting for another process to share\n"
            first.kill() if first_dies else first.communicate("first\n")
            said = second.communicate("second\n")[0].splitlines()[1:]
    assert said == (["building", "second"] if first_dies else ["first"])


@pytest.mark.parametrize("name", ["../out", "../../out", "a/../../../out", "..\\out", "ABSOLUTE"])
def test_no_name_reaches_outside_the_workspace(workspace, experiment, tmp_path, name):
    settings, name = experiment(), name.replace("ABSOLUTE", str(tmp_path / "out"))
    before = set(tmp_path.rglob("*"))
    for attempt in (
        lambda: create(workspace, name, ""),
        lambda: save_corpus(workspace, name, settings.data, new=True),
        lambda: launch(workspace, name, settings),
        lambda: Study(workspace.root, None).answers(name),
    ):
        with pytest.raises(InputError, match="cannot be used as a name"):
            attempt()
    locks = {path for lock in workspace.root.glob("*/.lock") for path in (lock, lock.parent)}
    assert set(tmp_path.rglob("*")) - locks == before - locks
