"""How long the rule studio takes from applying an edit to the redrawn tree and new score.

It is set against the round trip of a bare Streamlit rerun, in the same browser and server set-up,
and the time that the engine alone needs for the same edits. Needs `kyoto/` in REORDERLAB_DATA.
"""

import json
import multiprocessing
import shutil
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import streamlit as st
from playwright.sync_api import Page, sync_playwright

from app.pages import navigation
from app.server.access import link_to
from app.server.launch import serve
from experiment.workspace.corpora import load_corpus
from experiment.workspace.folder import Workspace
from reorder.language.loader import load_rules, parse_rules
from reorder.scoring.scorer import rescore
from runtime.cache import Cache
from workbench.studio.rule_sets import create
from workbench.studio.sentences import CorpusSentences

EDITS = 15

# Resolves once the page has changed as `done` says and the frame with that change is painted.
TIMED = """([trigger, done]) => new Promise((resolve) => {
  const start = performance.now();
  const check = () => eval(done)
    ? requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)))
    : setTimeout(check, 1);
  eval(trigger);
  check();
})"""


def bare() -> None:
    st.button("Rerun")
    st.session_state["count"] = st.session_state.get("count", -1) + 1
    st.text(f"Reruns: {st.session_state['count']}.")


def edited_texts(rules: str) -> list[str]:
    """The set with one rule after another switched off, spread over the whole file."""
    lines, parsed = rules.split("\n"), parse_rules(rules).rules
    texts = []
    for rule in parsed[:: max(1, len(parsed) // EDITS)][:EDITS]:
        kept = [line for n, line in enumerate(lines, 1) if not rule.line <= n <= rule.last_line]
        texts += ["\n".join(kept), rules]
    return texts


@contextmanager
def served(page: Page, workspace: Path, render: Callable[[], None]) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    spawn = multiprocessing.get_context("spawn")
    server = spawn.Process(target=serve, args=(workspace, port, render), daemon=True)
    server.start()
    while server.is_alive():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            break
        time.sleep(0.1)
    try:
        page.request.get(link_to(workspace, port))  # signs in
        yield f"http://127.0.0.1:{port}"
    finally:
        server.kill()


def time_bare(page: Page, url: str) -> float:
    page.goto(url)
    page.get_by_text("Reruns: 0.").wait_for()
    times = []
    for count in range(1, 2 * EDITS + 1):
        page.wait_for_timeout(200)
        click = "document.querySelector('.stButton button').click()"
        times.append(
            page.evaluate(TIMED, [click, f"document.body.textContent.includes(': {count}.')"])
        )
    return median(times)


def time_studio(page: Page, url: str, texts: list[str]) -> list[float]:
    page.goto(f"{url}/rules?corpus=kyoto&rules=edited")
    page.get_by_role("button", name="This edit").click()
    page.get_by_role("button", name="Add").wait_for(state="detached")
    page.wait_for_timeout(8000)  # the first suggestions are still being worked out
    page.locator(".studio").evaluate("(studio) => { window.studio = studio }")
    apply = "studio.querySelector('.editor button').click()"
    times = []
    for text in texts:
        page.get_by_role("textbox", name="Rules").evaluate(
            "(input, text) => { input.value = text; input.dispatchEvent(new Event('input')) }", text
        )
        page.wait_for_timeout(700)
        times.append(page.evaluate(TIMED, [apply, "studio.ariaBusy === 'false'"]))
    return times


def time_engine(rules: str, texts: list[str]) -> list[float]:
    rule_set = parse_rules(rules)
    score = CorpusSentences(load_corpus("kyoto")).load(Cache(), rule_set).scorer.score(rule_set)
    times = []
    for text in texts:
        start = time.perf_counter()
        score = rescore(score, parse_rules(text))
        _ = score.tau, score.fuzzy, score.effects
        times.append(1000 * (time.perf_counter() - start))
    return times


def stages_made() -> set[tuple[Path, int]]:
    return {(path, path.stat().st_mtime_ns) for path in Cache().root.glob("*/*/stage.json")}


def main() -> None:
    rules = load_rules("en-ja").text
    texts = edited_texts(rules)
    engine = time_engine(rules, texts)  # this also parses and aligns, once
    before = stages_made()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        create(Workspace.open(Path(folder)), "edited", rules)
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page = browser.new_page(viewport={"width": 1500, "height": 950})
        page.set_default_timeout(120_000)
        with served(page, Path(folder), bare) as url:
            round_trip = time_bare(page, url)
        with served(page, Path(folder), navigation.render) as url:
            studio = time_studio(page, url, texts)
    overhead = median(whole - own for whole, own in zip(studio, engine, strict=True))
    figures = {
        "bare_rerun_ms": round(round_trip),
        "engine_ms": round(median(engine)),
        "studio_ms": round(median(studio)),
        "studio_beyond_engine_in_bare_reruns": round(overhead / round_trip, 2),
        "stages_made_again": len(stages_made() - before),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
