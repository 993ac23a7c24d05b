"""Accepted translations are trained on, and leave dev and test alone."""

import pytest

from corpus.errors import InputError
from corpus.languages import LanguagePair, find_language
from corpus.tables.workbook import workbook_bytes
from corpus.text import read_lines
from experiment.postediting.sheets import read_sheet, row_key
from experiment.stages.training_text import training_text
from experiment.workspace.accepted import AcceptedPairs
from experiment.workspace.corpora import corpus_name, load_corpus
from experiment.workspace.folder import Workspace
from runtime.cache import Cache
from workbench.corpora.export import split_files
from workbench.corpora.saving import change_corpus, rename_corpus, save_corpus

TURKISH = LanguagePair(find_language("tr"), find_language("en"))


def pairs_of(text):
    return list(zip(read_lines(text.language.folded), read_lines(text.bridge.folded), strict=True))


@pytest.fixture
def accepted(toy_experiment, tmp_path):
    """Of a corpus whose dev and test are drawn."""
    data = toy_experiment().data.model_copy(update={"dev": None, "test": None})
    save_corpus(workspace := Workspace.open(tmp_path / "workspace"), "toy", data)
    return AcceptedPairs(workspace, "toy")


@pytest.mark.parametrize("way", [1, -1])
def test_they_follow_the_first_pairs_unless_they_repeat_a_held_out_line(accepted, way):
    def text():
        return training_text(Cache(), load_corpus("toy", accepted.workspace), 20, reverse=way < 0)

    before = text()
    (in_dev, _), (_, in_test) = pairs_of(before.dev)[0][::way], pairs_of(before.test)[0][::way]
    accepted.accept([("Xuno, xdos.", "Wrong"), (in_dev.upper(), "otra"), ("xotra", f"{in_test}.")])
    accepted.accept([("Xuno,\txdos.", "Uno,\ndos.")])
    after = text()
    assert pairs_of(after.train) == [
        *pairs_of(before.train),
        ("xuno , xdos .", "uno , dos .")[::way],
    ]
    assert (after.dev, after.test, after.monolingual) == (
        before.dev,
        before.test,
        before.monolingual,
    )


def test_they_stay_with_their_corpus(accepted):
    workspace, before = accepted.workspace, load_corpus("toy", accepted.workspace)
    AcceptedPairs(workspace, "toy", reverse=True).accept([("uno", "xuno"), ("dos", "xdos")])
    accepted.withdraw("xdos")
    change_corpus(workspace, "toy", lambda data: data)
    rename_corpus(workspace, "toy", "renamed")
    assert corpus_name(workspace, before) == "renamed"
    assert split_files(Cache(), load_corpus("renamed", workspace))["train.es"].endswith("\nuno\n")
    AcceptedPairs(workspace, "renamed").remove_all()
    assert load_corpus("renamed", workspace) == before
    assert load_corpus("sample", workspace).accepted is None


def test_only_the_rows_that_a_person_dealt_with_come_back(tmp_path):
    rows = [
        ["Turkish", "English", "Accept", "Key"],
        ["Geldi.", "=He came.", "", row_key(0, "Geldi.", "He come.")],
        ["Gitti.", "He  went.", "", row_key(1, "Gitti.", "He went.")],
        ["Oturdu.", "He sat.", "x", row_key(2, "Oturdu.", "He sat.")],
        ["Kalktı.", "He rose.", "No", row_key(3, "Kalktı.", "He rose.")],
        ["Koştu.", "", "x", row_key(4, "Koştu.", "He ran.")],
        ["Ic\u0327ti.", "He drank.", "", row_key(5, "Içti.", "He drank.")],
        ["A?lad?.", "He wept.", "", row_key(6, "Ağladı.", "He wept.")],
        ["Uyudu.", "He slept.", "", ""],
    ]
    (sheet := tmp_path / "sheet.xlsx").write_bytes(workbook_bytes(rows))
    assert read_sheet(sheet, TURKISH) == [
        (2, "Geldi.", "=He came.", 0, True),
        (4, "Oturdu.", "He sat.", 2, False),
        (9, "Uyudu.", "He slept.", None, True),
    ]
    sheet.write_bytes(workbook_bytes(row[:3] for row in rows))
    with pytest.raises(InputError, match="'Key' is gone"):
        read_sheet(sheet, TURKISH)
