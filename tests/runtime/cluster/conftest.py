"""A real Dask scheduler with real workers, all on loopback."""

import json
import subprocess
import sys
import time

import psutil
import pytest

LOOPBACK = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")


@pytest.fixture(scope="session")
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 180
        while not (found := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return found

    return wait


@pytest.fixture(scope="module")
def address(tmp_path_factory, eventually):
    file = tmp_path_factory.mktemp("scheduler") / "scheduler.json"
    with start("scheduler", "--port", "0", "--scheduler-file", file) as scheduler:
        eventually(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"]
        scheduler.kill()


@pytest.fixture
def worker(address, tmp_path):
    """Starts a worker, and gives its process."""
    started = []

    def add(*options, **how):
        scratch = ("--local-directory", tmp_path / "dask")
        started.append(start("worker", address, "--nthreads", "1", *scratch, *options, **how))
        return started[-1]

    yield add
    for process in started:
        if process.poll() is None:
            process.kill()
        process.wait()


def start(program, *arguments, **how):
    command = [sys.executable, "-P", "-m", "dask", program, *LOOPBACK, *map(str, arguments)]
    return psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **how)
