"""The pages show all of the workspace in tests/released, which release 0.2.0 wrote."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

RELEASED = Path(__file__).parents[1] / "released"
RECORDED = json.loads((RELEASED / "recorded.json").read_bytes())


@pytest.mark.browser
def test_every_page_finds_its_part(workbench, page):
    workbench.stop()
    shutil.rmtree(workbench.workspace)
    shutil.copytree(RELEASED / "workspace", workbench.workspace)
    workbench.start()

    def shows(address, *texts):
        page.goto(address)
        for text in texts:
            expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()
        app = page.get_by_test_id("stApp")
        expect(app).to_have_attribute("data-test-script-state", "notRunning")
        expect(page.get_by_test_id("stException")).to_have_count(0)
        expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)

    shows("/", "2 own corpora")
    shows("/data?corpus=tr-en", "Real pairs")
    expect(page.get_by_test_id("stMetric").filter(has_text="Dev")).to_contain_text("15")
    shows("/rules?corpus=tr-en&rules=turkish&sentences=examples.txt", "weaver", "Draft")
    expect(page.get_by_role("textbox", name="Rules")).to_have_value(re.compile("No articles"))
    shows("/lexicon?corpus=tr-en&rules=turkish", "Your edits")
    page.get_by_role("textbox", name="Try a sentence").fill("The child saw a quince and a yak.")
    page.keyboard.press("Enter")
    expect(page.locator(".pseudo")).to_contain_text(re.compile("ayva.*yak öküzü"))
    shows("/runs?run=first+run", "first run", "Finished")
    shows("/compare?run=first+run", "from a colleague", "reorder-plus")
    shows("/compare?run=first+run&tab=Judge&judge=judge-b", "1 of 4 judged")
    shows("/compare?upload=elsewhere", "word by word", "other tool")
    shows("/compare?run=first+run&tab=Translate")
    page.get_by_role("textbox", name="A sentence to translate").fill(RECORDED["source"][0])
    page.keyboard.press("Enter")
    translations = [RECORDED["translations"][s][0] for s in ("sup", "sup-smt", "reorder-plus")]
    expect(page.locator(".sentence p")).to_have_text(list(map(str.capitalize, translations)))
