"""The translation check, and long files and sentences, on a small corpus in a real browser."""

import pytest
from playwright.sync_api import expect
from studio_page import OBJECT_FIRST, POSTPOSITIONS

from corpus.sample.pairs import extended_pairs

pytestmark = pytest.mark.browser

CHECK = "Does it help translation?"


@pytest.fixture(scope="module")
def small_corpus(workbench):
    (folder := workbench.workspace / "corpora" / "small").mkdir(parents=True)
    pairs, lines = extended_pairs(260), ['source_language = "ja"', "tokenized = true"]
    for name, part in {"dev": pairs[:40], "test": pairs[40:50], "train": pairs[50:]}.items():
        rows = (f"{' '.join(each.japanese)}\t{' '.join(each.english)}\n" for each in part)
        (folder / f"{name}.tsv").write_text("".join(rows), "utf-8")
        lines.append(f'{name} = {{ table = "{name}.tsv" }}')
    (folder / "corpus.toml").write_text("\n".join(lines))
    return "small"


def test_a_check_compares_with_no_rules_and_the_last_version(unopened, small_corpus, page):
    studio = unopened.open(corpus=small_corpus)
    verdicts, line = page.locator(".verdict"), page.locator(".check")
    studio.click(CHECK)
    expect(page.get_by_role("alert")).to_contain_text("no rules to check")

    studio.write(OBJECT_FIRST)
    studio.click(CHECK)
    expect(verdicts).to_contain_text(["no rules"])
    expect(line).to_contain_text("chrF++ against no rules")

    studio.type(POSTPOSITIONS.replace("\n  ", "\n"))
    expect(line).to_contain_text("Edited since")
    expect(page.locator(".evidence .message")).to_contain_text("edited since")
    studio.click("Apply")
    expect(line).to_contain_text("Edited since")

    studio.open(corpus=small_corpus).click(CHECK)  # in a new session
    expect(verdicts).to_contain_text(["the last version", "no rules"])
    answer = verdicts.all_inner_texts()
    studio.click(CHECK)
    expect(verdicts).to_have_text(answer, use_inner_text=True)

    page.get_by_role("combobox", name="Sentences").click()
    page.get_by_role("option", name="2,000 training pairs").click()
    expect(page.locator(".pager")).not_to_contain_text("of 40")
    line.get_by_role("button", name="against the last version").click()
    expect(verdicts).to_have_text(answer, use_inner_text=True)

    sentence = page.locator(".evidence .card .link").first
    sentence.click()
    expect(page.locator("[data-panel=before] .text")).to_have_text(sentence.inner_text())


def test_a_long_file_opens_at_its_first_rule_and_long_trees_scroll_together(
    unopened, small_corpus, page
):
    studio = unopened.open(corpus=small_corpus)
    studio.write("# A comment.\n" * 40 + OBJECT_FIRST, key="Control+s")
    studio.open(corpus=small_corpus)
    expect(page.locator(".row", has_text="Object first")).to_be_in_viewport()

    studio.show(" and ".join(["the girl sold the boat"] * 8))
    before, after = page.locator(".canvas").all()
    before.hover()
    page.mouse.wheel(300, 0)
    expect(after).to_have_js_property("scrollLeft", 300)
