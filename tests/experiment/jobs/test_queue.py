import time
from queue import Empty, Queue
from threading import Event, Thread

import pytest

from experiment.jobs import queue
from experiment.jobs.job import Placement
from experiment.jobs.running import cores_for


@pytest.fixture
def machine(monkeypatch):
    """Five cores, of which jobs get four, and two GPUs."""
    monkeypatch.setattr(queue, "available_cores", lambda: 5)
    monkeypatch.setattr(queue, "SECONDS_BETWEEN_TRIES", 0.01)
    machine = Machine()
    yield machine
    for end in machine.ends.values():
        end.set()


class Machine:
    def __init__(self):
        self.begun, self.ends = Queue(), {}

    def submit(self, name, cores, gpus=0):
        def job():
            with queue.turn(cores, lambda: (["a", "b"], gpus)) as given:
                self.begun.put((name, given))
                self.ends[name].wait()

        self.ends[name], before = Event(), self.tickets()
        Thread(target=job, daemon=True).start()
        while self.tickets() <= before:
            time.sleep(0.01)

    def tickets(self):
        return set(queue.queue_folder().glob("*.ticket"))

    def next(self):
        return self.begun.get(timeout=60)

    def assert_none_begins(self):
        with pytest.raises(Empty):
            self.begun.get(timeout=0.3)


def test_jobs_share_the_cores_and_begin_in_order(machine):
    for name, cores in {"first": 2, "second": 1, "large": 99, "small": 1}.items():
        machine.submit(name, cores)
    assert {machine.next()[0], machine.next()[0]} == {"first", "second"}
    machine.ends["first"].set()
    machine.assert_none_begins()  # the small one would fit, but may not starve the large one
    machine.ends["second"].set()
    assert machine.next()[0] == "large"
    machine.assert_none_begins()
    machine.ends["large"].set()
    assert machine.next()[0] == "small"


def test_each_gpu_serves_one_job(machine):
    for name in ("first", "second", "third"):
        machine.submit(name, 1, gpus=1)
    assert dict([machine.next(), machine.next()]) == {"first": ["a"], "second": ["b"]}
    machine.assert_none_begins()
    machine.ends["second"].set()
    assert machine.next() == ("third", ["b"])


def test_the_ticket_of_a_dead_job_holds_nobody_up(machine):
    queue.queue_folder().mkdir(parents=True)
    (queue.queue_folder() / "dead.ticket").touch()
    with queue.turn(4, lambda: ([], 0)):
        assert len(machine.tickets()) == 1


def test_a_run_asks_for_the_cores_that_it_can_use(machine, experiment):
    assert cores_for(experiment(), Placement()) == 2
    assert cores_for(experiment(seeds=[1, 2, 3]), Placement()) == 4
    assert cores_for(experiment(), Placement(cores=3)) == 3
    assert cores_for(experiment(seeds=[1, 2, 3]), Placement(cluster="host:1")) == 1
