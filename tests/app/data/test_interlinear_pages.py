"""From an uploaded Toolbox file to its glosses in the studio and the lexicon."""

import pytest
from glossed_text import RECORDS
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_glosses_reach_the_studio_and_the_lexicon(page):
    text = "\n".join(RECORDS).replace("\\l ", "\\arti ").replace("PST-see", "<b>PST</b>-spot")
    page.goto("/data?new")
    page.get_by_role("combobox", name="Language", exact=True).fill("Nunka")
    page.keyboard.press("Enter")
    zone = page.get_by_role("region", name="Sentence pairs", exact=True).locator("input")
    zone.set_input_files({"name": "notes.txt", "mimeType": "text/plain", "buffer": text.encode()})
    expect(page.get_by_text("Choose the tiers that hold")).to_be_visible()
    page.get_by_role("combobox", name="Translation").fill("arti")
    page.keyboard.press("Enter")
    expect(page.get_by_text("90 pairs of interlinear text, 90 with morphs")).to_be_visible()
    page.get_by_role("button", name="Save corpus").click()
    expect(page.get_by_text("Sentence length")).to_be_visible()

    page.goto("/rules?corpus=nunka-en&sentences=2,000 training pairs")
    page.locator(".studio[aria-busy=false]").wait_for()
    words, morphs, glosses = (
        page.locator(f"[data-panel=before] .{line}")
        for line in ("translated", "morphs", "gloss-line")
    )
    expect(morphs).to_have_count(3)
    expect(morphs.first).to_contain_text("-ri")
    expect(glosses.first).to_contain_text("-ERG")
    places = [[each.get_attribute("x") for each in line.all()[:3]] for line in (words, glosses)]
    assert places[0] == places[1]

    page.goto("/lexicon?corpus=nunka-en")
    page.get_by_role("tab", name="Look up").click()
    page.get_by_role("textbox", name="Look up").fill("follow")
    page.keyboard.press("Enter")
    expect(page.locator(".chip.layer-glosses").nth(1)).to_be_visible()
