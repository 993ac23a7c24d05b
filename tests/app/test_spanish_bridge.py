"""From Spanish and a model-written verb-final language to cased translations, in the browser."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect
from studio_page import Studio

pytestmark = pytest.mark.browser

SUBJECTS = {"Ana": "Ana", "Luis": "Luis", "Marta": "Marta", "El vecino": "Yu'ku", "La niña": "T+ri"}
VERBS = {"compra": "nane'", "busca": "wau+ka", "vende": "tu'a", "lava": "h+ye", "pinta": "'utsi"}
OBJECTS = {"casa": "ki'", "mesa": "mex+", "canoa": "ka'nu", "puerta": "k+te", "silla": "'+pari"}
OWNERS = {"abuelo": "te'wa", "maestro": "m+'k+", "pueblo": "kie+", "médico": "mara'ka"}
PAIRS = [
    (f"{subject} {verb} la {thing} del {owner}.", f"{who} {whose} ts+ {what} {does}.")
    for (subject, who), (verb, does), (thing, what), (owner, whose) in product(
        *(words.items() for words in (SUBJECTS, VERBS, OBJECTS, OWNERS))
    )
]
# All that a reader or a screen reader can get, in the components too. A closed list has no options.
EVERYTHING = """() => {
  const within = (root) => [...root.querySelectorAll("*:not(style, script)")].flatMap((each) => [
    ...[...each.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
    ...["aria-label", "placeholder", "title", "alt"].map((name) => each.getAttribute(name)),
    typeof each.value === "string" ? each.value : "",
    ...(each.shadowRoot ? within(each.shadowRoot) : []),
  ]);
  return within(document).filter(Boolean);
}"""
# A list of languages has each one's code after its name.
OUTSIDE_A_LIST = re.compile(rb"English(?![^\n]{0,60}\([a-z]{2,3}(?:, [a-z]{3})?\))[ -~]{0,60}")


class Walk:
    """Drives the pages, and notes each mention of English on them."""

    def __init__(self, page):
        self.page, self.mentions, self.sent = page, set(), []
        page.on("websocket", lambda s: s.on("framereceived", lambda data: self.sent.append(data)))

    def look(self):
        self.page.locator("[data-test-script-state=notRunning]").wait_for()
        self.page.locator("[data-stale=true]").first.wait_for(state="detached")
        self.mentions |= {text for text in self.page.evaluate(EVERYTHING) if "English" in text}

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.click()

    def fill(self, label, text, role="textbox"):
        self.page.get_by_role(role, name=label).fill(text)
        self.page.keyboard.press("Enter")

    def upload(self, label, name, lines):
        file = {"name": name, "mimeType": "text/plain", "buffer": "\n".join(lines).encode()}
        zone = self.page.get_by_role("region", name=label, exact=True)
        zone.locator("input").set_input_files(file)

    def every_tab(self):
        for tab in self.page.get_by_role("tab").all():
            tab.click()
            expect(tab).to_have_attribute("aria-selected", "true")
            self.look()


def add_corpus(walk, page):
    page.goto("/data?new")
    walk.fill("Language", "Tsikwa", "combobox")
    walk.fill("Bridge", "Spanish", "combobox")
    expect(page.get_by_text("The Spanish one may be a treebank")).to_be_visible()
    walk.look()
    walk.sent.clear()  # until now the form had its default bridge
    walk.upload("Sentence pairs", "pairs.tsv", map("\t".join, PAIRS[::3]))
    walk.upload("Spanish text, a sentence a line", "more.txt", (es for es, _ in PAIRS[1::3]))
    expect(page.get_by_role("textbox", name="Marks that are letters")).to_have_value("'+")
    walk.look()
    walk.click("Save corpus")
    expect(page.get_by_text("Sentence length")).to_be_visible()
    walk.every_tab()


def write_rules(walk, page):
    walk.click("Rules", "link")
    expect(page.locator(".st-key-trait-object")).to_contain_text("verb–object")
    walk.look()
    walk.click("To the editor")
    studio = Studio(page, "my-rules")
    expect(studio.editor).to_have_value(re.compile("^language es\ntrees dependency ud\n"))
    studio.settle()
    unchanged = studio.score()
    studio.show("Ana busca la casa del abuelo.")
    studio.drag("casa", "busca", offset=-15)
    expect(page.get_by_text(re.compile(r"move \[?obj")).first).to_be_visible()
    walk.look()
    studio.click("Add")
    assert studio.score() > unchanged
    for tab in "Suggestions", "This edit", "Each rule", "Remaining", "Tests", "Tables", "Help":
        studio.click(tab)
        walk.look()

    walk.click("New")
    walk.click("Start from", "combobox")
    starters = page.get_by_role("option")
    expect(starters).to_have_text([re.compile(r"empty|\(ud\)")] * 5)
    walk.click("head-final (ud)", "option")
    walk.click("Create")
    expect(studio.editor).to_have_value(re.compile("postpositions"))
    page.keyboard.press("Escape")
    studio.show("Ana busca la casa del abuelo.")
    expect(studio.after).to_have_text("Ana abuelo de casa busca .")
    walk.look()


def check_lexicon(walk, page):
    walk.click("Lexicon", "link")
    walk.fill("Try a sentence", "Luis vende la canoa del médico.")
    expect(page.locator(".pseudo")).to_have_text(re.compile(r"^luis mara'ka .*ka'nu tu'a \.$"))
    walk.every_tab()


def train(walk, page):
    walk.click("Train with this lexicon", "link")
    page.get_by_text("quick", exact=True).click()
    page.get_by_text("More settings").click()
    walk.fill("Any other settings", 'systems = ["sup-smt", "reorder"]\nmodel.epochs = 1')
    page.keyboard.press("Control+Enter")
    walk.look()
    walk.click("Start run")
    expect(page.get_by_text("Finished", exact=True)).to_be_visible(timeout=240_000)
    walk.look()


def test_from_spanish_through_rules_to_cased_translations(page):
    walk = Walk(page)
    for step in add_corpus, write_rules, check_lexicon, train:
        step(walk, page)
    walk.click("Compare systems", "link")
    expect(page.get_by_role("tab", name="Translate")).to_be_visible()
    walk.every_tab()
    walk.click("Translate", "tab")
    walk.fill("A sentence to translate", "T+ri m+'k+ ts+ '+pari wau+ka.")
    expect(page.locator("article.sentence")).to_contain_text("La niña busca la silla del maestro.")
    walk.look()
    walk.click("Start", "link")
    expect(page.get_by_text("Your work is kept")).to_be_visible()
    walk.look()
    assert walk.mentions == set()
    # Help texts are not drawn until they are opened, so read what was sent too.
    assert any(b"Spanish" in frame for frame in walk.sent)
    assert {found for frame in walk.sent for found in OUTSIDE_A_LIST.findall(frame)} == set()
