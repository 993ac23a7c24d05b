import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from experiment.config import load_experiment
from experiment.disk.cleanup import clean_up, disk_use
from experiment.jobs.job import Job
from experiment.jobs.listing import delete_runs
from experiment.run import run_experiment
from experiment.settings import write_settings
from experiment.workspace import trash
from experiment.workspace.uploads import keep_upload
from experiment.workspace.user_lexicon import change_lexicon
from runtime.cache import Cache, stage, used_by_run
from workbench.previews import preview_job

LONG_AGO = (time.time() - 40 * 86_400,) * 2
OTHER_PROCESS = """
from pathlib import Path
from runtime.cache import Cache, stage
print(stage(Path, version=1)(lambda work: (work.out / "file").write_text("x"))(Cache()), flush=True)
input()
"""


@stage(Path, version=1, resumable=True)
def fill(work, size, stop=False):
    (work.out / "file").write_bytes(b"x" * size)
    if stop:
        raise KeyboardInterrupt


def run(folder, *sizes, stop=None):
    """A run anywhere, as of another workspace. It may be stopped inside its last stage."""
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(KeyboardInterrupt), used_by_run(Cache(), folder) as cache:
        for size in sizes:
            fill(cache, size)
        if stop:
            fill(cache, stop, stop=True)
    return folder


def kept(root):
    return sorted(file.stat().st_size for file in root.glob("fill/*/file"))


def test_only_what_no_run_has_used_is_deleted(workspace, cache_root, tmp_path):
    run(tmp_path / "finished", 10_000, 20_000)
    stopped = run(workspace.path("runs", "stopped"), 20_000, stop=30_000)
    (stopped / ".reorderlab-run").touch()
    shutil.rmtree(run(tmp_path / "removed", 10_000, 40_000))

    use = disk_use(workspace)
    assert [n // 10_000 for n in (use.finished, use.needed, use.unused)] == [1, 5, 4]
    assert clean_up(workspace) == use.unused
    assert kept(cache_root) == [10_000, 20_000, 30_000]
    clean_up(workspace, finished=True)
    assert kept(cache_root) == [20_000, 30_000]
    delete_runs(workspace, [Job(stopped)])
    clean_up(workspace, finished=True)
    assert list(cache_root.glob("fill/*")) == []


def test_a_stopped_run_with_no_folder_yet_is_kept_for_a_month(workspace, cache_root, tmp_path):
    run(tmp_path / "out", stop=1).rmdir()
    clean_up(workspace, finished=True)
    assert kept(cache_root) == [1]
    for file in cache_root.glob("claims/*/*"):
        os.utime(file, LONG_AGO)
    clean_up(workspace)
    assert kept(cache_root) == []


def test_a_run_at_work_keeps_what_it_has_used(workspace, cache_root, tmp_path):
    with used_by_run(Cache(), tmp_path / "out") as cache:
        fill(cache, 1)
        clean_up(workspace, finished=True)
        assert kept(cache_root) == [1]


def test_any_process_keeps_what_it_has_used_until_it_ends(workspace):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", OTHER_PROCESS], text=True, **pipes) as other:
        entry = Path(other.stdout.readline().strip())
        clean_up(workspace, finished=True)
        assert (entry / "file").exists()
        other.kill()
    clean_up(workspace)
    assert not entry.exists()


def test_an_unfinished_run_with_no_recorded_usage_keeps_its_work(
    workspace, cache_root, experiment, tmp_path
):
    """As one from an earlier version, or in a workspace that was moved."""
    run_experiment(experiment(), tmp_path / "out", cores=1)
    shutil.rmtree(cache_root / "claims")
    write_settings(workspace.path("runs", "old") / "experiment.toml", experiment())
    clean_up(workspace, finished=True)
    assert len(list(cache_root.glob("train/*/stage.json"))) == 1
    assert list(cache_root.glob("flag_near_duplicates/*")) == []


def test_left_overs_go_and_strangers_stay(workspace, cache_root, experiment, final_state):
    preview = preview_job("corpus", experiment())
    assert final_state(preview) == "finished"
    gone = [
        cache_root / "fill" / f"{'0' * 32}.partial",
        workspace.root / "runs" / ".reorderlab-0123abcd.x",
    ]
    stay = [cache_root / "photos" / ("0" * 32), workspace.root / "notes" / ".20240131.backup"]
    stay.append(workspace.root / "rules" / ".reorderlab-4567abcd.now.rules")
    for folder in gone + stay:
        folder.mkdir(parents=True)
    for old in (gone[1], stay[1]):
        os.utime(old, LONG_AGO)
    clean_up(workspace)
    assert [path.exists() for path in [preview.run, *gone, *stay]] == [False] * 3 + [True] * 3


@pytest.mark.parametrize(
    "user", ["lexicon", "run", "outside run", "rules", "open form", "trash", None]
)
def test_an_upload_goes_only_if_asked_and_if_nothing_names_it(
    workspace, experiment, tmp_path, user
):
    upload = keep_upload(workspace, "words.tsv", b"cat\ttac\n")
    os.utime(upload.parent, LONG_AGO)
    using = experiment(lexicon={"dictionaries": upload})
    if user == "lexicon":
        change_lexicon(workspace, "tr", lambda _: {"dictionaries": upload})
    elif user == "run":
        settings = workspace.path("runs", "a") / "experiment.toml"
        write_settings(settings, using, root=workspace.root)
        assert load_experiment(settings) == using
    elif user == "outside run":
        write_settings(run(tmp_path / "out") / "experiment.toml", using)
    elif user == "rules":
        (workspace.root / "a.rules").write_text(f'include "files/{upload.parent.name}/b.rules"')
    elif user == "open form":
        keep_upload(workspace, "words.tsv", b"cat\ttac\n")
    elif user == "trash":
        settings = workspace.path("corpora", "a") / "corpus.toml"
        write_settings(settings, using, root=workspace.root)
        trash.remove(workspace, "the corpus 'a'", settings.parent)
    foreign = workspace.root / "files" / "202401311200" / "notes.txt"
    foreign.parent.mkdir()
    foreign.write_text("mine")
    os.utime(foreign.parent, LONG_AGO)

    clean_up(workspace, finished=True)
    assert upload.exists()
    assert len(disk_use(workspace).uploads) == (user is None)
    clean_up(workspace, uploads=True)
    assert upload.exists() == (user is not None)
    assert foreign.exists()
    if user is None:
        trash.restore(workspace, trash.removals(workspace)[0])
    assert upload.exists()
