"""Confidence, flags and sheets, through the command and behind the page."""

import csv
import json
from shutil import rmtree

import numpy as np
import pytest
from openpyxl import load_workbook

from app.pages.translate.exchange import exchange
from corpus.errors import InputError
from corpus.tables.workbook import workbook_bytes
from experiment.postediting.confidence import spearman
from experiment.postediting.sheets import WIDTHS, review_rows
from experiment.workspace.accepted import AcceptedPairs
from workbench.comparisons.runs import named_run
from workbench.corpora.saving import forget_corpus, rename_corpus
from workbench.translations.accepting import take_sheet
from workbench.translations.starting import start_translation

TEXT = "Köpek deve sever. Kuş zebrayı sever.\n\nKEDİ uyur.\nkedi uyur.\n=Köpek deve sever.\n"


@pytest.fixture
def workspace(with_run, tmp_path):
    (tmp_path / "text.txt").write_text(TEXT, "utf-8")
    return with_run(tmp_path / "workspace")


@pytest.fixture
def start(workspace, tmp_path):
    run = named_run(workspace, "first")
    return lambda: start_translation(workspace, tmp_path / "text.txt", run, run.results.best)


@pytest.fixture
def review(reorderlab, workspace, tmp_path):
    def run():
        model, sheet = workspace.root / "runs/first", tmp_path / "sheet.csv"
        done = reorderlab("translate", tmp_path / "text.txt", "--model", model, "--review", sheet)
        assert done.out == reorderlab("translate", tmp_path / "text.txt", "--model", model).out
        return done, list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))

    return run


def send(translation, **changes):
    changes = {int(name[1:]): change for name, change in changes.items()}
    asked = {"key": translation.origin.key, "changes": changes, "shown": []}
    listing = {"listing": {"order": "confidence"}}
    return exchange(translation.workspace, json.dumps(asked | listing).encode())


def test_the_command_marks_what_to_distrust_and_takes_the_sheet_back(
    review, reorderlab, workspace, tmp_path
):
    done, (known, unknown, exact, _, formula) = review()
    assert done.out.splitlines()[2] == "The CAT sleeps, as ever!"
    assert (known["Flags"], exact["Flags"]) == ("", "Exact match")
    assert unknown["Flags"].startswith("Unknown words: zebrayı; Left untranslated: zebrayı")
    assert int(known["Confidence"]) > int(unknown["Confidence"]) + 10
    assert "sever: likes" in known["Lexicon"]
    assert "likes the" in known["Nearest real pairs"]
    assert formula["Turkish"] == "'=Köpek deve sever."

    with (tmp_path / "back.csv").open("w", encoding="utf-8", newline="") as file:
        (writer := csv.DictWriter(file, list(known))).writeheader()
        writer.writerows([known, formula | {"English": "'=It does."}])
    home = "--workspace", workspace.root
    assert reorderlab(*home, "data", "accept", tmp_path / "back.csv", "animals").status == 0
    assert AcceptedPairs(workspace, "animals").pairs() == [("=Köpek deve sever.", "=It does.")]


def test_a_run_without_a_calibration_gets_the_same_from_its_dev_set_if_that_is_enough(
    review, workspace
):
    run, (_, stored) = workspace.root / "runs/first", review()
    (run / "systems/sup-smt/confidence.json").unlink()
    assert review()[1] == stored
    (run / "text/dev.source").write_text("kedi at sever .\n" * 29)
    done, rows = review()
    assert "There is no confidence" in done.err
    assert {row["Confidence"] for row in rows} == {""}


def test_a_late_edit_loses_and_accepted_sentences_follow_their_corpus(start, workspace):
    translation = start()
    assert start() == translation
    rename_corpus(workspace, "animals", "zoo")
    send(translation, s1={"text": " New ", "typed": 5, "accept": True})
    answer = send(translation, s1={"text": "Old", "typed": 4})
    assert answer["drafts"][0]["number"] in (1, 4)
    assert answer["states"][1] == {
        "text": " New ",
        "typed": 5,
        "accepted": True,
        "in_corpus": "New",
    }
    assert AcceptedPairs(workspace, "zoo").pairs() == [("Kuş zebrayı sever.", "New")]

    forget_corpus(workspace, "zoo")
    send(translation, s0={"text": "Other", "typed": 6, "accept": True})
    assert AcceptedPairs(workspace, "first-corpus").pairs() == [("Köpek deve sever.", "Other")]

    forget_corpus(workspace, "first-corpus")
    rmtree(workspace.root / "runs")
    assert (
        "is gone" in send(translation, s2={"text": "Kept", "typed": 7, "accept": True})["refusal"]
    )
    assert translation.translated().decode().splitlines()[:3] == ["Other New", "", "Kept"]
    translation.remove()
    with pytest.raises(InputError, match="has been removed"):
        send(translation)


def test_a_sheet_brings_back_its_corrections_and_spares_later_edits(start, workspace, tmp_path):
    translation, sheet, notes = start(), tmp_path / "sheet.xlsx", []
    rows = review_rows(translation.drafts, translation.texts(), translation.languages)
    sheet.write_bytes(workbook_bytes(rows, WIDTHS))
    translation.edit_now({0: "Later", 2: "Later too"})
    cells = (book := load_workbook(sheet)).active
    assert cells["B6"].data_type == "s"
    cells["C3"], cells["D4"], cells["D5"], cells["B6"] = "Mended", "x", "x", "Başka."
    book.save(sheet)
    assert take_sheet(translation, sheet, "utf-8", notes.append) == 2
    assert translation.texts()[:3] == ["Later", "Mended", "Later too"]
    assert [note.text[-9:] for note in notes[1:]] == ["(line 6).", "(line 4)."]
    accepted = [("Kuş zebrayı sever.", "Mended"), ("kedi uyur.", "The CAT sleeps, as ever!")]
    assert AcceptedPairs(workspace, "animals").pairs() == accepted


def test_spearman_gives_ties_their_mean_rank():
    assert spearman(np.array([1, 2, 2, 3]), np.array([1, 3, 2, 9])) == pytest.approx(0.9**0.5)
