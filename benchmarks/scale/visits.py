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
    page.goto(f"/rules?corpus={corpus}&view=editor")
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


def search(page, folder):
    """The studio searches its sample of the corpus, where the command searches all the lines."""
    _studio(page, "english")
    page.get_by_label("What to do").select_option("pattern")
    page.get_by_label("Sentence or search").fill("VB* with dative with dobj")
    page.keyboard.press("Enter")
    page.locator(".filter", has_text="dative").wait_for()


def score(page, folder):
    _studio(page, "linked")


def learn(page, folder):
    _studio(page, "linked")
    page.locator(".card .gain").first.wait_for()


def lexicon(page, folder):
    _open(page, "/lexicon?corpus=pairs&pairs=all", "are covered")


def coverage(page, folder):
    _open(page, "/lexicon?corpus=english", "are covered")


def _embeddings(page, english, japanese):
    """Also builds the rest of the lexicon, which the mapping learns from."""
    _open(page, "/lexicon?corpus=english", "are covered")
    _click(page, "Embeddings", "tab")
    for count, (language, file) in enumerate({"English": english, "Japanese": japanese}.items()):
        page.get_by_role("textbox", name=language).fill(str(file))
        page.keyboard.press("Enter")
        page.get_by_text("Read as ").nth(count).wait_for()
    _click(page, "Build the embedding layer")
    _shown(page, f"In use: {english.name}")
    _shown(page, "are covered")


def vectors(page, folder):
    _embeddings(page, folder / "raw.en", folder / "ja.vec")


def mapping(page, folder):
    _embeddings(page, folder / "en.vec", folder / "ja.vec")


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
    page.goto("/runs")
    page.locator("button:enabled", has_text="Start run").wait_for()
    page.get_by_text("Scores on the dev set").first.wait_for()


def compare(page, folder):
    _open(page, "/compare?upload=ted", "Word accuracy by frequency")
    _click(page, "Side by side", "tab")
    page.locator("article.sentence").first.wait_for()


def report(page, folder):
    page.goto("/compare?upload=ted&tab=Export")
    _download(page, "HTML report")


def changes(page, folder):
    _open(page, "/compare?run=run-0&tab=What+changed%3F", "Learning curves")
