"""The studio's check of whether rules help translation, in a real browser."""

import pytest
from playwright.sync_api import expect
from studio_page import OBJECT_FIRST, POSTPOSITIONS

from corpus.sample.pairs import extended_pairs

pytestmark = pytest.mark.browser

CHECK = "Does it help translation?"


@pytest.fixture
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
    expect(line).to_contain_text("chrF++, ")

    studio.type(POSTPOSITIONS.replace("\n  ", "\n"))
    expect(line).to_contain_text("Edited since")
    expect(page.locator(".evidence .message")).to_contain_text("edited since")
    studio.click("Apply")
    expect(line).to_contain_text("Edited since")

    studio.open(corpus=small_corpus).click(CHECK)  # in a new session
    expect(verdicts).to_contain_text(["the version checked before", "no rules"])
    answer = verdicts.all_inner_texts()
    studio.click(CHECK)
    expect(verdicts).to_have_text(answer, use_inner_text=True)

    sentence = page.locator(".evidence .card .link").first
    sentence.click()
    expect(page.locator("[data-panel=before] .text")).to_have_text(sentence.inner_text())
