"""A run and its translator carry numbers and names through a model that garbles new words."""

from dataclasses import replace

import pytest

from experiment.run import run_experiment
from experiment.translating.translator import open_translator

THINGS = ["pan", "barcos", "sillas", "flores", "miel", "peras", "uvas", "higos"]


class Garbling(dict):
    def get(self, word, _):
        return super().get(word, "7")


@pytest.fixture
def run(toy_experiment, toy_engine, tmp_path, monkeypatch):
    load = toy_engine.load

    def garbling(*given):
        model = load(*given)
        return replace(model, words=Garbling(model.words))

    monkeypatch.setattr(toy_engine, "load", garbling)
    rows = {
        "train": [(name, 20, thing) for name in ("Ana", "Luis") for thing in THINGS],
        "dev": [("Itzel", 312, "pan")],
        "test": [("McCoy", 47, "miel")],
    }
    data = {"source_language": "shp", "target_language": "es"}
    for split, part in rows.items():
        source, target = tmp_path / f"{split}.source", tmp_path / f"{split}.target"
        source.write_text("".join(f"Xhoy {name} xvende {n} x{o}.\n" for name, n, o in part))
        target.write_text("".join(f"Hoy {name} vende {n} {o}.\n" for name, n, o in part))
        data[split] = {"source": source, "target": target}
    run_experiment(toy_experiment(data=data), tmp_path / "run", cores=1)
    return tmp_path / "run"


def test_they_reach_dev_test_and_new_text(run):
    own = run / "systems" / "sup-toy"
    assert (own / "dev.txt").read_text() == "hoy itzel vende 312 pan .\n"
    assert (own / "test.cased.txt").read_text() == "Hoy McCoy vende 47 miel.\n"
    assert (run / "text" / "test.source").read_text() == "xhoy mccoy xvende 47 xmiel .\n"
    [found] = open_translator(run).translate(["Xhoy Ana María Díaz xvende 1,5 xuvas."])
    assert found.text == "Hoy Ana María Díaz vende 1,5 uvas."
    assert found.source == ["xhoy", "ana", "maría díaz", "xvende", "1,5", "xuvas", "."]

    (own / "verbatim.json").unlink()  # as in a run of an earlier version
    [found] = open_translator(run).translate(["Xhoy Ana xvende 47 xuvas."])
    assert found.text == "Hoy Ana vende 47 uvas."
