import pytest

from experiment.forecast import costs
from experiment.forecast import estimate as estimating
from experiment.forecast.checks import problems
from experiment.forecast.estimate import estimate
from experiment.forecast.speed import TrainingSpeed, training_speed
from experiment.run import run_experiment
from nmt.settings import Settings
from runtime.cache import Cache, NotCachedError

TOKENS = 7
"""In each English sentence of the test corpus, with its end mark."""


@pytest.fixture
def only_training_counts(monkeypatch):
    """On a machine that trains one token a second, and does all else at once."""
    for module in (costs, estimating):
        monkeypatch.setattr(module, "slowness", lambda cache: 0)
    monkeypatch.setattr(costs, "TRANSLATING", 0)
    monkeypatch.setattr(costs, "SUBWORDS_A_WORD", 1)
    monkeypatch.setattr(costs, "MOST_VALIDATIONS", 0)
    monkeypatch.setattr(estimating, "seconds_a_word", lambda cache, parser: 0.5)
    monkeypatch.setattr(costs, "training_speed", lambda *_: TrainingSpeed(1, 0, gpus=0))


def test_the_time_follows_the_text_the_recipe_and_the_cores(experiment, only_training_counts):
    grid = experiment(systems=["sup", "reorder"], pairs=[10, 20], model={"epochs": 2})
    alone, shared = (estimate(Cache(cores=cores), grid) for cores in (1, 2))
    assert alone.cells == {
        "sup, 10 pairs": 2 * 10 * TOKENS,
        "reorder, 10 pairs": 2 * (5 * 10 + 46) * TOKENS,
        "sup, 20 pairs": 2 * 20 * TOKENS,
        "reorder, 20 pairs": 2 * (5 * 20 + 36) * TOKENS,
    }
    assert alone.parsing == 0.5 * 56 * TOKENS
    assert alone.seconds == alone.parsing + sum(alone.cells.values())
    assert shared.seconds == alone.parsing / 2 + alone.cells["reorder, 20 pairs"]


def test_cells_go_one_to_each_gpu(experiment, only_training_counts, monkeypatch):
    monkeypatch.setattr(costs, "training_speed", lambda *_: TrainingSpeed(1, 0, gpus=2))
    grid = experiment(systems="sup", seeds=[1, 2, 3], model={"epochs": 1})
    assert estimate(Cache(cores=16), grid).seconds == 2 * 56 * TOKENS


def test_what_is_cached_costs_nothing_and_nothing_is_trained_to_find_out(
    experiment, tmp_path, cache_root
):
    run_experiment(experiment(), tmp_path / "out", cores=1)
    cells = estimate(Cache(), experiment(seeds=[1, 2])).cells
    assert cells["sup-smt, seed 1"] == 0 < cells["sup-smt, seed 2"]
    assert len(list(cache_root.glob("train_phrases/*/"))) == 1


def test_the_speed_of_training_is_measured_once_for_a_shape_of_model():
    small = Settings(preset="quick", hidden_size=8, embedding_size=8, device="cpu")
    with pytest.raises(NotCachedError):
        training_speed(Cache(builds=False), small, 10)
    speed = training_speed(Cache(), small, 10)
    assert speed.per_token + speed.per_update > 0
    longer = Settings(**{**vars(small), "epochs": 50})
    assert training_speed(Cache(builds=False), longer, 12) == speed


def test_a_missing_gpu_and_a_wrong_cluster_are_problems(experiment, monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    on_gpu = experiment(model={"device": "cuda"})
    [problem] = problems(on_gpu)
    assert "no CUDA device" in problem
    [problem] = problems(on_gpu, "not an address")
    assert "cluster" in problem
