"""Choosing the bridge, and seeing and editing how the language is written."""

import pytest
from made_up import SPANISH, WORDS
from playwright.sync_api import expect

from corpus.files import write_lines
from experiment.workspace.corpora import load_corpus
from experiment.workspace.folder import Workspace

pytestmark = pytest.mark.browser


def enter(page, label, text, role="textbox"):
    page.get_by_role(role, name=label).fill(text)
    page.keyboard.press("Enter")


def token(page, text):
    return page.locator(".token").get_by_text(text, exact=True).first


def open_panel(page, corpus):
    page.goto(f"/data?corpus={corpus}")
    page.get_by_role("tab", name="Language").click()
    expect(page.get_by_text("As models see it")).to_be_visible()


@pytest.fixture
def table(tmp_path):
    write_lines(tmp_path / "pairs.tsv", map("\t".join, zip(SPANISH, WORDS, strict=True)))
    return tmp_path / "pairs.tsv"


def test_the_form_finds_the_bridge_and_two_tabs_edit_the_language(page, workbench, table):
    page.goto("/data?new")
    enter(page, "Language", "Wixarika (hch)", "combobox")
    enter(page, "Sentence pairs: path 1", str(table))
    expect(page.get_by_role("combobox", name="Bridge")).to_have_value("Spanish (es, spa)")
    expect(page.get_by_role("textbox", name="Marks that are letters")).to_have_value("'+")
    expect(token(page, "ha+tsie")).to_be_visible()
    page.get_by_role("button", name="Save corpus").click()
    expect(page.get_by_text("Wixarika: Latin script")).to_be_visible()
    expect(page.get_by_text("English")).to_have_count(0)

    other = page.context.new_page()
    for tab in (page, other):
        open_panel(tab, "hch-es")
    enter(page, "Marks that are letters", "'x")
    expect(page.get_by_role("alert").filter(has_text="'x' is a letter")).to_be_visible()
    enter(page, "Marks that are letters", "'")
    expect(token(page, "tsie")).to_be_visible()
    other.get_by_text("It has capitals").click()
    for tab in (page, other):
        save = tab.get_by_role("button", name="Save these settings")
        save.click()
        expect(tab.get_by_text("The text suggests")).to_be_visible()
        expect(save).to_be_disabled()
    saved = load_corpus("hch-es", Workspace(workbench.workspace)).languages.language
    assert (saved.code, saved.name, saved.letters, saved.capitals) == (
        "hch",
        "Wixarika",
        "'",
        False,
    )
    page.goto("/")
    expect(page.get_by_text("far from Spanish")).to_be_visible()
    expect(page.get_by_text("English")).to_have_count(0)


def test_a_corpus_of_version_0_2_is_told_its_bridge_and_offered_the_proposal(
    page, workbench, table
):
    settings = ['source_language = "bzd"', f"train = {{ table = '{table}', columns = [1, 2] }}"]
    write_lines(workbench.workspace / "corpora" / "old" / "corpus.toml", settings)
    page.goto("/data?corpus=old")
    expect(page.get_by_text("The bridge seems to be Spanish")).to_be_visible()
    page.get_by_role("button", name="Change").click()
    enter(page, "Bridge", "es", "combobox")
    expect(page.get_by_role("tab", name="Spanish text")).to_be_visible()
    expect(page.get_by_text("as in version 0.2")).to_be_visible()
    open_panel(page, "old")
    expect(token(page, "tsie")).to_be_visible()
    page.get_by_role("button", name="Fill in the proposal").click()
    expect(token(page, "ha+tsie")).to_be_visible()
    page.get_by_role("button", name="Save these settings").click()
    expect(page.get_by_text("as in version 0.2")).to_be_hidden()
    page.get_by_role("tab", name="Sentences").click()
    expect(page.get_by_role("cell", name="ha+tsie").first).to_be_visible()
