import re

from playwright.sync_api import expect
from studio_page import Studio


def line(page, trait):
    return page.locator(f".st-key-trait-{trait}")


def answer(page, trait, wording):
    return line(page, trait).get_by_role("radio", name=wording)


def test_the_profile_comes_first_keeps_its_answers_and_spares_edited_rules(page, workbench):
    studio, rules = Studio(page, "my-rules"), workbench.workspace / "rules"
    page.goto("/rules")
    expect(line(page, "object")).to_contain_text(re.compile(r"object–verb \d+%.*verb–object"))
    expect(answer(page, "adposition", "postpositions")).to_be_checked()
    line(page, "object").get_by_role("button", name="Examples").click()
    expect(page.locator(".example mark").first).to_be_visible()
    page.keyboard.press("Escape")
    answer(page, "adjective", "noun–adjective").click()
    expect(page.get_by_role("button", name="Take the corpus's answers")).to_be_visible()

    page.reload()
    expect(answer(page, "adjective", "noun–adjective")).to_be_checked()
    studio.click("Write the rules")
    expect(studio.editor).to_have_value(re.compile("Adjectives follow the noun"))
    overruled = studio.score()

    def revisit(notice):
        page.get_by_role("button", name="Profile").click()
        expect(page.get_by_text(notice)).to_be_visible()

    revisit("which you have not edited")
    page.get_by_role("button", name="Take the corpus's answers").click()
    expect(answer(page, "adjective", "as the bridge")).to_be_checked()
    studio.click("Write the rules")
    expect(studio.editor).not_to_have_value(re.compile("Adjectives follow the noun"))
    assert studio.score() > overruled

    studio.type("# mine")
    studio.click("Save")
    revisit("so they go into a new set")
    studio.click("Write the rules")
    expect(page).to_have_url(re.compile("rules=my-rules-2"))
    assert (rules / "my-rules.rules").read_text() == (
        rules / "my-rules-2.rules"
    ).read_text() + "# mine\n"


def test_a_grammar_is_enough(page):
    page.goto("/rules?view=profile&from=A grammar&language=mam&bridge=en")
    answer(page, "subject", "verb–subject").click()
    expect(page.get_by_text("give 1 rule.")).to_be_visible()
    studio = Studio(page, "")
    studio.click("Write the rules")
    studio.show("The girl sold the boat.")
    expect(studio.after).to_have_text("sold The girl the boat .")
