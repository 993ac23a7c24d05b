import os
import subprocess
import sys
from itertools import count, islice

import pytest

from corpus.errors import InputError
from corpus.links import parse_links
from corpus.progress import Note
from corpus.workers import map_in_workers, worker_progress


def test_results_keep_their_order_and_input_is_read_only_a_little_ahead():
    numbers = count(-20)
    assert list(islice(map_in_workers(abs, numbers, workers=2), 20)) == list(range(20, 0, -1))
    assert next(numbers) < 10


@pytest.mark.parametrize("workers", [1, 2])
def test_tasks_report_progress(workers):
    notes, heard = [Note("a"), Note("b")], []
    list(map_in_workers(worker_progress, notes, workers=workers, progress=heard.append))
    assert set(heard) == set(notes)


def test_errors_reach_the_caller():
    with pytest.raises(InputError, match="'x' is not a link"):
        list(map_in_workers(parse_links, ["0-0", "x"], workers=2))
    with pytest.raises(InputError, match="worker process died"):
        list(map_in_workers(os._exit, [1, 1], workers=2))


def test_workers_end_with_a_killed_parent_and_ignore_its_folder(tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit('the wrong module')")
    script = (
        "import time; from corpus.workers import map_in_workers\n"
        "for _ in map_in_workers(time.sleep, [0, 600, 600], workers=2): print('up', flush=True)"
    )
    command = [sys.executable, "-P", "-c", script]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as parent:
        assert parent.stdout.readline().strip() == b"up"
        parent.kill()
        parent.communicate(timeout=120)  # the pipes close only once the workers have gone too
