"""From a spreadsheet and a word list to a finished run, in the browser alone."""

import re

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from corpus.sample.pairs import extended_pairs
from corpus.tables.workbook import workbook_bytes
from corpus.tokenise import tokeniser

pytestmark = pytest.mark.browser

MARKUP = "<b>x</b> *x* $x$ :red[x] =1+1"
PAIRS = [(tokeniser("en").join(p.english), "".join(p.japanese)) for p in extended_pairs(200)]
SHEET = [["Field notes"], [], ["No", "Japanese", "English"], [0, "", MARKUP]]
SHEET += [[n, japanese, english] for n, (english, japanese) in enumerate(PAIRS[:150], 1)]
ENGLISH = [f"The doctor saw {n} yaks near the quince." for n in range(30)]
ENGLISH += [english for english, _ in PAIRS[150:]]


def upload(page, label, name, content):
    zone = page.get_by_role("region", name=label, exact=True)
    zone.locator("input").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def click(page, name, role="button"):
    page.get_by_role(role, name=name).click()


def fill(page, label, text, role="textbox"):
    page.get_by_role(role, name=label).fill(text)
    page.keyboard.press("Enter")


def add_corpus(page):
    page.goto("/data?new")
    fill(page, "Language", "Japanese", "combobox")
    upload(page, "Sentence pairs", "notes.xlsx", workbook_bytes(SHEET))
    expect(page.get_by_role("cell", name=MARKUP)).to_be_visible()
    expect(page.get_by_text("151 pairs")).to_be_visible()
    upload(
        page, "English text, a sentence a line", "heap.txt", "\r\n".join(ENGLISH).encode("utf-16")
    )
    expect(page.get_by_text("80 lines of English")).to_be_visible()
    click(page, "Save corpus")
    expect(page.get_by_text("left out 1 where a side is empty (line 4)")).to_be_visible()
    expect(page.get_by_text("Sentence length")).to_be_visible()


def select_english(page):
    click(page, "English text", "tab")
    fill(page, "Lines to keep", "70", "spinbutton")
    click(page, "Select")
    expect(page.get_by_text("kept 70 of 80 lines")).to_be_visible()
    expect(page.get_by_text("Just left out")).to_be_visible()


def fill_in_lexicon(page):
    click(page, "See its lexicon", "link")
    fill(page, "Translation of quince", "マルメロ")
    expect(page.locator(".legend")).not_to_contain_text("Your edits 0.0%")
    click(page, "Dictionaries", "tab")
    upload(page, "Word list or dictionary", "words.csv", "English;Japanese\nyak;ヤク\n".encode())
    click(page, "Add these 1 entries")
    expect(page.get_by_text("words.csv: 1 entries")).to_be_visible()
    page.reload()  # the edit outlives both the rebuilding and the session
    fill(page, "Try a sentence", "The doctor saw 7 yaks near the quince.")
    expect(page.locator(".pseudo")).to_contain_text("7 ヤク")
    expect(page.locator(".gloss .layer-edit")).to_contain_text("マルメロ")
    expect(page.locator(".gloss .layer-dictionary")).to_contain_text("ヤク")
    click(page, "Export")
    with page.expect_download() as download:
        click(page, "Excel workbook")
    with download.value.path().open("rb") as file:
        assert ("quince", "マルメロ", "edit") in [
            row[:3] for row in load_workbook(file).active.values
        ]
    page.keyboard.press("Escape")


def test_from_a_spreadsheet_and_a_word_list_to_a_finished_run(page, workbench):
    add_corpus(page)
    select_english(page)
    fill_in_lexicon(page)
    click(page, "Train with this lexicon", "link")
    click(page, "reorder-plus (recommended)")
    page.get_by_text("quick", exact=True).click()
    page.get_by_text("More settings").click()
    fill(page, "Epochs", "1", "spinbutton")
    click(page, "Start run")
    expect(page.get_by_text("Finished", exact=True)).to_be_visible(timeout=240_000)
    [examples] = (workbench.workspace / "runs").glob("*/**/reorder/examples.tsv")
    pseudo_source = examples.read_text("utf-8")
    assert ("マルメロ" in pseudo_source, "ヤク" in pseudo_source) == (True, True)


def test_a_second_source_is_added_cleaned_and_limited(page, workbench):
    page.goto("/data?corpus=sample")
    click(page, "Sources", "tab")
    page.get_by_text("Add more pairs").click()
    rows = (f"Lo, {n} lambs (of the flock) came.\t子羊が{n}匹（群れ）来た。\n" for n in range(900))
    upload(page, "More sentence pairs", "<i>verses.tsv", "".join(rows).encode())
    expect(page.get_by_role("checkbox", name="Tokenise these pairs")).to_be_checked()
    click(page, "Add these pairs")
    expect(page.get_by_text("900 of 900 pairs")).to_be_visible()
    page.get_by_role("spinbutton", name="Most pairs").last.fill("40")
    page.keyboard.press("Enter")
    page.get_by_role("combobox", name="Leave out").last.click()
    click(page, "Text in brackets", "option")
    page.keyboard.press("Escape")
    expect(page.get_by_label("Text in brackets").first).to_be_visible()
    click(page, "Apply")
    expect(page.get_by_text("40 of 900 pairs")).to_be_visible()
    click(page, "Sentences", "tab")
    fill(page, "Containing", "lambs")
    expect(page.locator("tbody td").nth(2)).to_have_text(re.compile(r"^Lo , \d+ lambs came \.$"))
    (workbench.workspace / "corpora" / "sample" / "corpus.toml").unlink()


def test_a_file_in_another_encoding_is_explained_and_then_read(page):
    page.goto("/data?new")
    fill(page, "Language", "Uyghur", "combobox")
    expect(page.get_by_text("1GB per file")).to_be_visible()
    text = "I read 3 books.\tمن 3 book قرأت\nIt is the goat.\tماعز\n"
    upload(page, "Sentence pairs", "old.tsv", text.encode("windows-1256"))
    expect(page.get_by_role("alert")).to_contain_text("old.tsv, line 1: this is not valid utf-8")
    fill(page, "Encoding", "windows-1256", "combobox")
    expect(page.get_by_role("cell", name="من 3 book قرأت")).to_have_css("direction", "rtl")
    click(page, "Swap sides")
    expect(page.locator("tbody tr:first-child td").nth(1)).to_have_text("I read 3 books.")


def test_dev_and_test_are_sized_by_the_sentences_among_a_word_list(page):
    page.goto("/data?new")
    fill(page, "Language", "Turkish", "combobox")
    rows = ["English\tTurkish", *(f"goat {n}\tkeçi {n}" for n in range(480))]
    rows += [f"Mia has {n} goats.\tMia'nın {n} keçisi var." for n in range(20)]
    upload(page, "Sentence pairs", "mostly words.tsv", "\n".join(rows).encode())
    expect(page.get_by_role("spinbutton", name="Dev")).to_have_value("4")
    expect(page.get_by_text("untranslated pairs (480) stay in train")).to_be_visible()
    fill(page, "Dev", "50", "spinbutton")
    expect(page.get_by_role("alert")).to_contain_text("20 distinct sentence pairs are too few")
    fill(page, "Dev", "5", "spinbutton")
    page.get_by_text("I have word links").click()
    upload(page, "Word links", "words.links", b"0-0 1-1\n" * 500)
    expect(page.get_by_text("1,000 links fit these pairs")).to_be_visible()
    click(page, "Save corpus")
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["491", "5", "4", "0"])
