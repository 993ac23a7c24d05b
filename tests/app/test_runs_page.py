"""From a rule to a comparison, through the browser alone."""

import json
import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

RULES = (
    'language en\ntrees dependency spacy\nrule "Heads last"\n  at any\n  head last except punct\n'
)


def fill(page, label, value):
    page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Enter")


def make_small(page, lines, epochs):
    fill(page, "Real pairs", "200")
    page.get_by_text("More settings").click()
    fill(page, "Monolingual lines", lines)
    fill(page, "Epochs", epochs)


def test_edit_a_rule_start_a_run_reload_and_see_bleu_and_ribes_by_length(page, workbench):
    page.goto("/rules?corpus=sample&sentences=Dev pairs")
    page.get_by_role("textbox", name="Rules").fill(RULES)
    page.get_by_role("button", name="Train with these rules").click()
    expect(page.get_by_text("A demonstration on model-written")).to_be_visible()
    make_small(page, "500", "3")
    page.get_by_role("button", name="Start run").dblclick()
    expect(page.get_by_text("Running")).to_be_visible()

    page.reload()
    page.get_by_role("link", name="Compare systems").click(timeout=600_000)
    for metric in ("BLEU", "RIBES"):
        plot = page.locator(".js-plotly-plot", has=page.locator(".ytitle", has_text=metric))
        plot = plot.filter(has=page.locator(".xtitle", has_text=re.compile("length", re.I))).first
        expect(plot.locator(".legendtext")).to_contain_text(["sup", "no-reorder", "reorder"])
        assert plot.locator(".point").count() >= 6

    [run] = (workbench.workspace / "runs").glob("[!.]*")
    reorder = json.loads((run / "results.json").read_text())["systems"]["reorder"]
    assert (run / reorder["folder"] / "rules" / "my-rules.rules").read_text() == RULES


def test_a_second_tab_can_cancel_a_run_which_then_resumes_or_is_deleted(page, workbench):
    page.goto("/runs?corpus=sample")
    make_small(page, "500", "9999")
    fill(page, "Name", "long")
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_text("Running")).to_be_visible()

    other = page.context.new_page()
    other.goto("/runs")
    other.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Resume").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled")).to_be_visible()
    page.get_by_role("button", name="Delete").first.click()
    page.get_by_role("button", name="for good").click()
    expect(page.get_by_text("Cancelled")).to_have_count(0)
    assert not (workbench.workspace / "runs" / "long").exists()


def test_a_name_cannot_reach_outside_the_workspace(page, workbench):
    page.goto("/runs?corpus=sample")
    fill(page, "Name", "../<b>out</b>")
    page.get_by_role("button", name="Start run").click()
    expect(page.locator(".alert.error")).to_contain_text("'../<b>out</b>' cannot be used as a name")
