"""Changing, mending and removing a corpus on the Data page."""

import pytest
from playwright.sync_api import expect

from corpus.files import write_lines
from experiment.settings import validated
from experiment.text.data import Data
from experiment.workspace.corpora import corpus_files, load_corpus
from experiment.workspace.folder import Workspace
from workbench.corpora.saving import save_corpus

pytestmark = pytest.mark.browser


@pytest.fixture
def workspace(workbench):
    return Workspace.open(workbench.workspace)


@pytest.fixture
def add_corpus(workspace, tmp_path):
    def add(name, *sources):
        for source in sources:
            rows = (f"Mia has {n} goats.\tMia'nın {n} keçisi var." for n in range(40))
            write_lines(tmp_path / source, ["English\tTurkish", *rows])
        write_lines(tmp_path / "heap.en", ["Hay is dry."])
        train = [{"table": tmp_path / source} for source in sources]
        table = {"source_language": "tr", "train": train, "monolingual": tmp_path / "heap.en"}
        save_corpus(workspace, name, validated(table, Data), new=True)

    return add


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def confirm(page, named):
    expect(page.get_by_role("dialog").filter(has_text="Yes, remove")).to_contain_text(named)
    page.get_by_role("button", name="Yes, remove it").dblclick()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()


def test_a_corpus_is_renamed_given_another_language_removed_and_restored(
    page, workspace, add_corpus
):
    add_corpus("other", "a.tsv")
    add_corpus("goats", "a.tsv")
    page.goto("/data?corpus=goats")
    expect(page.get_by_text("read English from column 1")).to_be_visible()
    stored = (workspace.path("corpora", "goats") / "corpus.held-out.json").read_bytes()
    click(page, "Change")
    click(page, "Rename")
    page.get_by_role("textbox", name="New name").fill("O'Brien's goats")
    page.keyboard.press("Enter")
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("O'Brien's goats")
    click(page, "Change")
    page.get_by_role("combobox", name="Language").fill("Gagauz")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Gagauz: Latin script")).to_be_visible()
    page.get_by_role("button", name="Remove this corpus").dblclick()
    page.wait_for_timeout(1500)
    confirm(page, "the corpus 'O'Brien's goats'")
    assert {"other", "O'Brien's goats"} & corpus_files(workspace).keys() == {"other"}
    click(page, "Undo")
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()
    assert load_corpus("O'Brien's goats", workspace).source_language == "gag"
    assert (workspace.root / "corpora/O'Brien's goats/corpus.held-out.json").read_bytes() == stored


def test_two_tabs_change_one_corpus_and_a_removed_source_comes_back(page, workspace, add_corpus):
    add_corpus("mixed", "a.tsv", "b.tsv", "c.tsv")
    tabs = page, page.context.new_page()
    for tab in tabs:
        tab.goto("/data?corpus=mixed")
        expect(tab.get_by_text("A stretch of pairs is in the corpus twice")).to_be_visible()
        click(tab, "Sources", "tab")
    tabs[1].get_by_role("spinbutton", name="Most pairs").nth(2).fill("7")
    tabs[1].keyboard.press("Enter")
    expect(tabs[1].get_by_role("button", name="Apply")).to_be_enabled()
    page.get_by_role("button", name="Remove", exact=True).first.click()
    confirm(page, "the source 'a.tsv'")
    expect(page.get_by_text("40 of 40 pairs")).to_have_count(2)
    click(tabs[1], "Apply")
    expect(tabs[1].get_by_text("7 of 40 pairs")).to_be_visible()

    def sources():
        return [(each.name, each.max_pairs) for each in load_corpus("mixed", workspace).sources]

    assert sources() == [("b.tsv", None), ("c.tsv", 7)]
    click(page, "Undo")
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()
    assert sources() == [("a.tsv", None), ("b.tsv", None), ("c.tsv", 7)]


def test_a_moved_file_is_pointed_to_or_removed(page, workspace, add_corpus, tmp_path):
    add_corpus("moved", "a.tsv")
    (tmp_path / "heap.en").unlink()
    moved = (tmp_path / "a.tsv").rename(tmp_path / "b.tsv")
    page.goto("/data?corpus=moved")
    page.get_by_role("textbox", name="Its new place: path").first.fill(str(moved))
    page.keyboard.press("Enter")
    page.wait_for_timeout(1500)
    page.get_by_role("button", name="Use this file").first.click()
    expect(page.get_by_text("is not there any more")).to_have_count(1)
    click(page, "Remove")
    confirm(page, "the file 'heap.en'")
    expect(page.get_by_text("Sentence length")).to_be_visible()
    data = load_corpus("moved", workspace)
    assert (data.sources[0].table, data.monolingual) == (moved, ())


def test_escape_and_the_back_button_close_a_question_for_good(page, workspace, add_corpus):
    add_corpus("spared", "a.tsv", "b.tsv")
    page.goto("/")
    page.get_by_role("link", name="Data", exact=True).click()
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("spared")
    click(page, "Sources", "tab")
    question = page.get_by_role("button", name="Yes, remove it")
    remove = page.get_by_role("button", name="Remove", exact=True).first

    remove.dblclick(delay=60)
    expect(question).to_be_visible()
    page.keyboard.press("Escape")
    click(page, "Sentences", "tab")
    expect(page.get_by_text("Test stays unseen")).to_be_visible()
    expect(question).to_have_count(0)

    click(page, "Sources", "tab")
    remove.click()
    expect(question).to_be_visible()
    page.go_back()
    expect(question).to_have_count(0)
    assert len(load_corpus("spared", workspace).sources) == 2
