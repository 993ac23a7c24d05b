"""Each feature on its page, from a fresh server to the result on the screen."""

import re


def _open(page, address, text):
    page.goto(address)
    _shown(page, text)


def _shown(page, text):
    failure = page.get_by_test_id("stException").or_(page.locator(".alert.error"))
    page.get_by_text(text).or_(failure).first.wait_for()
    page.locator("[data-test-script-state=notRunning]").wait_for()
    if failure.count():
        raise RuntimeError(failure.first.inner_text())


def _click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def _download(page, name):
    with page.expect_download() as download:
        _click(page, name)
    download.value.path()


def _studio(page, corpus):
    page.goto(f"/rules?corpus={corpus}")
    page.locator(".studio[aria-busy=false]").wait_for()


def start(page, folder):
    _open(page, "/", "Compare")


def check(page, folder):
    _open(page, "/data?corpus=table", "Sentence length")


def split(page, folder):
    check(page, folder)
    _download(page, "Export splits")


def mix(page, folder):
    _open(page, "/data?corpus=mixed", "Sentence length")
    _click(page, "Sources", "tab")
    _shown(page, "% of the tokens")


def select(page, folder):
    _open(page, "/data?corpus=pool", "Sentence length")
    _click(page, "English text", "tab")
    _shown(page, "Just left out")


def reorder(page, folder):
    _studio(page, "english")
    _click(page, "Export")
    _click(page, "Reorder the whole corpus")
    _download(page, "The whole corpus, reordered")


def score(page, folder):
    _studio(page, "linked")


def lexicon(page, folder):
    _open(page, "/lexicon?corpus=pairs&pairs=all", "are covered")


def coverage(page, folder):
    _open(page, "/lexicon?corpus=english", "are covered")


def translate(page, folder):
    page.goto("/compare?run=run-0&tab=Translate")
    sentence = (folder / "test.ja").read_text("utf-8").partition("\n")[0]
    page.get_by_role("textbox", name="A sentence to translate").fill(sentence)
    page.keyboard.press("Enter")
    page.locator(".heatmaplayer image").first.wait_for()


def run(page, folder):
    page.goto("/runs?clone=run-2")
    page.get_by_role("textbox", name="Name").fill("timed")
    page.keyboard.press("Enter")
    _click(page, "Start run")
    _shown(page, re.compile("^Running$"))
    page.get_by_text("Running", exact=True).wait_for(state="detached")
    page.locator(".st-key-run-timed").get_by_text("Finished", exact=True).wait_for(timeout=60_000)


def runs(page, folder):
    _open(page, "/runs", "run-")


def compare(page, folder):
    _open(page, "/compare?upload=ted", "Word accuracy by frequency")
    _click(page, "Side by side", "tab")
    page.locator("article.sentence").first.wait_for()


def report(page, folder):
    page.goto("/compare?upload=ted&tab=Export")
    _download(page, "HTML report")


def changes(page, folder):
    _open(page, "/compare?run=run-0&tab=What+changed%3F", "Learning curves")
