"""Experiments with an engine and a parser that only the tests know."""

from dataclasses import replace

import pytest

from experiment.forecast.estimate import estimate
from experiment.run import run_experiment
from experiment.translating.translator import open_translator
from reorder.parsers.choice import FINDERS, find_parser
from runtime.cache import Cache


def test_they_are_estimated_run_and_translate(toy_experiment, tmp_path, reorderlab):
    experiment, out = (
        toy_experiment(systems=["sup-toy", "preorder-toy"], reverse=True),
        tmp_path / "out",
    )
    before = estimate(Cache(), experiment)
    assert before.parsing > 0
    assert all(seconds > 0 for seconds in before.cells.values())

    results = run_experiment(experiment, out, cores=1)
    assert results.systems["preorder-toy"].chrf == 100 > results.systems["sup-toy"].chrf
    assert set(estimate(Cache(), experiment).cells.values()) == {0}
    [translated] = open_translator(out).translate(["eva pinta barcos"])
    assert translated.text == "xeva xbarcos xpinta"
    compared = reorderlab("compare", out)
    assert (compared.status, "preorder-toy" in compared.out) == (0, True)


def test_the_engine_is_given_pseudo_source_in_the_order_of_the_rules(
    toy_experiment, toy_engine, tmp_path
):
    run_experiment(toy_experiment(systems="reorder-toy", pairs=60), tmp_path / "out", cores=1)
    [pairs] = toy_engine.trained_on
    assert len(pairs) == 5 * 60 + 20
    assert len({tuple(target) for _, target in pairs}) == 80
    assert all(list(source) == [f"x{s}", f"x{o}", f"x{v}"] for source, (s, v, o) in pairs)


@pytest.mark.parametrize(("device", "on_gpu"), [("auto", True), ("cpu", False)])
def test_a_run_on_the_processor_keeps_its_parser_off_the_gpu(
    toy_experiment, tmp_path, monkeypatch, device, on_gpu
):
    toy, loads = find_parser("toy"), []
    load = type(toy).load
    monkeypatch.setattr(type(toy), "load", lambda own: loads.append(own.uses_gpu) or load(own))
    parser = replace(toy, uses_gpu=True, digest=device)
    monkeypatch.setitem(FINDERS, "toy", lambda name, progress: parser)
    experiment = toy_experiment(systems="reorder-toy", pairs=60, model={"device": device})
    estimate(Cache(), experiment)
    run_experiment(experiment, tmp_path / "out", cores=1)
    assert set(loads) == {on_gpu}
