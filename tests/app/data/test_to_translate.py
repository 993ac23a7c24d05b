"""Monolingual sentences go out as a sheet, and come back as pairs."""

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from corpus.files import write_lines
from corpus.tables.workbook import workbook_bytes
from corpus.text import read_lines
from experiment.settings import validated
from experiment.stages.training_text import training_text
from experiment.text.data import Data
from experiment.workspace.corpora import load_corpus
from experiment.workspace.folder import Workspace
from runtime.cache import Cache
from workbench.corpora.saving import save_corpus

FORMULA = "=1+1 <b>yaks</b> *graze*"
FILES = {
    "train.tr": ["Kedi uyur.", "Köpek koşar."],
    "train.en": ["The cat sleeps.", "The dog runs."],
    "dev.tr": ["Yaklar burada otlar."],
    "dev.en": ["Yaks graze here."],
    "test.tr": ["Yaklar orada otlar."],
    "test.en": ["Yaks graze there."],
    "text.en": [
        *("The cat runs.", "the dog runs", "Yaks graze here.", "YAKS GRAZE THERE!"),
        *("Yaks graze.", "yaks graze", "...", FORMULA),
    ],
}


def save(workspace, folder, **changes):
    for name, lines in FILES.items():
        write_lines(folder / name, lines)
    parts = {
        name: {"source": folder / f"{name}.tr", "target": folder / f"{name}.en"}
        for name in ("train", "dev", "test")
    }
    settings = {"source_language": "tr", "monolingual": folder / "text.en", **parts, **changes}
    save_corpus(Workspace.open(workspace), "yaks", validated(settings, Data))


@pytest.mark.parametrize("keep_leaks", [False, True])
def test_it_offers_no_line_that_is_paired_held_out_or_repeated(reorderlab, tmp_path, keep_leaks):
    save(tmp_path / "work", tmp_path, keep_leaks=keep_leaks)
    command = "--workspace", tmp_path / "work", "data", "next", "yaks"
    lines = reorderlab(*command).out.splitlines()
    assert sorted(line.lower().strip(".") for line in lines) == [
        FORMULA,
        "the cat runs",
        "yaks graze",
    ]
    assert reorderlab(*command, "--words", 1).out.splitlines() == lines[:1]
    assert "no monolingual text in Turkish" in reorderlab(*command, "--text", "language").err

    reorderlab(*command, "--out", sheet := tmp_path / "sheet.xlsx")
    rows = list(load_workbook(sheet).active.values)
    assert rows == [("English", "Turkish"), *((line, None) for line in lines)]
    assert "may hold translations" in reorderlab(*command, "--out", sheet).err

    sheet.write_bytes(workbook_bytes([rows[0], *((line, "Olur.") for line in lines)]))
    assert "There are now 3" in reorderlab(*command[:3], "accept", sheet, "yaks").err
    assert "is paired already" in reorderlab(*command).err


@pytest.mark.browser
def test_a_sheet_comes_back_as_pairs(page, workbench, tmp_path):
    save(workbench.workspace, tmp_path)
    page.goto("/data?corpus=yaks")
    page.get_by_role("tab", name="To translate").click()
    expect(page.get_by_role("cell", name=FORMULA)).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export a sheet").click()
    download.value.save_as(sheet := tmp_path / "sheet.xlsx")
    book = load_workbook(sheet)
    for english, turkish in book.active.iter_rows(min_row=2):
        if english.value != "The cat runs.":
            turkish.value = "Otlarlar."
    book.save(sheet)
    page.locator("input[type=file]").set_input_files(sheet)
    page.get_by_role("button", name="Add these 2 pairs").click()
    expect(page.get_by_text("English sentences: 1. Words: 3.")).to_be_visible()
    train = training_text(Cache(), load_corpus("yaks", Workspace(workbench.workspace)), None).train
    assert list(read_lines(train.language.raw))[2:] == ["Otlarlar."] * 2
    assert FORMULA in read_lines(train.bridge.raw)
