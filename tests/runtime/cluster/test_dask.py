import os
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from functools import partial
from operator import call
from pathlib import Path

import psutil
import pytest
from distributed import Client

from corpus.errors import InputError
from corpus.links import parse_links
from corpus.progress import Note, Step, silent
from experiment.config import load_experiment
from experiment.forecast.checks import check_cluster
from experiment.results import MARK
from experiment.run import run_experiment
from runtime.cluster import connection, scheduler
from runtime.cluster.connection import connect
from runtime.cluster.task import PACKAGES
from runtime.workers import worker_progress

SMALL_DEMO = """
data = "sample"
pairs = 100
monolingual_lines = 300
[model]
preset = "quick"
epochs = 3
beam = 1
"""


def run(cluster, function, tasks, gpu=False, progress=silent):
    return list(cluster.map(function, tasks, wants_gpu=lambda _: gpu, progress=progress))


def outputs(folder):
    """Apart from the files that say how long it took, and the record of their digests."""
    files = (path for path in folder.rglob("*") if path.is_file() and "json" not in path.suffix)
    return {path.relative_to(folder): path.read_bytes() for path in files if path.name != MARK}


def test_a_run_that_loses_a_worker_gives_the_outputs_of_a_local_run(
    address, worker, tmp_path, monkeypatch
):
    """With REORDERLAB_THOROUGH set, it runs the demo at its true size."""
    workers = [worker("--no-nanny"), worker("--no-nanny")]
    (tmp_path / "e.toml").write_text(SMALL_DEMO)
    whole = os.environ.get("REORDERLAB_THOROUGH")
    experiment = load_experiment("demo" if whole else tmp_path / "e.toml")
    monkeypatch.setenv("REORDERLAB_CACHE", str(tmp_path / "local cache"))
    local = run_experiment(experiment, tmp_path / "local", name="demo", cores=1)
    heard, killed = set(), []

    def kill_a_worker_that_is_training(event):
        heard.add(event.task if isinstance(event, Step) else event.text)
        if not killed and isinstance(event, Step) and "Training" in event.task and event.done:
            killed.extend([w for w in workers if holds_a_training(w)][:1])
            for each in killed:
                each.kill()

    def holds_a_training(worker):
        files = (file.path for child in worker.children() for file in child.open_files())
        with suppress(psutil.Error):  # an idle child may end at any moment
            return any(Path(file).parent.name == "train" for file in files)

    monkeypatch.setenv("REORDERLAB_CACHE", str(tmp_path / "shared cache"))
    remote = run_experiment(
        experiment,
        tmp_path / "remote",
        name="demo",
        cluster=address,
        progress=kill_a_worker_that_is_training,
    )

    assert killed
    assert remote.runs == local.runs
    assert sorted(remote.notes) == sorted(local.notes)
    assert outputs(tmp_path / "remote") == outputs(tmp_path / "local")
    assert any(path.suffix == ".safetensors" for path in outputs(tmp_path / "remote"))
    assert {task.partition(":")[0] for task in heard} >= set(local.systems)


def test_results_notes_and_errors_come_back_from_a_worker_under_a_nanny(address, worker, tmp_path):
    (tmp_path / "corpus.py").write_text("raise SystemExit('the wrong module')")
    nanny = worker(cwd=tmp_path)
    notes, heard = [Note(str(number)) for number in range(20)], []
    with connect(address, tmp_path) as cluster:
        assert run(cluster, abs, range(-30, 0)) == list(range(30, 0, -1))
        run(cluster, worker_progress, notes, progress=heard.append)
        assert set(heard) == set(notes)
        with pytest.raises(InputError, match="reports: 'x' is not a link"):
            run(cluster, parse_links, ["0-0", "x"])
        with pytest.raises(InputError, match="died on the cluster several times"):
            run(cluster, os._exit, [1])
        shutil.rmtree(tmp_path / ".cluster")  # as it looks to a worker with a disk of its own
        with pytest.raises(InputError, match="does not share the cache"):
            run(cluster, abs, [1])
    nanny.terminate()
    nanny.wait()


def test_gpu_tasks_go_to_gpu_workers_and_get_a_gpu_each(address, worker, tmp_path):
    def with_gpus(names):
        return os.environ | {"CUDA_VISIBLE_DEVICES": names}

    worker("--no-nanny", env=with_gpus("none"))
    worker("--no-nanny", "--nthreads", "3", "--resources", "GPU=2", env=with_gpus("4,7"))
    with Client(address) as client:
        client.wait_for_workers(2)
    # Each task marks its GPU, and ends only once both GPUs are marked.
    script = (
        "import os, time\n"
        "open('gpu' + os.environ['CUDA_VISIBLE_DEVICES'], 'w').close()\n"
        "while len(os.listdir()) < 2: time.sleep(0.05)"
    )
    (marks := tmp_path / "marks").mkdir()
    task = partial(subprocess.check_call, [sys.executable, "-c", script], cwd=marks, timeout=180)
    with connect(address, tmp_path) as cluster:
        run(cluster, call, [task] * 6, gpu=True)
    assert sorted(mark.name for mark in marks.iterdir()) == ["gpu4", "gpu7"]


def test_a_task_stops_when_its_run_is_killed(address, worker, tmp_path, eventually):
    worker("--no-nanny")
    mark = tmp_path / "pid"
    task = f"import os, time; print(os.getpid(), file=open({str(mark)!r}, 'w')); time.sleep(600)"
    script = (
        "import pathlib, sys; from runtime.cluster.connection import connect\n"
        "with connect(sys.argv[1], pathlib.Path(sys.argv[2])) as cluster:\n"
        "    list(cluster.map(exec, sys.argv[3:], wants_gpu=bool, progress=bool))"
    )
    with subprocess.Popen([sys.executable, "-P", "-c", script, address, tmp_path, task]) as client:
        pid = int(eventually(lambda: mark.exists() and mark.read_text()))
        client.kill()
    eventually(lambda: not psutil.pid_exists(pid))


@pytest.mark.parametrize("difference", ["a changed file", "no such module"])
def test_a_worker_with_another_version_is_refused(address, worker, tmp_path, difference):
    for name in PACKAGES:
        shutil.copytree(Path(connection.__file__).parents[2] / name, tmp_path / name)
    if difference == "a changed file":
        (tmp_path / "nmt" / "neural" / "presets.py").write_text("")
    else:
        (tmp_path / "runtime" / "cluster" / "__init__.py").write_text("import nothing_such")
    worker("--no-nanny", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    with connect(address, tmp_path) as cluster, pytest.raises(InputError, match="this version"):
        run(cluster, abs, [1])


@pytest.mark.parametrize(("protocol", "is_open"), [("tcp", False), ("tcp", True), ("tls", True)])
def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch, protocol, is_open):
    monkeypatch.setattr(scheduler, "SECONDS_TO_CONNECT", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if is_open:
            ours.listen()
        address = f"{protocol}://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(InputError, match=f"{address} cannot be reached"):
            connect(address, tmp_path).__enter__()


@pytest.mark.parametrize("name", ["", "slurm", "inproc://x:1", "tcp://127.0.0.1", "a:99999"])
def test_what_names_no_cluster_is_refused(name):
    with pytest.raises(InputError, match="names no cluster"):
        check_cluster(name)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "dask_jobqueue", None)
    with pytest.raises(InputError, match="pip install distributed dask_jobqueue"):
        check_cluster("tcp://127.0.0.1:8786")
