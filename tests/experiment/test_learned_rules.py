from experiment.forecast.estimate import estimate
from experiment.forecast.workload import workload
from experiment.grid import plan_grid
from experiment.run import run_experiment
from experiment.translating.translator import load_translator
from reorder.language.loader import load_rules
from runtime.cache import Cache


def kept_rules(run, cell):
    return load_rules(run / cell.folder / "rules" / "learned.rules")


def test_a_run_learns_rules_for_its_target_and_keeps_them(toy_experiment, toy_engine, tmp_path):
    experiment = toy_experiment(systems="reorder-toy", pairs=60, rules=["identity", "learned"])
    results = run_experiment(experiment, tmp_path / "run", cores=1)
    _, learned = results.runs
    assert learned.rules == "learned"
    assert kept_rules(tmp_path / "run", learned).annotation == ("es", "dependency", "ud")
    assert any(note.startswith("Rules learned: 1") for note in results.notes)
    verbs = "xvende", "xcompra", "xpinta", "xbusca"
    verb_last = [all(source[-1] in verbs for source, _ in each) for each in toy_engine.trained_on]
    assert sorted(verb_last) == [False, True]


def test_a_model_translates_with_the_rules_learned_for_its_source(toy_experiment, tmp_path):
    experiment = toy_experiment(systems="preorder-toy", reverse=True, rules="learned")

    def learning():
        return [bool(workload(plan).learned_from) for plan in plan_grid(Cache(), experiment)]

    assert estimate(Cache(), experiment).seconds > 0
    assert learning() == [True]
    [cell] = run_experiment(experiment, tmp_path / "run", cores=1).runs
    assert learning() == [False]
    translator = load_translator(tmp_path / "run", cell)
    assert [each.text for each in translator.translate(["ana vende pan"])] == ["xana xpan xvende"]
