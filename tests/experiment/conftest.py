"""A toy engine and a toy parser, which join Reorderlab by a line in each table."""

import json
from collections import Counter
from dataclasses import dataclass

import pytest

from experiment import systems
from experiment.config import Experiment
from experiment.settings import validated
from nmt.engine import Cost, Model, Translation
from nmt.engines import ENGINES
from nmt.settings import Settings
from reorder.parsers.choice import FINDERS
from reorder.parsers.parser import Parser
from reorder.tree import Word, dependency_tree

SUBJECTS = ["ana", "luis", "rosa", "pepe", "eva"]
VERBS = ["vende", "compra", "pinta", "busca"]
THINGS = ["pan", "barcos", "sillas", "flores", "miel"]


@dataclass(frozen=True)
class Glossary(Model):
    words: dict

    def candidates(self, sentences, count, search):
        return [[Translation([self.words.get(w, w) for w in each], 0.0)] for each in sentences]


class GlossingEngine:
    """It gives each word the one that most often stood in its place, so order is all to it."""

    file = "glossary.json"
    uses_gpu = False

    def __init__(self):
        self.trained_on, self.times_measured = [], 0

    def used(self, settings):
        return Settings(epochs=settings.epochs)

    def train(self, training, folder):
        self.trained_on.append(pairs := list(training.examples(training.seed, 0)))
        seen = Counter(words for pair in pairs for words in zip(*pair, strict=False))
        (folder / self.file).write_text(json.dumps(dict(sorted(seen, key=seen.get))))

    def load(self, folder, settings):
        return Glossary(json.loads((folder / self.file).read_text()))

    def measure(self, settings, sentence_length):
        self.times_measured += 1
        return {"a token": 1.0}

    def cost(self, speed, settings, epoch, dev):
        """A second for a token trained on, and half of that for one translated."""
        unit = speed["a token"]
        return Cost(unit * epoch.tokens * (settings.epochs or 1), unit / 2, unit / 4)


class VerbSecondParser(Parser):
    def load(self):
        def tree(tokens):
            tags = ["VERB" if at == 1 else "NOUN" for at in range(len(tokens))]
            words = [Word(form, form, tag, tag) for form, tag in zip(tokens, tags, strict=True)]
            more = len(tokens) - 2
            return dependency_tree(words, [1, -1] + [1] * more, ["nsubj", "root"] + ["obj"] * more)

        return lambda sentences: list(map(tree, sentences))


@pytest.fixture
def toy_engine(monkeypatch, tmp_path):
    monkeypatch.setenv("REORDERLAB_CACHE", str(tmp_path / "cache"))
    parser = VerbSecondParser("toy", "dependency", "es", "ud", "toy 1")
    monkeypatch.setitem(FINDERS, "toy", lambda name, progress: parser)
    monkeypatch.setitem(ENGINES, "toy", engine := GlossingEngine())
    for name, recipe, parses in (
        ("sup-toy", systems.supervised, None),
        ("back-toy", systems.back_smt, None),
        ("reorder-toy", systems.reorder, "target"),
        ("preorder-toy", systems.supervised, "source"),
    ):
        monkeypatch.setitem(systems.SYSTEMS, name, systems.SystemRecipe("", recipe, "toy", parses))
    return engine


@pytest.fixture
def toy_experiment(toy_engine, tmp_path):
    """With 80 training pairs, 10 of dev and 10 of test. The language puts its verb last."""
    rows = [(s, v, o) for s in SUBJECTS for v in VERBS for o in THINGS]
    rows = [rows[37 * number % 100] for number in range(100)]  # so that any part has every word
    data = {"source_language": "shp", "target_language": "es", "tokenized": True}
    for split, part in {"dev": rows[:10], "test": rows[10:20], "train": rows[20:]}.items():
        source, target = tmp_path / f"{split}.shp", tmp_path / f"{split}.es"
        source.write_text("".join(f"x{s} x{o} x{v}\n" for s, v, o in part))
        target.write_text("".join(f"{s} {v} {o}\n" for s, v, o in part))
        data[split] = {"source": source, "target": target}
    rules = tmp_path / "verb-last.rules"
    rules.write_text('rule "Verb last"\n  at VERB\n  move obj before self\n')
    usual = {"data": data, "systems": "sup-toy", "rules": rules, "parser": "toy"}
    return lambda **settings: validated(usual | settings, Experiment)
