"""A workspace that release 0.2.0 wrote opens whole.

`workspace/` is exactly as that release left it, and `recorded.json` holds what it drew, scored and
translated. Never make them again with newer code. All their text is model-written, and so are the
judgments. tests/app/test_released_workspace.py looks at the same workspace on the pages.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

from experiment.comparing import runs
from experiment.config import load_experiment
from experiment.results import read_results
from experiment.text.data import prepared
from experiment.workspace.corpora import load_corpus
from experiment.workspace.corrections import read_corrections
from experiment.workspace.folder import Workspace
from experiment.workspace.user_lexicon import lexicon_settings
from reorder.language.loader import parse_rules
from reorder.parsers.parse import parse
from runtime.cache import Cache
from workbench.comparisons import uploads
from workbench.comparisons.judgments import studies
from workbench.studio.document import RuleDocument
from workbench.studio.rule_sets import rule_set_names
from workbench.studio.uploads import sentence_files

RELEASED = Path(__file__).with_name("workspace")
RECORDED = json.loads(Path(__file__).with_name("recorded.json").read_bytes())
RUN = "runs/first run"


@pytest.fixture
def workspace(tmp_path):
    return Workspace.open(shutil.copytree(RELEASED, tmp_path / "workspace"))


def lines(path):
    return path.read_text("utf-8").splitlines()


def held_out(data):
    corpus = prepared(Cache(), data)
    return {
        name: [list(map(" ".join, pair)) for pair in part.bitext.pairs()]
        for name, part in (("dev", corpus.dev), ("test", corpus.test))
    }


@pytest.mark.parametrize("corpus", RECORDED["drawn"])
def test_a_corpus_has_the_same_dev_and_test(workspace, corpus):
    assert held_out(load_corpus(corpus, workspace)) == RECORDED["drawn"][corpus]


def test_a_clone_of_the_run_has_its_dev_and_test_and_its_settings(workspace):
    experiment = load_experiment(workspace.root / RUN / "experiment.toml")
    assert held_out(experiment.data) == RECORDED["drawn"]["tr-en"]
    assert (experiment.model.epochs, experiment.lexicon.edits["quince"]) == (9, "ayva")


@pytest.mark.parametrize("system", RECORDED["translations"])
def test_each_model_translates_as_it_did(workspace, system, reorderlab, tmp_path):
    (text := tmp_path / "text.tr").write_text("\n".join(RECORDED["source"]), "utf-8")
    own = workspace.root / system
    model = [own] if own.exists() else [workspace.root / RUN, "--system", system]
    outcome = reorderlab("translate", text, "--model", *model, "--device", "cpu")
    assert outcome.out.lower().splitlines() == RECORDED["translations"][system], outcome.err
    assert all(line.startswith("The ") for line in outcome.out.splitlines())


def test_rule_sets_keep_their_drafts_and_versions(workspace):
    def names(text):
        return [rule.name for rule in parse_rules(text).rules]

    assert sorted(rule_set_names(workspace)) == ["never saved", "turkish"]
    assert names(RuleDocument(workspace, "never saved").text) == ["Only a draft"]
    document, saved = (
        RuleDocument(workspace, "turkish"),
        ["Object first", "Places before the object"],
    )
    saved.append("Postpositions")
    assert names(document.text) == [*saved, "No articles"]
    versions = [(names(version.text), version.tau) for version in document.versions()]
    assert versions == [(saved, 0.91), (saved[:1], None)]
    document.save()  # the draft is still known to follow from the saved text
    assert names(document.saved_text()) == [*saved, "No articles"]


def test_corrections_hold(workspace):
    corrected = RECORDED["corrected"]
    corrections = read_corrections(workspace.root / "corrections", "spacy")
    [parsed] = parse([corrected["words"]])
    children = [list(map(list, tree.children)) for tree in (corrections.tree_for(parsed), parsed)]
    assert children[0] == corrected["children"] != children[1]
    links = corrections.links_for(*corrected["folded"], [])
    assert list(map(list, links)) == corrected["links"]


def test_the_lexicon_and_uploaded_sentences_are_there(workspace):
    settings = lexicon_settings(workspace, "tr")
    assert settings.edits == {"in": "+de", "quince": "ayva", "the": ""}
    [dictionary] = settings.dictionaries
    languages = load_corpus("tr-en", workspace).languages
    entries = {e.bridge: e.translation for e in dictionary.entries(dictionary.file, languages)}
    assert entries == {"yak": "yak öküzü", "well": "kuyu"}
    assert sorted(sentence_files(workspace)) == ["examples.txt", "gold.conllu"]


def test_the_run_is_finished_and_scores_as_it_did(workspace, reorderlab):
    [job] = json.loads(reorderlab("--workspace", workspace.root, "jobs", "list", "--json").out)
    assert (job["name"], job["state"]) == ("first run", "finished")
    run = workspace.root / RUN
    stored = json.loads((RELEASED / RUN / "results.json").read_bytes())["systems"]
    assert {name: cell.bleu for name, cell in read_results(run).systems.items()} == {
        name: cell["bleu"] for name, cell in stored.items()
    }
    assert reorderlab("compare", run).status == 0


def test_uploaded_outputs_are_found_and_score_as_they_did(workspace):
    dev = runs.open_run(workspace.root / RUN).sample("dev", None)
    [beside] = uploads.load_outputs(uploads.outputs_beside_runs(workspace, dev), dev)
    assert beside.name == "from a colleague"

    [name] = uploads.saved_comparisons(workspace)
    folder = workspace.path("comparisons", name)
    systems = uploads.load_outputs(folder / uploads.OUTPUTS, uploads.load_sample(folder))
    scores = {system.name: system.outputs[0].score("bleu") for system in systems}
    assert scores == pytest.approx(RECORDED["uploaded BLEU"])


def test_judgments_are_kept_and_judges_see_the_same_sides(workspace):
    [study] = studies(workspace)
    answers = {each.judge: each.lines for each in study.everyone()}
    assert json.loads(json.dumps(answers)) == RECORDED["judgments"]
    shown = [study.translations("Judge A", item)[0] for item in study.design.items]
    assert shown == RECORDED["shown first"]
    assert study.next_item("judge-b") == study.design.items[1]


def test_cleaning_up_deletes_nothing_of_it(workspace, reorderlab, monkeypatch, tmp_path):
    def files(root):
        found = (path for path in root.rglob("*") if path.is_file() and path.stat().st_size)
        return {path.relative_to(root) for path in found}

    monkeypatch.setenv("REORDERLAB_CACHE", str(tmp_path / "cache"))
    for path in workspace.root.rglob("*"):
        os.utime(path, (0, 0))  # what is new is spared anyway
    assert reorderlab("--workspace", workspace.root, "jobs", "clean").status == 0
    assert files(workspace.root) >= files(RELEASED)
