"""A change that does not decide a stage's output does not make it run again."""

import pytest

from experiment.run import run_experiment
from runtime.cache import Cache


@pytest.fixture
def stages_run(toy_experiment, tmp_path):
    def entries():
        return {manifest.parent for manifest in Cache().root.glob("*/*/stage.json")}

    def run(**changes):
        before, experiment = entries(), toy_experiment(**{"pairs": 60, **changes})
        run_experiment(experiment, tmp_path / f"run-{len(list(tmp_path.iterdir()))}", cores=1)
        return {entry.parent.name for entry in entries() - before}

    return run


def test_neural_settings_do_not_retrain_a_phrase_based_model(stages_run):
    assert "train" in stages_run(systems="sup-smt")
    neural = {"preset": "paper", "epochs": 2, "dropout": 0.5, "subwords": True, "device": "cpu"}
    assert stages_run(systems="sup-smt", model=neural | {"beam": 3}) == set()


def test_a_setting_that_the_engine_heeds_trains_again(stages_run):
    stages_run()
    assert "train" in stages_run(model={"epochs": 2})


def test_descriptions_and_spelt_out_defaults_redo_nothing(stages_run, toy_experiment):
    stages_run(systems="reorder-toy")
    data = toy_experiment().data.model_copy(update={"description": "Stories"})
    assert stages_run(systems="reorder-toy", data=data, description="Mine", real_weight=5) == set()


def test_the_place_and_the_comments_of_a_rule_file_redo_nothing(stages_run, tmp_path):
    stages_run(systems="reorder-toy")
    moved = (tmp_path / "verb-last.rules").rename(tmp_path / "other.rules")
    assert stages_run(systems="reorder-toy", rules=moved) == set()
    moved.write_text("# For the stories\n" + moved.read_text().replace("VERB", "VERB  # finite"))
    assert stages_run(systems="reorder-toy", rules=moved) == set()
    moved.write_text(moved.read_text().replace("obj before", "nsubj after"))
    assert "train" in stages_run(systems="reorder-toy", rules=moved)


def test_another_test_set_is_translated_without_training(stages_run, tmp_path):
    stages_run(systems=["sup-toy", "back-toy", "reorder-toy"])
    for file in tmp_path.glob("test.*"):
        file.write_text("".join(file.read_text().splitlines(keepends=True)[:5]))
    again = stages_run(systems=["sup-toy", "back-toy", "reorder-toy"])
    assert "translate_held_out" in again
    assert not again & {"train", "align", "parse_shard", "translate_in_bulk"}
