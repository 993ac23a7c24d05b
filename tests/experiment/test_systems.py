"""The baselines, controls and pre-ordering, each built once on a little of the sample."""

import pytest

from experiment.config import Experiment
from experiment.run import run_experiment
from experiment.settings import validated
from experiment.stages import models
from experiment.translating.translator import open_translator
from lexicon.lexicon import Lexicon
from runtime.cache import Cache

SMALL = {"data": "sample", "model": {"preset": "quick", "epochs": 3, "beam": 2}}


def run(folder, **settings):
    return run_experiment(validated(SMALL | settings, Experiment), folder, cores=1)


@pytest.fixture(scope="module")
def augmented(tmp_path_factory):
    systems = ["back", "back-smt", "markers", "no-reorder-plus", "reorder-plus"]
    folder = tmp_path_factory.mktemp("systems")
    return folder, run(folder, systems=systems, pairs=150, monolingual_lines=600)


def examples(folder, system):
    lines = (folder / "systems" / system / "examples.tsv").read_text().splitlines()[1:]
    return [[column.split() for column in line.split("\t")] for line in lines]


def test_every_system_learns_to_translate(augmented):
    folder, results = augmented
    for name, cell in results.systems.items():
        assert cell.bleu > 5, name
        [translated] = open_translator(folder, name).translate(["先生は本を読んだ。"])
        assert translated.text.isascii()


def test_the_markers_control_inserts_and_drops_but_moves_nothing(augmented):
    rows = examples(augmented[0], "markers")
    assert any("_va2" in changed for _, changed, _ in rows)
    for english, changed, _ in rows:
        in_order = iter(english)
        assert all(word in in_order for word in changed if not word.startswith("_va"))


def test_reorder_plus_and_its_control_differ_in_order(augmented):
    assert all(row[0] == row[1] for row in examples(augmented[0], "no-reorder-plus"))
    assert all(row[0] != row[1] for row in examples(augmented[0], "reorder-plus"))


def test_preordering_runs_in_reverse_and_reorders_new_sentences_too(tmp_path):
    systems = ["sup-smt", "preorder-smt"]
    results = run(tmp_path, systems=systems, pairs=300, rules="xu-2009", reverse=True)

    assert (results.source_language, results.target_language) == ("en", "ja")
    assert results.systems["preorder-smt"].ribes > results.systems["sup-smt"].ribes
    [translated] = open_translator(tmp_path, "preorder-smt").translate(["The doctor read a book."])
    assert translated.source == ["the", "doctor", "a", "book", "read", "."]
    assert not translated.text.isascii()


def test_the_lexicon_for_unknown_words_aligns_only_the_first_pairs(tmp_path, monkeypatch):
    monkeypatch.setattr(models, "MAX_PAIRS_ALIGNED", 40)
    (tmp_path / "source").write_text("inu\nneko\n" * 20 + "tori\n" * 20)
    (tmp_path / "target").write_text("dog\ncat\n" * 20 + "bird\n" * 20)
    bitext = models.Bitext(tmp_path / "source", tmp_path / "target")
    lexicon = Lexicon.load(models.plain_lexicon(Cache(), bitext))
    assert [lexicon.to_bridge(word) for word in ("neko", "tori")] == ["cat", None]
