import pytest

from experiment.forecast.checks import problems
from experiment.forecast.estimate import STARTING_AND_SCORING, estimate
from experiment.forecast.speed import engine_speed, seconds_a_word
from experiment.run import run_experiment
from nmt.engines import NEURAL
from nmt.settings import Settings
from reorder.parsers.choice import find_parser
from runtime.cache import Cache, NotCachedError

TOKENS = 4
"""In each sentence of the toy corpus, with its end mark."""
HELD_OUT = 20 * TOKENS / 2
"""The seconds in which the toy engine translates dev and test."""


def test_the_time_follows_the_text_the_recipe_and_the_cores(toy_experiment):
    grid = toy_experiment(systems=["sup-toy", "reorder-toy"], pairs=[10, 20], model={"epochs": 2})
    alone, shared = (estimate(Cache(cores=cores), grid) for cores in (1, 4))
    assert alone.cells == {
        "sup-toy, 10 pairs": 2 * 10 * TOKENS + HELD_OUT,
        "reorder-toy, 10 pairs": 2 * (5 * 10 + 70) * TOKENS + HELD_OUT,
        "sup-toy, 20 pairs": 2 * 20 * TOKENS + HELD_OUT,
        "reorder-toy, 20 pairs": 2 * (5 * 20 + 60) * TOKENS + HELD_OUT,
    }
    assert alone.parsing == seconds_a_word(Cache(), find_parser("toy")) * 80 * TOKENS > 0
    cells = alone.cells.values()
    assert alone.seconds == pytest.approx(STARTING_AND_SCORING + alone.parsing + sum(cells))
    assert shared.seconds == pytest.approx(STARTING_AND_SCORING + alone.parsing / 4 + max(cells))


def test_back_translation_costs_a_reverse_model_and_a_fast_search(toy_experiment):
    cells = estimate(Cache(), toy_experiment(systems="back-toy", pairs=30)).cells
    assert cells == {"back-toy": (30 + 50 / 4 + 80) * TOKENS + HELD_OUT}


def test_cells_go_one_to_each_gpu(toy_experiment, toy_engine, monkeypatch):
    toy_engine.uses_gpu = True
    monkeypatch.setattr("runtime.gpus._faults", lambda visible: [None, None])
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    for device, turns in ("auto", 2), ("cpu", 1):
        grid = toy_experiment(seeds=[1, 2, 3], model={"device": device})
        seconds = estimate(Cache(cores=16), grid).seconds
        assert seconds == STARTING_AND_SCORING + turns * (80 * TOKENS + HELD_OUT)


def test_what_is_cached_costs_nothing_and_nothing_is_trained_to_find_out(
    toy_experiment, toy_engine, tmp_path
):
    run_experiment(toy_experiment(), tmp_path / "out", cores=1)
    cells = estimate(Cache(), toy_experiment(seeds=[1, 2, 3])).cells
    assert cells["sup-toy, seed 1"] == 0 < cells["sup-toy, seed 2"]
    assert (len(toy_engine.trained_on), toy_engine.times_measured) == (1, 1)


def test_the_speed_of_training_is_measured_once_for_a_shape_of_model():
    small = Settings(preset="quick", hidden_size=8, embedding_size=8, device="cpu")
    with pytest.raises(NotCachedError):
        engine_speed(Cache(builds=False), NEURAL, small, 10)
    speed = engine_speed(Cache(), NEURAL, small, 10)
    assert sum(speed.values()) > 0
    longer = Settings(**{**vars(small), "epochs": 50})
    assert engine_speed(Cache(builds=False), NEURAL, longer, 12) == speed


def test_a_missing_gpu_and_a_wrong_cluster_are_problems(experiment, monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    on_gpu = experiment(model={"device": "cuda"})
    [problem] = problems(on_gpu)
    assert "no CUDA device" in problem
    [problem] = problems(on_gpu, "not an address")
    assert "cluster" in problem
