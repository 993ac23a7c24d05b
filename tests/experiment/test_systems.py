"""The baselines, controls and pre-ordering, each built once on a little of the sample."""

from dataclasses import replace

import pytest

from experiment.config import Experiment
from experiment.grid import for_side, plan_grid
from experiment.reorder_plus import with_rules_if_they_help
from experiment.run import run_experiment
from experiment.settings import validated
from experiment.stages import lexicons
from experiment.text.prepared import Bitext, read_tokens
from experiment.translating.translator import open_translator
from nmt.engine import Search
from nmt.reranking import STARTING_WEIGHTS
from nmt.tuning import fold_of
from reorder.language.loader import parse_rules
from runtime.cache import Cache

SMALL = {"data": "sample", "model": {"preset": "quick", "epochs": 3, "beam": 2}}


def run(folder, **settings):
    return run_experiment(validated(SMALL | settings, Experiment), folder, cores=1)


@pytest.fixture(scope="module")
def augmented(tmp_path_factory):
    systems = ["sup-smt", "back", "back-smt", "markers", "no-reorder-plus", "reorder-plus"]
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
        assert translated.text.isascii(), name
        assert {"teacher", "read", "book"} & set(translated.tokens), name


def dev_of(folder, results, system):
    """Its translator, dev's sources and references, and the run's translations of them."""
    dev = results.sets["dev"]
    files = dev.source, dev.references, results.systems[system].dev.hypotheses
    return open_translator(folder, system), *(list(read_tokens(folder / name)) for name in files)


def test_a_phrase_based_system_translates_dev_with_weights_that_never_saw_the_line(augmented):
    translator, sources, _, published = dev_of(*augmented, "sup-smt")

    def translation(model, source):
        return model.translate([source], lookup=translator.lexicon.to_bridge)[0].tokens

    folds = translator.model.folds()
    assert published == [translation(folds[fold_of(source)], source) for source in sources]
    assert published != [translation(translator.model, source) for source in sources]


def test_a_reranked_system_does_so_too(augmented):
    translator, sources, references, published = dev_of(*augmented, "back")
    reranker, lookup = translator.model, translator.lexicon.to_bridge
    untuned = replace(reranker, weights=list(STARTING_WEIGHTS.values()))
    pairs = list(zip(sources, references, strict=True))
    _, cross_fitted = untuned.tuned(pairs, Search(lookup=lookup, threads=1))
    assert published == [each.tokens for each in cross_fitted]
    flattered = reranker.translate(sources, lookup=lookup, threads=1)
    assert published != [each.tokens for each in flattered]


def test_the_markers_control_inserts_and_drops_but_moves_nothing(augmented):
    rows = examples(augmented[0], "markers")
    assert any("_va2" in changed for _, changed, _ in rows)
    for original, changed, _ in rows:
        in_order = iter(original)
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
    assert {"医者", "本"} <= set(translated.tokens)


def test_reorder_plus_translates_into_the_language_from_the_rules_order(tmp_path):
    settings = {"pairs": 150, "monolingual_lines": 300, "lexicon": {"edits": {"yak": "ヤク"}}}
    results = run(tmp_path, systems="reorder-plus", reverse=True, **settings)

    assert results.systems["reorder-plus"].bleu > 20
    assert any("the rules raised" in note for note in results.notes)
    [translated] = open_translator(tmp_path).translate(["The doctor read a book."])
    assert translated.source[-2:] == ["read", "."]
    assert {"医者", "本"} <= set(translated.tokens)
    assert open_translator(tmp_path).lexicon.to_bridge("yak") == "ヤク"


def test_in_reverse_pseudo_text_is_the_target(toy_experiment, toy_engine, tmp_path):
    experiment = toy_experiment(systems="reorder-toy", reverse=True, pairs=40)
    run_experiment(experiment, tmp_path / "out", cores=1)
    synthetic = [pair for pair in toy_engine.trained_on[0] if pair[0][0] == "<synthetic>"]
    assert len(synthetic) == 40
    assert all(found == [f"x{s}", f"x{o}", f"x{v}"] for (_, s, v, o), found in synthetic)


def test_rules_that_do_harm_are_left_out(toy_experiment, tmp_path):
    steps = for_side(next(plan_grid(Cache(), toy_experiment())).pipeline, "target", None)
    assert with_rules_if_they_help(steps).rules.rules
    harmful = parse_rules('rule "Lose the object"\n  at VERB\n  drop obj\n')
    chosen = with_rules_if_they_help(for_side(replace(steps, rules=harmful), "target", None))
    assert not chosen.rules.rules
    assert chosen.trial.with_rules < chosen.trial.without


def test_the_lexicon_for_unknown_words_aligns_only_the_first_pairs(tmp_path, monkeypatch):
    monkeypatch.setattr(lexicons, "MAX_PAIRS_ALIGNED", 40)
    (tmp_path / "source").write_text("inu\nneko\n" * 20 + "tori\n" * 20)
    (tmp_path / "target").write_text("dog\ncat\n" * 20 + "bird\n" * 20)
    bitext = Bitext(tmp_path / "source", tmp_path / "target")
    lexicon = lexicons.plain_lexicon(Cache(), bitext).load()
    assert [lexicon.to_bridge(word) for word in ("neko", "tori")] == ["cat", None]
