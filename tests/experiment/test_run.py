"""Whole runs, on a little of the built-in sample."""

import json
import os
from pathlib import Path

import pytest
import sacrebleu

from experiment.config import load_experiment
from experiment.results import read_results
from experiment.run import run_experiment
from experiment.text.prepared import read_tokens
from experiment.translating.translator import open_translator

RULES = 'language en\nrule "Heads last"\n  at any\n  head last except punct\n'
EXPERIMENT = """
data = "sample"
pairs = 200
monolingual_lines = 800
rules = "my.rules"
[model]
preset = "quick"
epochs = 4
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    (folder / "my.rules").write_text(RULES)
    (folder / "e.toml").write_text(EXPERIMENT)
    run_experiment(load_experiment(folder / "e.toml"), folder / "out", cores=2)
    return folder


def cached(stage):
    return {path for path in Path(os.environ["REORDERLAB_CACHE"], stage).iterdir() if path.is_dir()}


def test_results_name_files_whose_scores_sacrebleu_confirms(folder):
    out = folder / "out"
    results = json.loads((out / "results.json").read_text())
    references = (out / results["references"]).read_text().splitlines()
    raw = (out / results["sets"]["test"]["raw_references"]).read_text().splitlines()
    assert list(results["systems"]) == ["sup", "no-reorder", "reorder"]
    assert results["demonstration"]
    for system in results["systems"].values():
        hypotheses = (out / system["hypotheses"]).read_text().splitlines()
        assert len(hypotheses) == len(references) == 400
        bleu = sacrebleu.corpus_bleu(hypotheses, [references], tokenize="none", force=True)
        assert system["bleu"] == pytest.approx(bleu.score)
        assert 0 < system["ribes"] <= 1
        running = (out / system["cased_hypotheses"]).read_text().splitlines()
        assert system["cased"]["bleu"] == pytest.approx(sacrebleu.corpus_bleu(running, [raw]).score)
        for scores, ours, theirs in (
            (system, hypotheses, references),
            (system["cased"], running, raw),
        ):
            chrf = sacrebleu.corpus_chrf(ours, [theirs], word_order=2)
            assert scores["chrf++"] == pytest.approx(chrf.score)
    assert results["systems"]["reorder"]["bleu"] > results["systems"]["sup"]["bleu"] + 5


def test_only_reorder_moves_the_words_of_its_synthetic_lines(folder):
    def moved(system):
        lines = (folder / "out" / "systems" / system / "examples.tsv").read_text().splitlines()
        return sum(row[0] != row[1] for row in (line.split("\t") for line in lines[1:]))

    assert moved("no-reorder") == 0
    assert moved("reorder") > 150


def test_editing_a_comment_reparses_and_retrains_nothing(folder, reorderlab):
    before = [cached("parse_shard"), cached("train")]
    (folder / "my.rules").write_text(f"# A comment\n{RULES}")
    outcome = reorderlab("run", folder / "e.toml", "--out", folder / "again")

    assert outcome.status == 0
    assert [cached("parse_shard"), cached("train")] == before
    first, again = read_results(folder / "out"), read_results(folder / "again")
    assert first.runs == again.runs
    cell = again.systems["reorder"]
    for asked, scores in (((), cell.dev), (("--set", "test"), cell)):
        printed = reorderlab("run", folder / "e.toml", "--out", folder / "again", *asked).out
        figures = [f"{each:.1f}" for each in (scores.bleu, scores.chrf, scores.chrf_plus_plus)]
        row = printed.splitlines()[-1].split()
        assert row[-8:-4] == [*figures, f"{scores.ribes:.3f}"]
        assert row[-2:] == [f"{scores.cased.bleu:.1f}", f"{scores.cased.chrf_plus_plus:.1f}"]
    assert "demonstration" in outcome.err
    kept = folder / "again" / again.systems["reorder"].folder / "rules" / "my.rules"
    assert kept.read_text().startswith("# A comment")


def test_another_beam_trains_nothing_and_the_published_model_takes_it(folder):
    before, out = cached("train"), folder / "greedy"
    (folder / "greedy.toml").write_text(f'systems = "sup"{EXPERIMENT}beam = 1')
    results = run_experiment(load_experiment(folder / "greedy.toml"), out, cores=1)
    assert cached("train") == before

    hypotheses = results.systems["sup"].hypotheses
    greedy, usual = (list(read_tokens(run / hypotheses)) for run in (out, folder / "out"))
    sources = (out / results.sets["test"].source).read_text("utf-8").splitlines()
    translated = open_translator(out).translate(sources, tokenized=True, threads=1)
    assert [each.tokens for each in translated] == greedy != usual


def test_a_grid_lists_every_cell_and_its_systems_are_the_first(tmp_path):
    grid = 'data = "sample"\nsystems = "sup"\npairs = [60, 30]\nseeds = [2, 1]\n'
    (tmp_path / "e.toml").write_text(f'{grid}[model]\npreset = "quick"\nepochs = 1\nbeam = 1')
    results = run_experiment(load_experiment(tmp_path / "e.toml"), tmp_path / "out", cores=1)

    assert [(cell.pairs, cell.seed) for cell in results.runs] == [
        (60, 2),
        (60, 1),
        (30, 2),
        (30, 1),
    ]
    assert results.systems == {"sup": results.runs[0]}
    assert len({cell.hypotheses for cell in results.runs}) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('data = "sample"\nrules = "head-finl"', "Did you mean 'head-final'"),
        ('data = "sample"\nrules = "absent.rules"', "absent.rules"),
        ('data = "sample"\nrules = "collins-2005"', "rules are for 'de'"),
        ('data = "sample"\npairs = 999999', "Lower `pairs`"),
        ('data = "sample"', "no monolingual text"),
    ],
)
def test_bad_input_is_one_message_and_leaves_no_output(tmp_path, reorderlab, text, cause):
    (tmp_path / "e.toml").write_text(text)
    outcome = reorderlab("run", tmp_path / "e.toml", "--out", tmp_path / "out")
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("own", ["text/notes.txt", "experiment.toml"])
def test_a_run_does_not_replace_a_users_own_files(tmp_path, reorderlab, own):
    (tmp_path / own).parent.mkdir(exist_ok=True)
    (tmp_path / own).write_text("mine")
    outcome = reorderlab("demo", "--out", tmp_path)
    assert (outcome.status, (tmp_path / own).read_text()) == (2, "mine")
