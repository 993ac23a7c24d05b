"""The studio keeps what a user made: on a slow server, through a restart, and in two tabs."""

import re

import pytest
from playwright.sync_api import expect
from studio_page import HEADER, OBJECT_FIRST, POSTPOSITIONS, SENTENCE, Studio

from experiment.workspace.corrections import read_corrections
from experiment.workspace.folder import Workspace
from workbench.studio.document import RuleDocument

pytestmark = pytest.mark.browser


@pytest.fixture(params=[0, 0.5], ids=["quick", "slow"])
def any_studio(request, unopened, page, slow):
    slow(page, request.param)
    return unopened.open()


def stored(workbench, name):
    return RuleDocument(Workspace(workbench.workspace), name)


def wait_until(page, condition):
    for _ in range(300):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("it did not happen")


def test_typing_goes_on_through_a_restart(any_studio, page, workbench):
    studio, typed = any_studio, "# "
    studio.click("Add")
    begun = studio.editor.input_value()
    studio.type(typed)

    def type_until(condition):
        nonlocal typed
        while not condition():
            assert len(typed) < 3000
            page.keyboard.type(word := "word ", delay=20)
            typed += word

    def served_by():
        return page.locator(".studio").evaluate("(it) => it.parentNode.studio.view.channel.session")

    type_until(lambda: len(typed) > 20)
    stopped = served_by()
    workbench.stop()
    type_until(lambda: studio.status.inner_text() == "Not kept yet" and len(typed) > 300)
    workbench.start()
    type_until(lambda: served_by() != stopped)
    studio.settle()
    assert studio.editor.input_value() == stored(workbench, studio.name).text == begun + typed
    expect(studio.status).to_contain_text("Draft")


def test_add_pin_and_a_table_leave_what_is_typed_meanwhile(any_studio, page):
    studio = any_studio
    studio.write('rule "Verbs"\n  at VB*\n  order nsubj  # who\n    > self > dobj  # what\n')
    studio.show(SENTENCE)
    studio.click("Suggestions")
    rule = page.locator(".card .code").first.inner_text().strip()
    page.get_by_role("button", name="Add", exact=True).first.dblclick()
    studio.type("# one", delay=30)
    studio.settle()
    page.get_by_role("button", name="Pin as test").click()
    studio.type("# two", delay=30)
    studio.settle()
    studio.click("Tables")
    for label, weight in [("dobj", "1.5"), ("nsubj", "-9")]:
        page.get_by_label(f"weight of {label}").first.fill(weight)
        page.keyboard.press("Enter")
    studio.type("# three", delay=30)
    studio.settle()

    text = studio.editor.input_value()
    assert (text.count(rule), text.count("\nrule"), text.count("\nexpect")) == (1, 2, 1)
    assert "order dobj\n    > self  # what\n    > nsubj  # who\n" in text
    assert "".join(re.findall(r"# (?:one|two|three)", text)) == "# one# two# three"


def test_the_last_keys_before_leaving_reach_the_draft_file(any_studio, page, workbench):
    studio = any_studio
    studio.type("# link")
    page.get_by_role("link", name="Start").click()
    wait_until(page, lambda: stored(workbench, studio.name).text == f"{HEADER}# link")
    studio.open().type(" and address")
    page.goto("about:blank")
    wait_until(page, lambda: stored(workbench, studio.name).text == f"{HEADER}# link and address")


def test_text_typed_with_no_server_comes_back_in_a_new_tab(studio, page):
    page.route("**/studio/draft", lambda route: route.abort())
    studio.type("# offline")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    other = Studio(page.context.new_page(), studio.name).open()
    expect(other.editor).to_have_value(f"{HEADER}# offline")


def test_each_tab_says_whose_text_it_shows(studio, page, workbench):
    studio.write(POSTPOSITIONS)
    other = Studio(page.context.new_page(), studio.name).open()
    other.write(OBJECT_FIRST)
    expect(other.status).to_have_text("Draft")
    expect(studio.status).to_have_text("This tab's own text")
    studio.click("Keep mine")
    expect(other.status).to_have_text("This tab's own text")
    other.click("Take theirs")
    expect(other.editor).to_have_value(HEADER + POSTPOSITIONS)
    expect(studio.status).to_have_text("Draft")
    assert HEADER + OBJECT_FIRST in [
        each.text for each in stored(workbench, studio.name).versions()
    ]


def test_corrections_from_two_tabs_are_merged_and_undone_one_by_one(studio, page, workbench):
    other = Studio(page.context.new_page(), studio.name).open()
    studio.write(OBJECT_FIRST)
    drawn = studio.links.count()
    for tab, word in [(studio, 0), (other, 1)]:
        tab.click("Correct links")
        tab.link(word, -1)
        tab.settle()
    expect(other.links).to_have_count(drawn + 2)
    studio.click("Undo")
    expect(studio.links).to_have_count(drawn + 1)
    expect(studio.editor).to_have_value(HEADER + OBJECT_FIRST)
    studio.click("Undo")
    expect(studio.editor).to_have_value(HEADER)

    for tab in (studio, other):
        tab.show("We sold the boat in Oslo.")
        tab.click("Correct the parse")
    for label, cause in [("dobjj", "Did you mean 'dobj'"), ("", "A label is one word")]:
        studio.relabel("dobj", label)
        expect(page.locator(".notice")).to_contain_text(cause)
    studio.drag("in", "boat", panel="before")
    other.relabel("dobj", "attr")
    [tree] = read_corrections(workbench.workspace / "corrections", "spacy").trees.values()
    assert tree.dependencies()[3:5] == [(1, "attr"), (3, "prep")]


def test_rules_with_an_error_are_neither_trained_with_nor_pinned(studio, page, workbench):
    studio.write(OBJECT_FIRST, "Control+s")
    studio.type("mvoe")
    for button, message in [("Train with these rules", "was saved"), ("Pin as test", "was pinned")]:
        studio.click(button)
        expect(page.locator(".notice")).to_contain_text(f"Mend it first. Nothing {message}")
    expect(studio.editor).to_have_value(f"{HEADER}{OBJECT_FIRST}mvoe")
    assert stored(workbench, studio.name).saved_text() == HEADER + OBJECT_FIRST

    studio.editor.fill(HEADER + POSTPOSITIONS)
    page.get_by_role("button", name="Train with these rules").click()
    expect(page).to_have_url(re.compile("/runs"))
    assert stored(workbench, studio.name).saved_text() == HEADER + POSTPOSITIONS


def test_a_rule_set_is_renamed_replaced_and_removed_beside_another_tab(studio, page, workbench):
    studio.write(OBJECT_FIRST)
    other = Studio(page.context.new_page(), studio.name).open()
    page.get_by_role("button", name="Change").click()
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("O'Brien's")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("Brien"))
    expect(other.page.get_by_role("alert")).to_contain_text("renamed or removed")
    expect(other.editor).to_have_value(HEADER + OBJECT_FIRST)

    studio.name = "O'Brien's"
    expect(studio.open().editor).to_have_value(HEADER + OBJECT_FIRST)
    page.get_by_role("button", name="Change").click()
    studio.upload("theirs.rules", HEADER + POSTPOSITIONS, "Replace")
    expect(studio.editor).to_have_value(HEADER + POSTPOSITIONS)
    expect(studio.status).to_have_text("Saved")
    texts = [HEADER + POSTPOSITIONS, HEADER + OBJECT_FIRST, HEADER]
    assert [each.text for each in stored(workbench, studio.name).versions()] == texts

    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Yes, remove it").click()
    expect(page).not_to_have_url(re.compile("Brien"))
    assert stored(workbench, studio.name).saved_text() is None
    page.locator(".st-key-undo").get_by_role("button", name="Undo").click()
    wait_until(page, lambda: [v.text for v in stored(workbench, studio.name).versions()] == texts)


def test_what_is_asked_while_the_server_is_down_is_done_when_it_is_back(unopened, page, workbench):
    studio = unopened.open("Only typed sentences")
    workbench.stop()
    studio.type(OBJECT_FIRST.replace("\n  ", "\n"))
    page.keyboard.press("Control+s")
    workbench.start()
    expect(studio.status).to_have_text("Saved")
    assert stored(workbench, studio.name).saved_text().strip() == (HEADER + OBJECT_FIRST).strip()
