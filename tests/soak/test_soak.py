import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from experiment.jobs.queue import cores_for_jobs


@pytest.mark.skipif(cores_for_jobs() < 2, reason="a job has workers only with two cores")
def test_a_few_kills_lose_nothing():
    command = [sys.executable, Path(__file__).with_name("soak.py"), "--kills", "4"]
    tally = json.loads(subprocess.check_output([*command, "--systems", "sup", "reorder"]))
    assert tally["kills"] == 4
    assert tally["edits"] > 0


def test_its_workers_save_checkpoints_often():
    """Python would only print an error in `sitecustomize`, and no training would be resumed."""
    paths = [str(Path(__file__).with_name("startup")), *sys.path]
    code = "from nmt.neural import loop; print(loop.SECONDS_BETWEEN_CHECKPOINTS)"
    command = [sys.executable, "-c", code, "--multiprocessing-fork"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    assert float(subprocess.check_output(command, env=environment)) < 1
