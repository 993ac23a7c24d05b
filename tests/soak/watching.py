"""How the soak looks at runs and processes from outside."""

import re
import time
from contextlib import suppress

import psutil

from experiment.jobs.job import PROCESS
from experiment.results import MARK

SECONDS_OF_PATIENCE = 900


def contents(run):
    """Every file of a run but its job's, without the name and the times."""
    files = (path for path in run.rglob("*") if path.is_file() and path.parent != run / "job")
    files = (path for path in files if path.name != MARK)  # it holds digests of the times
    varying = re.compile(rb'"(name|finished|seconds)": .*')
    return {
        path.relative_to(run): (
            varying.sub(b"", path.read_bytes()) if path.suffix == ".json" else path.read_bytes()
        )
        for path in files
    }


def processes_of(job):
    """Found by the run's own folder in their command line."""
    found = {"job": [], "worker": []}
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cmdline()[-3:] == [PROCESS, str(job.run), "run"]:
                children = process.children()
                workers = [each for each in children if "--multiprocessing-fork" in each.cmdline()]
                return {"job": [process], "worker": workers}
    return found


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_for(condition):
    deadline = time.monotonic() + SECONDS_OF_PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it hangs"
        time.sleep(0.03)
