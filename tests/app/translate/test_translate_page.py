"""From a document to new training pairs, through the browser."""

import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

FIRST, SECOND = "The zebra <b>sees</b>  the cat.", "=The dog yawns."


def sentence(page, number):
    return page.get_by_role("article", name=f"Sentence {number}", exact=True)


def text(page, number):
    return sentence(page, number).get_by_role("textbox")


def test_two_corrections_outlast_a_restart_and_are_trained_on(page, workbench, with_run, tmp_path):
    runs = with_run(workbench.workspace).root / "runs"
    document = tmp_path / "story.md"
    document.write_text(
        "# Zebra kedi görür\n\nKöpek esner. Kedi uyur.\n\n" + "- Kedi uyur.\n" * 120
    )
    page.goto("/translate")
    page.locator("input[type=file]").set_input_files(document)
    expect(page.get_by_label("Encoding", exact=True)).to_be_visible()
    page.get_by_role("button", name="Translate").dblclick()
    expect(sentence(page, 2)).to_contain_text("Unknown words: esner")
    expect(sentence(page, 3)).to_contain_text("Exact match")
    expect(text(page, 3)).to_have_value("The CAT sleeps, as ever!")

    (other := page.context.new_page()).goto(page.url)
    expect(text(other, 1)).to_be_visible()
    text(page, 1).fill(FIRST)
    expect(page.get_by_role("complementary")).to_contain_text("görürsees")
    page.keyboard.press("Control+Enter")
    expect(text(other, 1)).to_have_value(FIRST)
    other.close()

    workbench.stop()
    text(page, 2).fill(SECOND)
    expect(page.get_by_text("Your edits are kept in this browser")).to_be_visible()
    address = page.url
    page.goto("about:blank")
    workbench.start()
    page.goto(address)
    expect(text(page, 1)).to_have_value(FIRST)
    expect(text(page, 2)).to_have_value(SECOND)
    sentence(page, 2).get_by_role("button", name="Accept").dblclick()
    expect(page.get_by_role("button", name="Accepted 2", exact=True)).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    heading, _, paragraph, _, *items = download.value.path().read_text().splitlines()
    assert heading.startswith("# The zebra \\<b")
    assert paragraph.endswith("=The dog yawns. The CAT sleeps, as ever!")
    assert items == ["- The CAT sleeps, as ever!"] * 120

    page.get_by_role("button", name="Retrain").dblclick()
    page.get_by_role("link", name="Watch it on the Runs page").click()
    expect(page.get_by_text("Finished", exact=True)).to_have_count(2, timeout=600_000)
    assert sorted(run.name for run in runs.glob("[!.]*")) == ["first", "first-retrained-1"]
    [training] = json.loads((runs / "first-retrained-1/results.json").read_text())["training"]
    sides = (runs / "first-retrained-1" / training[name] for name in ("raw_source", "raw_target"))
    pairs = list(zip(*(side.read_text().splitlines() for side in sides), strict=True))
    assert pairs[100:] == [("Zebra kedi görür", " ".join(FIRST.split())), ("Köpek esner.", SECOND)]
