import os
import subprocess
import sys
from functools import partial
from itertools import count, islice

import pytest

from corpus.errors import InputError
from corpus.links import parse_links
from corpus.progress import Note
from runtime.separate import SeparateProcess
from runtime.workers import map_in_workers, worker_progress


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
        "import time; from runtime.workers import map_in_workers\n"
        "for _ in map_in_workers(time.sleep, [0, 600, 600], workers=2): print('up', flush=True)"
    )
    command = [sys.executable, "-P", "-c", script]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as parent:
        assert parent.stdout.readline().strip() == b"up"
        parent.kill()
        parent.communicate(timeout=120)  # the pipes close only once the workers have gone too


def test_a_separate_process_reports_survives_failures_and_ends_with_its_parent(tmp_path):
    (tmp_path / "tasks.py").write_text(
        "import os; from corpus.progress import Note\n"
        "def talk(progress): print('noise', flush=True); progress(Note('a')); return os.getpid()\n"
        "def die(progress): os._exit(1)\n"
        "def forever(progress):\n"
        "    while True: progress(Note('up'))"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(tmp_path)
        import tasks

        process, heard = SeparateProcess(), []
    first = process.call(tasks.talk, heard.append)
    assert (process.call(tasks.talk), heard) == (first, [Note("a")])
    with pytest.raises(InputError, match="worker process died"):
        process.call(tasks.die)
    with pytest.raises(TypeError):
        process.call(partial(abs, 1))
    assert process.call(tasks.talk) != first

    script = (
        "import os, tasks; from runtime.separate import SeparateProcess\n"
        "SeparateProcess().call(tasks.forever, lambda _: os._exit(0))"
    )
    command = [sys.executable, "-c", script]
    assert not subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120).stderr
