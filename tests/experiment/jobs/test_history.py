import pytest

from corpus.progress import Note, Step
from experiment.jobs import events
from experiment.jobs.events import Recorder
from experiment.jobs.history import read_ending, read_history

SAMPLES = [["猫", "a dog", "a cat"]]


class Clock:
    now = 0.0

    def time(self):
        return self.now

    monotonic = time


@pytest.fixture
def attempt(tmp_path, monkeypatch):
    """Records steps, each at its second, as one attempt at a job would."""
    monkeypatch.setattr(events, "time", clock := Clock())

    def record(*timed):
        with (tmp_path / "events").open("ab", buffering=0) as file:
            recorder = Recorder(file)
            recorder.record("start")
            for clock.now, event in timed:
                recorder.progress(event)
        return read_history(tmp_path / "events")

    return record


def training(done, samples=()):
    return Step("Training", done, 100, {"loss": 100 - done}, samples)


def test_a_resumed_training_keeps_its_curve_and_gets_a_true_time_left(attempt, tmp_path):
    attempt((0, training(10)), (1, training(40)), (2, training(70)), (2, Note("old")))
    with (tmp_path / "events").open("ab") as file:
        file.write(b'{"time": 3, "ki')
    history = attempt((50, Step("Training", 0)), (51, training(60)), (55, training(80)))

    assert [share for share, _ in history.curves["Training"]] == [0.1, 0.4, 0.6, 0.8]
    assert history.tasks["Training"].seconds_left == 4
    assert history.notes == []


def test_a_second_model_under_one_name_is_timed_afresh(attempt):
    first = (0, training(1)), (100, Step("Training", 100, 100))
    history = attempt(*first, (200, training(10)), (201, training(55)))
    assert history.tasks["Training"].seconds_left == 1


def test_ten_hours_of_steps_make_a_small_file_with_the_samples_once(attempt, tmp_path):
    steps = [(n, Step("Training", n, 36_000, {"loss": 1}, SAMPLES)) for n in range(36_001)]
    history = attempt(*steps)
    text = (tmp_path / "events").read_text()
    assert text.count("\n") < 4_000
    assert text.count("a dog") == 1
    assert [(task.step.done, task.step.samples) for task in history.done] == [(36_000, SAMPLES)]


def test_an_error_counts_only_until_the_next_attempt(attempt, tmp_path):
    with (tmp_path / "events").open("ab", buffering=0) as file:
        Recorder(file).record("error", text="ダメ" * 600)
        Recorder(file).record("warning", text="")
    assert read_ending(tmp_path / "events").error == "ダメ" * 600
    assert attempt().is_queued
    assert read_ending(tmp_path / "events").error is None
