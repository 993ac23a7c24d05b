"""A form keeps to what it was opened on, and a link opens what it names or says why not."""

import re

import pytest
from playwright.sync_api import expect

from experiment.config import Experiment, load_experiment
from experiment.jobs import queue
from experiment.jobs.launch import launch
from experiment.jobs.lineage import original_of
from experiment.jobs.listing import all_jobs
from experiment.settings import validated
from experiment.workspace.corpora import load_corpus
from experiment.workspace.folder import Workspace
from workbench.corpora.saving import save_corpus

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def workspace(workbench):
    return Workspace.open(workbench.workspace)


@pytest.fixture(scope="module")
def live(workspace):
    """A run that stays in the queue, so that its card asks the server for news all the time."""
    settings = {"data": "sample", "systems": "sup-smt", "pairs": 123, "model": {"epochs": 7}}
    with queue.turn(queue.cores_for_jobs(), lambda: ([], 0)):
        yield launch(workspace, "live", validated(settings, Experiment))
        for job in all_jobs(workspace):
            job.cancel()


def field(page, label):
    return page.get_by_label(label, exact=True).first  # a rerun shows the old one below it


def clone(page):
    page.locator(".st-key-run-live").get_by_role("button", name="Clone").click()
    expect(field(page, "Real pairs")).to_have_value("123")
    expect(page.get_by_placeholder("live-clone-1")).to_be_visible()  # the form is drawn to its end


@pytest.mark.parametrize("delay", [0, 1.2])
def test_a_clone_beside_a_live_run_has_its_originals_settings(page, workspace, live, slow, delay):
    slow(page, delay)
    page.goto("/runs?corpus=sample")
    clone(page)
    page.get_by_text("More settings").click()
    field(page, "Epochs").fill("3")
    field(page, "Name").fill(name := f"clone-{delay}")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Start run").click()
    expect(page.get_by_text(f"{name} Queued")).to_be_visible()

    made = workspace.path("runs", name)
    before, after = (load_experiment(run / "experiment.toml") for run in (live.run, made))
    assert (after.systems, after.pairs, after.model.epochs) == (before.systems, before.pairs, 3)
    assert original_of(made) == live.run


@pytest.mark.parametrize("sender", ["timer", "keyboard"])
def test_a_request_that_overtakes_the_address_does_not_undo_a_choice(page, live, slow, sender):
    slow(page, 0)
    page.goto("/runs?corpus=sample")
    expect(page.locator(".st-key-run-live")).to_contain_text("Waiting for its turn")
    expect(page.get_by_role("radio", name="From a corpus")).to_be_checked()
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("sample")
    page.evaluate("holdAnswers()")
    page.locator(".st-key-run-live").get_by_role("button", name="Clone").click()
    if sender == "keyboard":
        field(page, "Name").fill("typed into the old form")
        page.keyboard.press("Enter")
    page.wait_for_timeout(3_000)  # the live card's timer asks too, with the old form's values
    addresses = []
    page.on("framenavigated", lambda frame: addresses.append(frame.url))
    page.evaluate("releaseAnswers()")
    expect(page.get_by_placeholder("live-clone-1")).to_have_value("")
    expect(page).to_have_url(re.compile(r"\?clone=live$"))
    assert not [address for address in addresses if "corpus" in address]


def test_each_clone_starts_from_the_original_and_back_leaves_it(page, live):
    page.goto("/runs?corpus=sample")
    clone(page)
    page.go_back()
    expect(field(page, "Real pairs")).to_have_value("400")
    for _ in range(2):
        clone(page)
        field(page, "Real pairs").fill("999999")
        page.keyboard.press("Enter")
        expect(page.locator(".alert.error")).to_contain_text("Lower `pairs`")
    page.goto("/runs?clone=live&seeds=3")
    expect(field(page, "Seeds")).to_have_value("3")


def test_a_link_to_something_that_is_gone_opens_nothing_else(page):
    page.goto("/runs?corpus=removed&rules=lost")
    expect(page.get_by_role("alert")).to_contain_text("there is no 'removed' here")
    expect(page.get_by_role("button", name="Start run")).to_have_count(0)
    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="sample").click()
    expect(page.locator(".alert.warning")).to_contain_text("there is no 'lost' here")
    expect(page.locator(".alert.error")).to_contain_text("Choose at least one rule set")


def test_start_counts_only_corpora_that_are_there_and_opens_the_form(page, workspace):
    save_corpus(workspace, "kept", load_corpus("sample"))
    workspace.path("corpora", "removed by version 0.2").mkdir()
    page.goto("/")
    expect(page.get_by_text("1 own corpus")).to_be_visible()
    page.get_by_role("link", name="Add your own corpus").click()
    expect(page.get_by_role("heading", name="Add a corpus")).to_be_visible()


def test_a_question_stays_open_while_another_run_changes(page, workspace, live):
    settings = validated({"data": "sample", "systems": "sup-smt", "pairs": 99}, Experiment)
    old, other = (launch(workspace, name, settings) for name in ("old", "other"))
    old.cancel()
    page.goto("/runs?corpus=sample")
    page.locator(".st-key-run-old").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("Remove the run 'old'?")
    other.cancel()
    expect(page.locator(".st-key-run-other")).to_contain_text("Cancelled")
    page.get_by_role("button", name="Yes, remove it").click()
    expect(page.get_by_text("Removed the run 'old'.")).to_be_visible()
    assert not old.run.exists()
