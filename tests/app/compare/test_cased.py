"""A run's scores as a shared task would give them, and runs that have no running text."""

import csv
import json
import re
from html import unescape

import pytest
import sacrebleu

from app.report.sentences import card
from eval.selection import select
from experiment.comparing.across_runs import compare_runs, trained_systems
from experiment.comparing.files import with_outside_systems
from experiment.comparing.runs import open_run
from experiment.results import RESULTS, read_results, score_table
from experiment.workspace.folder import Workspace
from workbench.comparisons import uploads
from workbench.comparisons.judgments import start_study


@pytest.fixture(scope="module")
def run(make_cased_run, tmp_path_factory):
    return make_cased_run(tmp_path_factory.mktemp("runs") / "teka", pairs=(100, 200))


def lines(path):
    return path.read_text("utf-8").splitlines()


def comparison_of(folder):
    return compare_runs(runs := [open_run(folder)], trained_systems(runs), "dev")


def test_results_compare_and_sacrebleu_agree(reorderlab, run):
    stored = json.loads((run / RESULTS).read_text("utf-8"))["runs"][0]["dev"]
    sides = lines(run / stored["cased_hypotheses"]), [lines(run / "dev.reference.running")]
    expected = {
        "bleu": sacrebleu.corpus_bleu(*sides).score,
        "chrf++": sacrebleu.corpus_chrf(*sides, word_order=2).score,
    }
    folded, cased = (
        json.loads(reorderlab("compare", run, "--json", *option).out)
        for option in ((), ("--cased",))
    )
    for scores in stored["cased"], folded["systems"][0]["cased"], cased["systems"][0]:
        assert {metric: scores[metric] for metric in expected} == pytest.approx(expected)
    assert folded["systems"][0]["chrf++"] == stored["chrf++"] != stored["cased"]["chrf++"]
    assert "case:lc|tok:moses-qaa|letters:+:|" in folded["signatures"]["bleu"]
    assert "case:mixed|tok:13a|eff" in folded["cased_signatures"]["bleu"]
    counts = ([b["count"] for b in each["systems"][0]["buckets"]] for each in (folded, cased))
    assert next(counts) == next(counts)
    by_amount = comparison_of(run).cased.by_amount("chrf++")
    assert by_amount[100][0].value == stored["cased"]["chrf++"]


def test_every_table_tells_cased_scores_from_folded_ones(reorderlab, run, tmp_path):
    score = read_results(run).runs[0].dev.cased.chrf_plus_plus
    header, rows = score_table(read_results(run), "dev")
    assert dict(zip(header, rows[0], strict=True))["Cased chrF++"] == f"{score:.1f}"
    exports = {kind: tmp_path / f"export.{kind}" for kind in ("csv", "latex", "html")}
    printed = reorderlab("compare", run, *(f"--{kind}={path}" for kind, path in exports.items()))
    latex, html = (exports[kind].read_text("utf-8") for kind in ("latex", "html"))
    for text in printed.out, latex, html.partition("<script>")[0]:
        wanted = "Cased scores", f"{score:.2f}", "Cased chrF++ against sup", "Spanish to Teka"
        assert [each for each in wanted if each not in text] == []
        assert "English" not in text
    rows = csv.DictReader(exports["csv"].read_text("utf-8-sig").splitlines())
    assert float(next(row for row in rows if row["metric"] == "cased chrf++")["score"]) == score


def test_cards_and_search_use_running_text(run):
    comparison = comparison_of(run)
    html = card(comparison, 0, {})
    shown = [unescape(re.sub("<.*?>", "", p)) for p in re.findall('"words".*?>(.*?)</p>', html)]
    texts = [comparison.sample.source, *comparison.sample.references]
    texts += [system.outputs[0].text for system in comparison.systems]
    assert shown == [text.running.lines[0] for text in texts]
    assert '"matching" data-link="0.1">ne+<' in html  # as the folded scores beside it see it
    assert len(select(comparison, 1, "bleu", query="¿Ne+ ")) == 60


def test_judges_see_running_text_only_if_both_systems_have_it(run, tmp_path):
    comparison, workspace = comparison_of(run), Workspace.open(tmp_path)
    sample, (baseline, _, system) = comparison.sample, comparison.systems
    folder, reference = tmp_path / "uploaded", sample.references[0]
    uploads.add_outputs(folder, sample, [("tokens", reference.lines)], tokenized=True)
    [tokens] = uploads.load_outputs(folder, sample)
    for other, opening in (system, "¿ne+ "), (tokens, "¿ ne+ "):
        study = start_study(workspace, sample, baseline, other, size=5)
        sides = [text for item in study.design.items for text in (item.baseline, item.system)]
        assert all(text.lower().startswith(opening) for text in sides)
        assert study.design.items[0].reference.startswith("¿Ne+ ")
        assert study.is_of([baseline, other])


def test_an_upload_keeps_its_running_text_also_when_renamed(run, tmp_path):
    comparison = comparison_of(run)
    sample, raw = comparison.sample, lines(run / "dev.reference.running")
    uploads.add_outputs(tmp_path, sample, [("same", raw), ("loud", [*map(str.upper, raw)])])
    uploads.add_outputs(tmp_path, sample, [("tokens", sample.references[0].lines)], tokenized=True)
    uploads.rename_output(tmp_path, "same", "perfect")
    whole = with_outside_systems(comparison, uploads.load_outputs(tmp_path, sample))
    assert [each.value for each in whole.overall["bleu"][3:]] == pytest.approx([100] * 3)
    assert whole.cased.names[3:] == ["perfect", "loud"]
    perfect, loud = (each.value for each in whole.cased.overall["chrf++"][3:])
    assert (perfect, loud < 60) == (100, True)


def test_cased_scores_need_the_same_untouched_references(reorderlab, run, make_cased_run, tmp_path):
    path = make_cased_run(tmp_path / "other") / "dev.reference.running"
    path.write_text(path.read_text("utf-8").lower(), "utf-8")
    systems = json.loads(reorderlab("compare", run, path.parent, "--json").out)["systems"]
    assert ["cased" in each for each in systems] == [True] * 3 + [False] * 3
    assert "differ in case or spacing" in reorderlab("compare", run, path.parent, "--cased").err


def test_a_run_of_version_0_2_gets_chrf_plus_plus_but_no_cased_scores(
    reorderlab, make_run, tmp_path
):
    old = make_run(tmp_path / "old", pairs=(100, 200))
    assert "chrF++" not in score_table(read_results(old), "dev")[0]
    sides = lines(old / "systems/sup-200-1/dev.txt"), [lines(old / "dev.reference")]
    expected = sacrebleu.corpus_chrf(*sides, word_order=2).score
    assert comparison_of(old).by_amount("chrf++")[200][0].value == pytest.approx(expected)
    assert "Cased" not in reorderlab("compare", old).out
    assert "kept no cased output" in reorderlab("compare", old, "--cased").err


def test_where_bleu_is_near_zero_chrf_plus_plus_leads_and_picks_the_best_cell(run):
    results = read_results(run)
    for cell, chrf in zip(results.runs, [15, 22, 18, 16, 17, 19], strict=True):
        cell.dev.bleu, cell.dev.chrf_plus_plus = 30 / chrf, chrf
    header, _ = score_table(results, "dev")
    assert (header[3], header[7], results.best) == ("chrF++", "Novel chrF++", results.runs[1])
    assert score_table(results, "test")[0][3] == "BLEU"
