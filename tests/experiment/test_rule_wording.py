"""Rules that rewrite words, from a word class on disk to pseudo-source and a stored model."""

import pytest

from experiment.grid import plan_grid
from experiment.jobs.inputs import editable
from experiment.run import run_experiment
from experiment.translating.translator import open_translator
from experiment.workspace.folder import Workspace
from runtime.cache import Cache

RULES = """define food from "lists/food.txt"
rule "Verb last" at VERB move obj before self
rule "Food" at food suffix "_kind.{this.pos}" to this
rule "Verbs" at VERB prefix "in" to this
rule "Resumption" optional 50% at VERB copy nsubj last
"""


@pytest.fixture
def experiment(toy_experiment, tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "my.rules").write_text(RULES)

    def build(food, **settings):
        (tmp_path / "lists" / "food.txt").write_text(food)
        return toy_experiment(rules=tmp_path / "my.rules", **settings)

    return build


def test_pseudo_source_has_the_affixes_joined_and_follows_the_word_class(experiment):
    def lines(food, step):
        settings = {"pairs": 60, "lexicon": {"edits": {"_kind.NOUN": "-ra"}}}
        [plan] = plan_grid(Cache(), experiment(food, systems="reorder-toy", **settings))
        pseudo = getattr(plan.pipeline, step)(plan.pipeline.lexicon())
        return [line.split() for line in (pseudo.draws / "0").read_text().splitlines()]

    for step in "word_by_word", "phrase_draws":
        found = lines("pan\n", step)
        assert {line[1] for line in found} == {"xpanra", "xmiel", "xbarcos", "xsillas", "xflores"}
        assert all(line[2].startswith("inx") for line in found)
    found = lines("miel\n", "word_by_word")
    assert {"xpan", "xmielra"} < {line[1] for line in found}
    assert {line[3:] == line[:1] for line in found} == {True, False}


def test_a_run_keeps_the_word_class_and_pre_orders_with_it(experiment, tmp_path):
    own = experiment("xpan\n", systems="preorder-toy")
    own = own.model_copy(update={"data": own.data.model_copy(update={"source_language": "es"})})
    words = (tmp_path / "lists" / "food.txt").resolve()
    places = editable(Workspace.open(tmp_path / "workspace"), own)
    assert places[words].as_posix() == "rules/lists/food.txt"
    run_experiment(own, tmp_path / "run", cores=1)
    words.unlink()
    [translated] = open_translator(tmp_path / "run").translate(["xana xvende xpan"])
    assert translated.source[:3] == ["xana", "xpan_kind.noun", "inxvende"]
