import csv
import json
from pathlib import Path
from statistics import fmean, stdev

import pytest

import experiment
from app.report import figures
from app.report.colours import colours_for
from corpus.errors import InputError
from corpus.files import write_text
from experiment.comparing.across_runs import DOUBTS, compare_runs, trained_systems
from experiment.comparing.files import compare_files
from experiment.comparing.runs import mismatch, open_run
from experiment.jobs.job import Job
from experiment.jobs.lineage import mark_as_clone
from experiment.results import RESULTS, read_results
from experiment.workspace.folder import Workspace
from workbench.comparisons import uploads
from workbench.comparisons.changes import changes, counterpart, predecessor
from workbench.comparisons.judgments import start_study, studies


def test_a_grid_gives_the_papers_table_and_opens_on_dev(reorderlab, make_run, tmp_path):
    run = make_run(tmp_path / "grid", pairs=(100, 200), seeds=(1, 2, 3))
    cells = [c for c in read_results(run).runs if (c.system, c.pairs) == ("reorder", 200)]
    scores = [cell.dev.bleu for cell in cells]
    table = reorderlab("compare", run).out.split("BLEU by amount of real data")[1].splitlines()
    assert table[4].startswith("reorder")
    assert table[4].endswith(f"{fmean(scores):.2f} ±{stdev(scores):.2f}")
    result = json.loads(reorderlab("compare", run, "--pairs", 200, "--set", "test", "--json").out)
    assert result["systems"][2]["seeds"]["bleu"] == pytest.approx([cell.bleu for cell in cells])
    assert "It has 100, 200" in reorderlab("compare", run, "--pairs", 5).err


def test_an_amount_that_one_system_alone_has_is_drawn_as_a_ceiling(make_run, tmp_path):
    results = read_results(folder := make_run(tmp_path / "grid", pairs=(100, 200, 900)))
    results.runs = [cell for cell in results.runs if cell.pairs < 900 or cell.system == "sup"]
    (folder / RESULTS).write_text(results.model_dump_json())
    comparison = compare_runs(runs := [open_run(folder)], trained_systems(runs), "test")
    plot = figures.by_amount(comparison, "bleu", colours_for(comparison.names))
    lines = {trace["name"]: (trace["x"], trace["y"]) for trace in plot["data"]}
    assert lines.pop("sup on 900 pairs") == ([100, 200], [results.runs[-1].bleu] * 2)
    assert [x for x, _ in lines.values()] == [[100, 200]] * 3


def test_mirrored_sources_need_most_reordering(reorderlab, make_run, tmp_path):
    outcome = reorderlab("compare", make_run(tmp_path / "run"), "--reordering", "--json")
    counts = [bucket["count"] for bucket in json.loads(outcome.out)["systems"][0]["by_reordering"]]
    assert counts[-1] >= 55


def test_runs_on_other_sentences_are_never_compared(reorderlab, make_run, tmp_path):
    first, same = make_run(tmp_path / "first"), make_run(tmp_path / "same", pairs=(50,))
    outcome = reorderlab("compare", first, same)
    assert "reorder · same" in outcome.out
    assert "different numbers of real pairs (first 100, same 50)" in outcome.err
    refused = reorderlab("compare", first, make_run(tmp_path / "other", sample=2))
    assert (refused.status, refused.out) == (2, "")
    assert "first and other have different dev sets" in refused.err


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("dev.reference", "word", " word", "tokenise their dev sets differently"),
        ("dev.source", "語", "字", "translate different source sentences"),
    ],
)
def test_a_mismatch_names_its_cause(make_run, tmp_path, file, old, new, cause):
    first, second = make_run(tmp_path / "a"), make_run(tmp_path / "b")
    (second / file).write_text((first / file).read_text("utf-8").replace(old, new), "utf-8")
    assert cause in mismatch(open_run(first), open_run(second), "dev")
    assert mismatch(open_run(first), open_run(second), "test") is None


def test_what_changed_between_two_runs(make_run, tmp_path):
    make_run(tmp_path / "new", rule="head first", pairs=(102,))
    (tmp_path / "new/experiment.toml").write_text('data = "sample"\nreal_weight = 2\n')
    old, new = (
        trained_systems([open_run(f)]) for f in (make_run(tmp_path / "old"), tmp_path / "new")
    )
    assert (counterpart(new, None), counterpart(old, new[2]), counterpart(new, new[2])) == (2, 2, 1)
    rules, lexicon, data, settings = changes(old[2], new[2])
    assert rules.lines[-2:] == ["-  head last", "+  head first"]
    assert lexicon.lines == ["-rule → head last", "+rule → head first"]
    assert data.summary == "2 real pairs added, 0 removed"
    assert sorted(settings.lines) == [
        "+pairs = 102",
        "+real_weight = 2.0",
        "-pairs = 100",
    ]
    assert [change.summary for change in changes(old[2], old[2])] == ["the same"] * 4


def test_a_clone_is_held_against_its_original_and_its_files_by_content(make_run, tmp_path):
    original, other, clone = (make_run(tmp_path / name) for name in ("first", "other", "clone"))
    for run, weight in ((original, 1), (clone, 2)):
        settings = f'data = "sample"\ncorrections = "inputs/corrections"\nreal_weight = {weight}\n'
        (run / "experiment.toml").write_text(settings)
        write_text(run / "inputs/corrections/links.jsonl", "the same")
    mark_as_clone(Job(clone), Job(original))
    before = predecessor(open_run(clone), [open_run(other), open_run(original)])
    assert before.name == "first"
    old, new = (trained_systems([run])[2] for run in (before, open_run(clone)))
    lines = [line for change in changes(old, new) for line in change.lines]
    assert lines == ["-real_weight = 1.0", "+real_weight = 2.0"]
    write_text(clone / "inputs/corrections/links.jsonl", "no longer the same")
    assert changes(old, new)[3].summary.startswith("2 changed")


def test_dev_scores_that_tuning_flattered_are_marked_and_get_no_verdict(
    reorderlab, make_run, tmp_path
):
    run = make_run(tmp_path / "run", pairs=(100, 200), systems=("sup", "no-reorder", "back"))
    exports = {kind: tmp_path / f"export.{kind}" for kind in ("csv", "latex", "html")}
    printed = reorderlab("compare", run, *(f"--{kind}={path}" for kind, path in exports.items()))
    assert "no verdict on back and sup, since back was tuned on these sentences" in printed.out
    assert "flatters their scores on it: back." in printed.err
    rows = [line for line in printed.out.splitlines() if line.startswith("back")]
    assert {(row[:19], "*" in row) for row in rows} == {("back (tuned on dev)", False)}
    latex, html = (exports[kind].read_text("utf-8") for kind in ("latex", "html"))
    assert latex.count("\nback") == latex.count("\nback {\\scriptsize (tuned on dev)}") == len(rows)
    assert html.count("back</bdi>") == html.count("back</bdi> <small>(tuned on dev)") > len(rows)
    assert ('"name": "back"' in html, '"name": "back (tuned on dev)"' in html) == (False, True)
    scores = csv.DictReader(exports["csv"].read_text("utf-8-sig").splitlines())
    assert {row["system"] for row in scores} == {"sup", "no-reorder", "back (tuned on dev)"}

    def marks(*arguments):
        systems = json.loads(reorderlab("compare", *arguments, "--json").out)["systems"]
        return [system["name"] for system in systems if system["flattered"]]

    new = make_run(tmp_path / "new", systems=("sup", "back"), dev_cross_fitted=True)
    assert (marks(run), marks(run, "--set", "test"), marks(new)) == (["back"], [], [])


def test_notes_that_bear_on_the_scores_stand_beside_them(reorderlab, make_run, tmp_path):
    tuned, leak = 'Tuned on "test".', "2 of the dev pairs also stand in the test set (lines 1, 2)."
    notes = ["Training leaves out 3 pairs of more than 100 words.", tuned, leak]
    run = make_run(tmp_path / "run", notes=notes)
    write_text(run / "systems/reorder-100-1/rules/base.rules", r'note "Tuned  on \"test\"."')
    printed = reorderlab("compare", run, "--json")
    assert json.loads(printed.out)["notes"] == [tuned, f"run: {leak}"]
    assert tuned in printed.err
    runs = [open_run(run)]
    assert compare_runs(runs, trained_systems(runs)[:2], "test").notes == (f"run: {leak}",)


def test_each_wording_of_a_note_on_dev_and_test_is_still_in_use():
    source = "".join(path.read_text("utf-8") for path in Path(experiment.__path__[0]).rglob("*.py"))
    assert [words for words in DOUBTS.pattern.split("|") if source.count(words) < 2] == []


def test_runs_of_one_name_are_told_apart_by_their_amounts(reorderlab, make_run, tmp_path):
    runs = make_run(tmp_path / "a/run"), make_run(tmp_path / "b/run", pairs=(50,))
    assert "real pairs (run 100, run 50)" in reorderlab("compare", *runs).err


def test_uploads_are_kept_whatever_their_names_and_never_replaced(make_run, tmp_path):
    sample, folder = open_run(make_run(tmp_path / "run")).sample("dev"), tmp_path / "outputs"
    lines, names = sample.references[0].lines, ["../<b>x</b>", "nul", "100%25", "sup"]
    with pytest.raises(InputError, match="short: this has 59 lines, but the references have 60"):
        uploads.add_outputs(folder, sample, [("whole", lines), ("short", lines[1:])])
    uploads.add_outputs(folder, sample, [(name, lines) for name in names])
    uploads.add_outputs(folder, sample, [("nul", lines)])
    loaded = uploads.load_outputs(folder, sample, taken=["sup"])
    assert [system.name for system in loaded] == [*names[:3], "sup (2)", "nul (2)"]

    with pytest.raises(InputError, match="The name 'sup' is taken"):
        uploads.rename_output(folder, "nul", "sup")
    write_text(folder / "9 sup.txt", "as if restored after its name was taken")
    assert list(uploads.saved_outputs(folder))[3:] == ["sup", "nul (2)", "sup (2)"]


def test_a_saved_comparison_loads_as_it_was(make_run, tmp_path):
    run, folder = make_run(tmp_path / "run"), tmp_path / "comparisons/mine"
    references = [run / "dev.reference", run / "systems/reorder-100-1/dev.txt"]
    original = compare_files(references, [run / "systems/sup-100-1/dev.txt"], cased=True)
    uploads.save_comparison(folder, original, run / "dev.reference")
    sample = uploads.load_sample(folder)
    [system] = uploads.load_outputs(folder / uploads.OUTPUTS, sample)
    assert system.outputs[0].score("bleu") == original.overall["bleu"][0].value
    assert sample.references[0].scoring == original.sample.references[0].scoring
    assert sample.near_duplicates.all()
    with pytest.raises(InputError, match="Choose another name"):
        uploads.save_comparison(folder, original)


def test_judgments_are_blind_saved_for_each_judge_and_resumable(make_run, tmp_path):
    workspace, run = Workspace.open(tmp_path), open_run(make_run(tmp_path / "run"))
    baseline, _, system = (each.system("dev") for each in trained_systems([run]))
    study = start_study(workspace, run.sample("dev"), baseline, system, size=20)
    items = study.design.items
    assert len(items) == 20
    assert all(10 <= len(item.reference.split()) <= 20 for item in items)
    sides = [study.translations("first judge", item).index(item.system) for item in items]
    assert 3 < sum(sides) < 17
    assert sides != [study.translations("second", item).index(item.system) for item in items]

    for item, side in zip(items[:8], sides, strict=False):
        study.record("first judge", item, ["first", "second"][side])
    study.record("first judge", items[7], None)
    study.record("second", items[0], "equal")
    assert start_study(workspace, run.sample("dev"), baseline, system, size=20) == study
    [resumed] = studies(workspace)
    assert resumed.next_item("First Judge") == items[7]
    assert [list(each.lines.values()) for each in resumed.everyone()] == [[1] * 7, [0]]
    (study.folder / "judge-ana b.json").write_text('{"judge": "Ana B", "lines": {"7": -1}}')
    assert study.answers("ANA B").lines == {7: -1}  # as version 0.2.0 stored it
    with pytest.raises(InputError, match="The name 'Second' is taken"):
        study.rename_judge("Ana B", "Second")
    with pytest.raises(InputError, match="cannot be used as a name"):
        study.record("../judge", items[0], "equal")
    with pytest.raises(InputError, match="differ on no sentence"):
        start_study(workspace, run.sample("dev"), baseline, baseline)
