"""The rule studio, used through a real browser."""

import re
from itertools import pairwise
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect
from studio_page import HEADER, OBJECT_FIRST, POSTPOSITIONS, SENTENCE, TREE, Studio

from app.pages.rules.keywords import KEYWORDS
from experiment.workspace.folder import Workspace
from experiment.workspace.trash import removals
from reorder.language import syntax

pytestmark = pytest.mark.browser


def test_the_editor_knows_and_explains_every_keyword():
    assert set(syntax.KEYWORDS) <= set(KEYWORDS)


def test_typing_a_rule_changes_the_tree_and_tau(studio, page):
    before = studio.score()
    studio.show(SENTENCE)
    studio.editor.focus()
    page.keyboard.press("Control+End")
    page.keyboard.type('rule "Object first"\nat VB*\nmove dobj before self')
    page.keyboard.press("Control+Enter")

    expect(studio.after).to_have_text("The girl the boat sold .")
    expect(studio.editor).to_have_value(HEADER + OBJECT_FIRST.rstrip())
    assert studio.score() > before
    expect(page.locator('[data-figure="Before edit"]')).to_have_text(f"{before:.3f}")
    assert studio.word("boat").bounding_box()["x"] < studio.word("sold").bounding_box()["x"]
    assert studio.word("boat").get_attribute("fill") != studio.word("sold").get_attribute("fill")

    page.locator(".sentence-row").last.click()
    expect(page.locator(".filter")).to_contain_text("Improved by this edit")
    crossings = [page.locator(f"[data-panel={p}] .crossing").count() for p in ("before", "after")]
    assert crossings[1] < crossings[0]


def test_an_error_shows_at_its_line_and_the_last_good_rules_stay(studio, page):
    studio.write(OBJECT_FIRST)
    good = studio.score()
    studio.write(OBJECT_FIRST.replace("move", "mvoe"))

    expect(page.get_by_role("alert")).to_contain_text(re.compile(r"Line 6.*'move'"))
    expect(page.locator(".row").nth(5)).to_have_class("row error")
    expect(page.locator(".fault")).to_have_text("mvoe")
    assert studio.score() == good

    studio.write(OBJECT_FIRST.replace("dobj", "dobjj"))
    expect(page.locator(".message.warning").first).to_contain_text("Did you mean 'dobj'?")


def test_dragging_a_phrase_offers_rules_and_one_click_adds_one(studio, page):
    before = studio.score()
    studio.show(SENTENCE)
    studio.drag("boat", "sold", offset=-20)

    expect(page.locator(".evidence")).to_contain_text("Rules that put “the boat” before “sold”")
    assert page.locator(".card .gain").count() > 1
    studio.click("Add")
    expect(studio.after).to_have_text("The girl the boat sold .")
    assert studio.score() > before

    studio.click("Undo")
    expect(studio.after).to_have_text("The girl sold the boat .")
    expect(studio.editor).to_have_value(HEADER)


def test_clicking_a_node_gives_a_pattern_that_finds_sentences(studio, page):
    studio.show(SENTENCE)
    chip = page.locator("[data-panel=before] .chip", has_text="dobj")
    expect(chip.locator("title")).to_contain_text("object")
    chip.click()
    expect(page.locator(".card .code").first).to_have_text("at dobj")
    page.get_by_role("button", name="found in").first.click()
    expect(page.locator(".filter")).to_contain_text("dobj")
    expect(page.locator("[data-panel=before] .chip", has_text="dobj").first).to_be_visible()


def test_suggestions_can_be_dismissed_and_accepted(studio, page):
    before, first = studio.score(), page.locator(".card .code").first
    dismissed = first.inner_text()
    studio.click("Dismiss")
    expect(first).not_to_have_text(dismissed)
    accepted = first.inner_text().strip()
    promised = float(page.locator(".card .gain").first.inner_text())
    studio.click("Add")

    assert accepted in studio.editor.input_value()
    assert studio.score() == pytest.approx(before + promised, abs=0.002)


def test_a_pinned_test_fails_when_an_edit_breaks_it_even_with_no_corpus(studio, page):
    studio.open("Only typed sentences")
    studio.write(OBJECT_FIRST)
    studio.show(SENTENCE)
    studio.click("Pin as test")
    expect(page.locator('[data-figure="Tests"]')).to_have_text("1/1")

    studio.write(studio.editor.input_value().removeprefix(HEADER + OBJECT_FIRST))
    expect(page.locator('[data-figure="Tests"]')).to_have_text("0/1")
    expect(page.locator(".card.failed")).to_contain_text("but got The girl sold the boat .")
    expect(page.locator(".row.error")).to_contain_text("expect")

    studio.click("Pin another order…")
    page.get_by_label("The order it should have").fill("The girl sold the boat .")
    studio.click("Pin")
    expect(page.locator('[data-figure="Tests"]')).to_have_text("1/1")


def test_rules_step_one_at_a_time_and_trees_fold_and_export(studio, page):
    studio.write(OBJECT_FIRST + POSTPOSITIONS)
    studio.show("We sold the boat in Oslo.")
    expect(studio.after).to_have_text("We the boat sold Oslo in .")
    studio.click("Previous rule")
    expect(studio.after).to_have_text("We the boat sold in Oslo .")

    with page.expect_download() as brackets:
        page.locator("[data-panel=after]").get_by_text("Brackets").click()
    leaves = re.findall(r"([^\s()]+)\)", brackets.value.path().read_text())
    assert " ".join(leaves) == "We the boat sold in Oslo ."
    with page.expect_download() as picture:
        page.locator("[data-panel=after]").get_by_text("SVG").click()
    assert ">boat</text>" in picture.value.path().read_text()

    page.locator("[data-panel=before] .chip", has_text="dobj").dblclick()
    expect(studio.word("the boat")).to_be_visible()
    studio.click("Phrases")
    expect(page.locator("[data-panel=after] .chip", has_text="self").first).to_be_visible()


def test_a_precedence_rule_can_be_edited_as_a_table(studio, page):
    studio.write('rule "Verbs"\n  at VB*\n  order nsubj > self > dobj > punct\n')
    studio.show(SENTENCE)
    studio.click("Tables")
    page.get_by_label("weight of dobj").fill("2.5")
    page.keyboard.press("Tab")

    expect(studio.after).to_have_text("The girl the boat sold .")
    assert "order nsubj > dobj > self > punct" in studio.editor.input_value()


def test_a_version_shows_its_score_and_diff_and_can_be_restored(studio, page):
    studio.write(OBJECT_FIRST, "Control+s")
    first = studio.score()
    studio.write(POSTPOSITIONS, "Control+s")
    studio.click("Versions")
    page.get_by_text(f"tau {first:.3f} on sample").click()
    expect(page.get_by_role("dialog").locator("code")).to_contain_text('+rule "Object first"')
    studio.click("Restore this version")

    expect(studio.editor).to_have_value(HEADER + OBJECT_FIRST)
    expect(studio.tau).to_have_text(f"{first:.3f}")


def test_two_tabs_do_not_overwrite_each_other_silently(studio, page, workbench):
    other = Studio(page.context.new_page(), studio.name).open()
    other.write(POSTPOSITIONS, "Control+s")
    studio.write(OBJECT_FIRST, "Control+s")

    saved = workbench.workspace / "rules" / f"{studio.name}.rules"
    expect(page.get_by_role("alert")).to_contain_text("saved somewhere else")
    assert saved.read_text() == HEADER + POSTPOSITIONS
    studio.click("Save mine")
    assert saved.read_text() == HEADER + OBJECT_FIRST


def test_markup_in_sentences_and_rule_names_stays_text(studio, page):
    markup = "<b>x</b> *x* $x$ :red[x] =1+1 <img/src=x/onerror=alert(1)>"
    studio.write(
        OBJECT_FIRST.replace("Object first", markup) + f'expect "{markup}" -> "{markup} y"\n'
    )
    studio.click("Tests")
    page.locator(".card.failed button").click()
    expect(studio.word("<b>x</b>", "before")).to_be_visible()
    expect(page.locator("[data-panel=before] .text")).to_have_text(markup)
    studio.click("Each rule")
    expect(page.locator(".evidence")).to_contain_text(markup)
    expect(page.locator(".studio :is(img, bdi b, td b, .row b)")).to_have_count(0)


def test_corrections_of_the_parse_and_the_links_are_kept(studio, page, workbench):
    studio.show("We sold the boat in Oslo.")
    studio.write(OBJECT_FIRST)
    studio.click("Correct the parse")
    studio.drag("in", "boat", panel="before")
    expect(studio.after).to_have_text("We the boat in Oslo sold .")
    page.locator("[data-panel=before] .chip", has_text="dobj").click()
    page.get_by_label("Relation").fill("attr")
    studio.click("Correct")
    expect(studio.after).to_have_text("We sold the boat in Oslo .")

    studio.show("", "Find words")
    studio.click("Correct links")
    links = page.locator("[data-panel=before] .link:not(button)")
    drawn, text = links.count(), page.locator("[data-panel=before] .text").inner_text()
    page.locator("[data-panel=before] .word").first.click()
    page.locator("[data-panel=before] .translated").last.click()
    expect(links).to_have_count(drawn + 1)

    studio.open().show(text, "Find words")
    expect(links).to_have_count(drawn + 1)
    studio.click("Forget my corrections")
    expect(links).to_have_count(drawn + 1)
    for button, more in [("Yes, forget them", 0), ("Undo", 1), ("Forget my corrections", 1)]:
        studio.click(button)
        expect(links).to_have_count(drawn + more)
    studio.click("Yes, forget them")
    assert text in removals(Workspace(workbench.workspace))[0].label
    studio.show("We sold the boat in Oslo.")
    expect(page.locator("[data-panel=before] .chip", has_text="attr")).to_be_visible()


def test_an_uploaded_treebank_in_uyghur_reads_right_to_left_and_can_be_changed(
    studio, page, workbench
):
    page.get_by_role("button", name="Trees").click()
    studio.upload("field notes, 2026.conllu", TREE)
    expect(page.get_by_role("alert")).to_contain_text("trees dependency ud")
    page.keyboard.press("Escape")
    studio.editor.fill('trees dependency ud\nrule "Verb first"\n  at VERB\n  head first\n')
    studio.editor.press("Control+Enter")

    expect(studio.after).to_have_text("ئالدىم كىتاب 3")
    places = [studio.word(form).bounding_box()["x"] for form in ("ئالدىم", "كىتاب", "3")]
    assert places == sorted(places, reverse=True)

    page.get_by_role("button", name="Trees").click()
    studio.upload("field notes, 2026.conllu", TREE.replace("\t3\t_\tNUM", "\t7\t_\tNUM"), "Replace")
    expect(studio.after).to_have_text("ئالدىم كىتاب 7")
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("notes")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("sentences=notes.conllu"))
    studio.open("notes.conllu")
    page.get_by_role("button", name="Trees").click()
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Yes, remove it").click()
    expect(page).not_to_have_url(re.compile("notes"))
    assert [each.label for each in removals(Workspace(workbench.workspace))[:2]] == [
        "the file 'notes.conllu'",
        "the file 'field notes, 2026.conllu'",
    ]


def test_rule_files_come_in_and_go_out_with_the_reordered_sentences(
    studio, page, reorderlab, tmp_path
):
    page.get_by_role("button", name="New").click()
    content = (HEADER + OBJECT_FIRST).replace("\n", "\r\n").encode("utf-16")
    upload = {"name": "brought.rules", "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(upload)
    page.get_by_role("button", name="Create").click()
    expect(studio.editor).to_have_value(HEADER + OBJECT_FIRST)
    page.keyboard.press("Escape")
    shown = studio.after.inner_text()

    studio.click("Export")
    with page.expect_download() as rules:
        page.get_by_role("button", name="The rule file").click()
    assert rules.value.suggested_filename == "brought.rules"
    assert rules.value.path().read_text() == HEADER + OBJECT_FIRST
    with page.expect_download() as text:
        page.get_by_role("button", name="These 200 sentences").click()
    assert shown in text.value.path().read_text().splitlines()
    with page.expect_download() as linked:
        page.get_by_role("button", name="with their word links").click()
    ZipFile(linked.value.path()).extractall(tmp_path)
    rules.value.save_as(file := tmp_path / "brought.rules")
    trees, links = tmp_path / "brought.jsonl", tmp_path / "brought.links"
    assert (
        studio.tau.inner_text() in reorderlab("rules", "score", file, trees, "--links", links).out
    )


def test_a_half_typed_draft_survives_another_page_a_refresh_and_a_restart(studio, page, workbench):
    draft = HEADER + 'rule "Half'
    studio.editor.fill(draft)
    page.get_by_role("link", name="Start").click()
    page.get_by_text("Use real data").wait_for()
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(studio.editor).to_have_value(draft)

    studio.editor.fill(f"{draft} typed")
    page.reload()
    expect(studio.editor).to_have_value(f"{draft} typed")
    studio.settle()

    workbench.stop()
    workbench.start()
    fresh = Studio(page.context.new_page(), studio.name).open()
    expect(fresh.editor).to_have_value(f"{draft} typed")


def test_trees_with_no_parser_get_a_message_and_no_new_tau(studio, page):
    before = studio.score()
    studio.editor.fill(f"language ja\ntrees phrase penn\n{OBJECT_FIRST}")
    studio.click("Apply")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("no parser", re.I))
    assert studio.score() == before


def test_at_a_laptop_size_nothing_is_cut_off_covered_or_too_small(studio, page):
    page.set_viewport_size({"width": 1280, "height": 800})
    name = "Objects stand before the verb that governs them"
    studio.write(OBJECT_FIRST.replace("Object first", name) + POSTPOSITIONS)
    studio.show("The girl who met the owner of the farm near the river sold the boat to him.")
    tools = page.locator(".st-key-toolbar button:visible")
    places = [tool.bounding_box() for tool in tools.all()]
    assert max(place["y"] for place in places) < min(p["y"] + p["height"] for p in places)
    assert max(place["x"] + place["width"] for place in places) <= 1280
    after, frame = (page.locator(each).bounding_box() for each in ("[data-panel=after]", ".trees"))
    assert after["y"] + after["height"] <= frame["y"] + frame["height"] <= 800
    string, counts = (page.locator(f".row .{x}").first.bounding_box() for x in ("string", "notes"))
    assert counts["y"] >= string["y"] + string["height"] - 1

    studio.show(", and ".join(["the old girl sold the wonderful boat in Oslo"] * 5))
    studio.click("Fit")
    words = [word.bounding_box() for word in page.locator("[data-panel=before] .form").all()]
    assert len(words) == 53
    assert min(word["height"] for word in words) > 12
    assert all(frame["x"] < w["x"] < frame["x"] + frame["width"] - w["width"] for w in words)

    with page.expect_download() as picture:
        page.locator("[data-panel=before]").get_by_text("SVG").click()
    alone = page.context.new_page()
    alone.set_content(picture.value.path().read_text())
    words = [word.bounding_box() for word in alone.locator(".form").all()]
    assert min(next_["x"] - word["x"] - word["width"] for word, next_ in pairwise(words)) > 5


@pytest.mark.filterwarnings("ignore:.*arg_constraints")
def test_penn_rules_go_through_benepar(unopened, page, workbench, tmp_path, monkeypatch):
    from tiny_benepar import save_published

    save_published(tmp_path / "models" / "benepar_en3")
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    workbench.stop()
    workbench.start()
    studio = unopened.open("Only typed sentences")
    studio.editor.fill('language en\ntrees phrase penn\nrule "Verb last"\n  at VP\n  head last\n')
    studio.click("Apply")
    studio.show("Lena sold the boat.")
    expect(studio.after).to_have_text("Lena the boat sold .")
    expect(page.locator("[data-panel=before] .chip", has_text="VP")).to_be_visible()
    studio.click("Pin as test")
    expect(page.locator('[data-figure="Tests"]')).to_have_text("1/1")
