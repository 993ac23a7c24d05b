"""The import form and the Lexicon page: questions, removals and second tabs."""

import pytest
from playwright.sync_api import expect

from corpus.tables.workbook import workbook_bytes
from experiment.workspace.folder import Workspace
from experiment.workspace.user_lexicon import change_lexicon, lexicon_settings

pytestmark = pytest.mark.browser

ROWS = [(f"The goat ate {word} figs.", f"Keçi {word} incir yedi.") for word in "abcdefghijklmnopq"]


def give(page, label, path):
    page.get_by_role("textbox", name=f"{label}: path 1").fill(str(path))
    page.keyboard.press("Enter")


def pick(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()


def open_form(page, language):
    page.goto("/data?new")
    page.get_by_role("combobox", name="Language").fill(language)
    page.keyboard.press("Enter")


def table(path, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    return path


def test_the_form_asks_says_what_it_read_and_forgets_that_for_the_next_file(page, tmp_path):
    open_form(page, "Turkish")
    glossed = [("Kalimah", "Harf", "Tarjama"), *((tr, tr.upper(), en) for en, tr in ROWS)]
    give(page, "Sentence pairs", table(tmp_path / "glossed.tsv", glossed))
    expect(page.get_by_role("alert")).to_contain_text("Does line 1 hold headings or text?")
    pick(page, "First row", "Headings")
    expect(page.get_by_role("alert")).to_have_text("Choose the two columns.")
    pick(page, "English column", "Tarjama")
    pick(page, "Turkish column", "Kalimah")
    expect(page.get_by_text("Turkish from column 1 (Kalimah)")).to_be_visible()
    page.get_by_text("The text is tokenised already").click()
    expect(page.get_by_role("checkbox", name="tokenised already")).to_be_checked()
    give(page, "Sentence pairs", table(tmp_path / "plain.tsv", ROWS[:15]))
    expect(page.get_by_text("15 pairs", exact=True)).to_be_visible()
    expect(page.get_by_role("checkbox", name="tokenised already")).not_to_be_checked()


def test_a_language_keeps_its_name_and_english_may_be_a_workbook(page, workbench, tmp_path):
    open_form(page, "Chi-Nyanja")
    give(page, "Sentence pairs", table(tmp_path / "pairs.tsv", ROWS))
    expect(page.get_by_role("columnheader", name="Chi-Nyanja")).to_be_visible()
    (old := tmp_path / "old.txt").write_bytes("Café.\n".encode("windows-1252"))
    give(page, "English text, a sentence a line", old)
    expect(page.get_by_role("alert")).to_contain_text("not valid utf-8")
    expect(page.get_by_role("alert")).not_to_contain_text("--")
    (book := tmp_path / "heap.xlsx").write_bytes(workbook_bytes([["English"], ["Go."], ["Eat."]]))
    give(page, "English text, a sentence a line", book)
    expect(page.get_by_text("2 lines of English")).to_be_visible()
    page.get_by_role("button", name="Save corpus").click()
    page.wait_for_url("**corpus=chi-nyanja-en*")
    saved = workbench.workspace / "corpora" / "chi-nyanja-en" / "corpus.toml"
    assert 'source_language = "Chi-Nyanja"' in saved.read_text("utf-8")


@pytest.mark.parametrize(
    ("tab", "button", "name"),
    [
        ("Dictionaries", "Remove", "the dictionary 'a.tsv' of Japanese"),
        ("Embeddings", "Do without embeddings", "the embeddings of Japanese"),
    ],
)
def test_removing_a_layer_asks_by_name_and_is_undone(page, workbench, tmp_path, tab, button, name):
    # The files are gone: that fails the building at once, and must not bar their removal.
    layers = {
        "dictionaries": [tmp_path / "a.tsv", tmp_path / "b.tsv"],
        "embeddings": {"source_vectors": tmp_path / "ja.vec"},
    }
    change_lexicon(workspace := Workspace.open(workbench.workspace), "ja", lambda _: layers)
    before = lexicon_settings(workspace, "ja")
    page.goto("/lexicon?corpus=sample")
    page.get_by_role("tab", name=tab).click()
    page.get_by_role("button", name=button).first.click()
    expect(page.get_by_role("dialog")).to_contain_text(name)
    assert lexicon_settings(workspace, "ja") == before
    page.get_by_role("button", name="Yes, remove it").click()
    expect(page.get_by_text(f"Removed {name}")).to_be_visible()
    assert lexicon_settings(workspace, "ja") != before
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text(f"Removed {name}")).to_be_hidden()
    assert lexicon_settings(workspace, "ja") == before


def test_a_tab_saves_only_the_setting_that_it_changed(page, workbench, tmp_path):
    workspace = Workspace.open(workbench.workspace)
    change_lexicon(workspace, "ja", lambda _: {"dictionaries": tmp_path / "gone.tsv"})
    page.goto("/lexicon?corpus=sample")
    page.get_by_role("tab", name="Alignment").click()
    expect(page.get_by_role("radio", name="agreement")).to_be_checked()
    change_lexicon(workspace, "ja", lambda _: {"aligner": "hmm", "morphs": True})  # another tab
    page.get_by_text("fast-align", exact=True).click()
    expect(page.get_by_role("switch", name="Cut words")).to_be_checked()
    saved = lexicon_settings(workspace, "ja")
    assert (saved.aligner, saved.morphs) == ("fast-align", True)


def test_building_embeddings_keeps_what_another_tab_chose(page, workbench, tmp_path):
    workspace = Workspace.open(workbench.workspace)
    change_lexicon(workspace, "ja", lambda _: {"dictionaries": tmp_path / "gone.tsv"})
    (glove := tmp_path / "glove.txt").write_text(f"the{' 0.1' * 12}\ngoat{' -0.2' * 12}\n")
    page.goto("/lexicon?corpus=sample")
    page.get_by_role("tab", name="Embeddings").click()
    page.get_by_role("textbox", name="English").fill(str(glove))
    page.keyboard.press("Enter")
    expect(page.get_by_text("Read as vectors.")).to_be_visible()
    change_lexicon(workspace, "ja", lambda _: {"embeddings": {"method": "procrustes"}})
    page.get_by_role("button", name="Build the embedding layer").click()
    expect(page.get_by_text("In use: glove.txt")).to_be_visible()
    saved = lexicon_settings(workspace, "ja").embeddings
    assert (saved.method, saved.target_vectors) == ("procrustes", glove)
