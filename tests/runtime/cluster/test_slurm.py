"""Real dask-jobqueue, workers and TLS, around stand-ins for Slurm's programs and for ssh."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from distributed import Client, Security

from corpus.errors import InputError
from corpus.progress import silent
from experiment.forecast.checks import check_cluster
from runtime.cluster import slurm
from runtime.cluster.connection import connect

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Slurm is for Unix")

JOBS = """
host = "login"
[cpu]
cores = 1
account = "linguistics"
prologue = "export KIND=cpu"
[gpu]
cores = 1
queue = "hidden"
prologue = "export KIND=gpu"
"""


@pytest.fixture
def queue(tmp_path, monkeypatch):
    for mock in (Path(__file__).parent / "mocks").iterdir():
        (tmp_path / mock.name).write_text(f"#!{sys.executable}\n{mock.read_text()}")
        (tmp_path / mock.name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("MOCK_QUEUE", str(tmp_path))
    monkeypatch.setenv("SQUEUE_PARTITION", "usual")
    monkeypatch.setattr(slurm, "SECONDS_BETWEEN_SQUEUES", 0)
    return tmp_path


def settings(queue, text):
    (queue / "slurm.toml").write_text(text)
    return str(queue / "slurm.toml")


def connected(queue, text):
    return connect(check_cluster(settings(queue, text)), queue)


def job(queue, number):
    return json.loads((queue / f"{number}.json").read_text())


def kinds(cluster, count):
    return set(cluster.map(os.getenv, ["KIND"] * count, wants_gpu=bool, progress=silent))


def test_jobs_do_the_tasks_listen_on_loopback_and_are_replaced(queue, eventually):
    with connected(queue, JOBS) as cluster:
        assert kinds(cluster, 5) == {"gpu"}
        cluster.client.wait_for_workers(2)
        gpu, cpu = job(queue, 1), job(queue, 2)
        assert {"#SBATCH --gres=gpu:1", "#SBATCH -p hidden"} < set(gpu["script"].split("\n"))
        assert "#SBATCH -A linguistics" in cpu["script"]
        assert "gres" not in cpu["script"]

        roots = [psutil.Process(each["pid"]) for each in (gpu, cpu)]
        processes = [psutil.Process(), *roots, *(c for r in roots for c in r.children(True))]
        listening = [c for p in processes for c in p.net_connections() if c.status == "LISTEN"]
        assert len(listening) >= 10
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        assert cluster.scratch.stat().st_mode & 0o077 == 0
        with pytest.raises((OSError, RuntimeError)):
            Client(cluster.client.scheduler.address, security=Security.temporary(), timeout=2)

        os.killpg(gpu["pid"], signal.SIGKILL)  # its time is up
        assert kinds(cluster, 1) == {"gpu"}
        assert job(queue, 3)["script"] == gpu["script"]
    assert len(list(queue.glob("*.cancelled"))) == 3
    assert not any((queue / ".cluster").iterdir())


def test_the_jobs_of_a_killed_run_are_cancelled(queue, eventually):
    script = (
        "import pathlib, sys; from runtime.cluster.connection import connect\n"
        "from experiment.forecast.checks import check_cluster\n"
        "with connect(check_cluster(sys.argv[1]), pathlib.Path(sys.argv[2])):\n"
        "    print(flush=True); input()"
    )
    command = [sys.executable, "-P", "-c", script, settings(queue, '[cpu]\nprologue="sleep 600"')]
    with subprocess.Popen([*command, queue], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        run.stdout.readline()
        run.kill()
    eventually((queue / "1.cancelled").exists)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[cpu]\nqueue = "nowhere"', "Slurm refused a job: .* invalid partition"),
        ('host = "locked"\n[cpu]', "Permission denied .* `ssh locked` without a password"),
    ],
)
def test_jobs_that_cannot_start_say_why(queue, text, message):
    with pytest.raises(InputError, match=message), connected(queue, text) as cluster:
        kinds(cluster, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "asks for no jobs"),
        ("[cpu]\ngpus = 1", "line 2: 'gpus' is not a setting"),
        ('[gpu]\nmemory = "lots"', "line 2: gpu.memory is 'lots'"),
    ],
)
def test_mistakes_in_the_file_are_named(queue, text, message):
    with pytest.raises(InputError, match=message):
        check_cluster(settings(queue, text))
