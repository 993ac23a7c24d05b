"""A small phrase-based run, and workspaces that hold it with its corpus."""

from random import Random
from shutil import copytree

import pytest

from experiment.config import Experiment
from experiment.run import run_experiment
from experiment.settings import validated
from experiment.text.data import Data
from experiment.workspace.folder import Workspace
from workbench.corpora.saving import save_corpus

ANIMALS = dict(kedi="cat", köpek="dog", kuş="bird", at="horse", deve="camel", tilki="fox")  # noqa: C408
VERBS = {"görür": "sees", "sever": "likes", "duyar": "hears", "izler": "follows", "bulur": "finds"}


@pytest.fixture(scope="session")
def animals(tmp_path_factory):
    """Every third line of dev has an animal of its own, which no model can know."""
    folder = tmp_path_factory.mktemp("animals")
    triples = [(s, o, v) for s in ANIMALS for o in ANIMALS for v in VERBS]
    Random(0).shuffle(triples)
    pairs = [
        (f"{s.capitalize()} {o} {v}.", f"The {ANIMALS[s]} {VERBS[v]} the {ANIMALS[o]}.")
        for s, o, v in triples
    ]
    rare = [(f"Kedi zü{c * 3} görür.", f"The cat sees the gira{c * 4}.") for c in "bcdfghjklmnp"]
    parts = {"dev": pairs[:24] + rare, "test": pairs[24:30]}
    parts["train"] = [("Kedi uyur.", "The CAT sleeps, as ever!"), *pairs[30:]]
    data = {"source_language": "tr"}
    for name, part in parts.items():
        data[name] = {"source": folder / f"{name}.tr", "target": folder / f"{name}.en"}
        for file, lines in zip(data[name].values(), zip(*part, strict=True), strict=True):
            file.write_text("\n".join(lines), "utf-8")
    experiment = validated({"data": data, "systems": "sup-smt", "pairs": 100}, Experiment)
    run_experiment(experiment, folder / "first", cores=1)
    return folder / "first", validated(data, Data)


@pytest.fixture
def with_run(animals):
    def fill(root):
        run, data = animals
        save_corpus(workspace := Workspace.open(root), "animals", data)
        copytree(run, root / "runs" / "first")
        return workspace

    return fill
