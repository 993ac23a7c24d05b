"""From a rule to a comparison, through the browser alone."""

import json
import re

import pytest
from playwright.sync_api import expect

from experiment.config import load_experiment

pytestmark = pytest.mark.browser

RULES = (
    'language en\ntrees dependency spacy\nrule "Heads last"\n  at any\n  head last except punct\n'
)


def fill(page, label, value):
    expect(page.get_by_label(label, exact=True)).to_have_count(1)  # a rerun shows the old one too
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
    recommended = page.get_by_role("button", name="reorder-plus (recommended)")
    expect(recommended).to_have_attribute("aria-pressed", "true")
    recommended.click()
    make_small(page, "500", "3")
    page.get_by_role("button", name="Start run").dblclick()
    expect(page.get_by_text("Running", exact=True)).to_be_visible()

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


def card(page, name):
    return page.locator(f".st-key-run-{name}")


def test_a_run_is_watched_through_a_kill_of_the_workbench_cloned_cancelled_and_deleted(
    page, workbench
):
    page.goto("/runs?experiment=demo")
    for system in ("no-reorder", "reorder"):
        page.get_by_role("button", name=system, exact=True).click()
    make_small(page, "500", "9999")
    page.get_by_label("Any other settings", exact=True).fill("model.patience = 9999")
    fill(page, "Name", "long")
    page.get_by_role("button", name="Start run").click()
    expect(card(page, "long").get_by_text("Running", exact=True)).to_be_visible()

    workbench.stop()
    workbench.start()
    page.reload()
    expect(page.get_by_text(re.compile(r"sup: Training.*loss.*dev score.*left"))).to_be_visible()
    expect(page.locator(".js-plotly-plot .ytitle")).to_have_text(["loss", "dev score"])
    page.get_by_text("Sample translations").click()
    expect(page.locator("table.sentences tbody tr")).to_have_count(3)

    other = page.context.new_page()
    other.goto("/runs?clone=long")
    expect(other.get_by_label("Real pairs", exact=True)).to_have_value("200")
    card(other, "long").get_by_role("button", name="Cancel").click()
    card(page, "long").get_by_role("button", name="Resume").click()
    card(page, "long").get_by_role("button", name="Cancel").click()
    expect(card(page, "long").get_by_text("Cancelled", exact=True)).to_be_visible()
    card(page, "long").get_by_text("Log", exact=True).click()
    expect(card(page, "long")).to_contain_text("sup: Training: epoch")

    card(page, "long").get_by_role("button", name="Clone").click()
    expect(page.get_by_text("A clone of long")).to_be_visible()
    expect(page.get_by_placeholder("long-clone-1")).to_be_visible()  # the form is drawn to its end
    fill(page, "Seeds", "2")
    fill(page, "Name", "twice")
    page.get_by_role("button", name="Start run").click()
    card(page, "twice").get_by_role("button", name="Cancel").click()
    clone = load_experiment(workbench.workspace / "runs" / "twice" / "experiment.toml")
    assert (clone.systems, clone.seeds, clone.model.patience) == (("sup",), (1, 2), 9999)

    card(page, "twice").get_by_role("button", name="Rename").click()
    page.get_by_label("New name for the run").fill("again")
    page.keyboard.press("Enter")
    for name in ("again", "long"):
        card(page, name).get_by_role("button", name="Delete").click()
        expect(page.get_by_role("dialog")).to_contain_text(f"Remove the run '{name}'?")
        page.get_by_role("button", name="Yes, remove it").click()
        expect(card(page, name)).to_have_count(0)
        assert not (workbench.workspace / "runs" / name).exists()
    page.get_by_role("button", name="Undo").click()
    expect(card(page, "long").get_by_text("Cancelled", exact=True)).to_be_visible()
    page.get_by_role("tab", name="Disk").click()
    expect(page.get_by_role("row", name="Unused cache")).to_be_visible()
    page.goto("/")
    page.get_by_text("Trash (1)").click()
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("2 cancelled")).to_be_visible()


def test_a_grid_gets_its_problems_named_and_its_time_estimated_before_launch(page):
    page.goto("/runs?corpus=sample")
    fill(page, "Real pairs", "999,999")
    expect(page.locator(".alert.error")).to_contain_text("Lower `pairs`")
    fill(page, "Real pairs", "100 150")
    rules = page.get_by_role("combobox", name="Rules")
    rules.fill("xu-2009")
    page.get_by_role("option", name="xu-2009").click()
    expect(
        page.get_by_text(re.compile(r"About \d+ .* cores?: 12 systems to train"))
    ).to_be_visible()
    rules.fill("collins")
    expect(page.get_by_role("option", name="collins-2005")).to_have_count(0)
    page.keyboard.press("Escape")
    page.get_by_label("Real pairs", exact=True).focus()  # which closes the list
    page.get_by_text("More settings").click()
    page.get_by_label("Any other settings", exact=True).fill("rules = collins-2005")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".alert.error")).to_contain_text("these rules are for 'de'")
    expect(page.get_by_role("button", name="Start run")).to_be_disabled()


def test_a_name_cannot_reach_outside_the_workspace(page, workbench):
    page.goto("/runs?corpus=sample")
    fill(page, "Name", "../<b>out</b>")
    page.get_by_role("button", name="Start run").click()
    expect(page.locator(".alert.error")).to_contain_text("'../<b>out</b>' cannot be used as a name")
