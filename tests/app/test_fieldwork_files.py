"""Fieldworkers' files, given to the Data and Lexicon pages."""

import pytest
from playwright.sync_api import expect

from corpus.sample.pairs import extended_pairs

pytestmark = pytest.mark.browser

PAIRS = list({"".join(p.japanese): " ".join(p.english) for p in extended_pairs(90)}.items())
LIFT = """<lift><entry><lexical-unit><form lang="ja"><text>ヤク</text></form></lexical-unit>
<sense><gloss lang="qaa"><text>wild_yak</text></gloss></sense></entry></lift>"""


def give(page, label, path):
    page.get_by_role("textbox", name=f"{label}: path 1").fill(str(path))
    page.keyboard.press("Enter")


def usfm(verses):
    return "\\id RUT\n\\c 1\n" + "".join(f"\\v {n} {text}\n" for n, text in enumerate(verses, 1))


def test_from_books_to_a_corpus_with_text_in_the_language_and_a_dictionary(page, tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    page.goto("/data?new")
    page.get_by_role("combobox", name="Language").first.fill("Japanese")
    page.keyboard.press("Enter")
    give(page, "Sentence pairs", save("words.lift", LIFT))
    expect(page.get_by_role("alert")).to_contain_text("this is a LIFT dictionary")
    give(page, "Sentence pairs", save("en.SFM", usfm(en for _, en in PAIRS[:60])))
    expect(page.get_by_role("alert")).to_contain_text("the same verses in the other language")
    page.locator("input[type=file]").set_input_files(save("ja.txt", usfm(p[0] for p in PAIRS[:59])))
    expect(page.get_by_text("left out 1 where ja.txt lacks a verse")).to_be_visible()
    page.get_by_role("button", name="Save corpus").click()

    page.get_by_role("tab", name="Japanese text").click()
    wrong = save("wrong.txt", "".join(f"{english}\n" for _, english in PAIRS[60:]))
    give(page, "Japanese text, a sentence a line", wrong)
    page.get_by_role("button", name="Add to the corpus").click()
    expect(page.get_by_text("reads like the English of the pairs")).to_be_visible()

    page.get_by_role("link", name="See its lexicon").click()
    page.get_by_role("tab", name="Dictionaries").click()
    give(page, "Word list or dictionary", save("words.lift", LIFT))
    expect(page.get_by_text("No gloss is marked as English")).to_be_visible()
    page.get_by_role("combobox", name="English glosses").click()
    page.get_by_role("option", name="qaa").click()
    expect(page.get_by_role("cell", name="wild yak")).to_be_visible()
    page.get_by_role("button", name="Add these 1 entries").click()
    expect(page.get_by_text("words.lift: 1 entries")).to_be_visible()
