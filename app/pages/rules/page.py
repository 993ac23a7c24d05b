"""The studio's page: a toolbar, and the component that does the rest."""

import time
from functools import partial
from pathlib import Path

import streamlit as st

from app.pages import session
from app.pages.rules import choosers, tools
from app.pages.rules.actions import Studio
from app.pages.rules.channel import BrowserLink
from app.pages.rules.correcting import corrections_folder
from app.pages.rules.view import studio_view
from app.pages.waiting import is_here
from reorder.language.syntax import RuleSet
from runtime.cache import Cache, fingerprint
from workbench.studio.draft import RuleDraft
from workbench.studio.editor import Editor
from workbench.studio.sentences import CorpusSentences, SentenceSet, SentenceSource

# The scripts are modules that import each other, so the server hands them out as files.
LOADER = """
const studio = await import(location.origin + '/studio/main.js');
export default studio.default;
"""
STYLE = (Path(__file__).with_name("web") / "studio.css").read_text("utf-8")

component = st.components.v2.component("rule_studio", js=LOADER, css=STYLE)


def render() -> None:
    channel: BrowserLink = st.session_state.setdefault("channel", BrowserLink())
    bar = st.container(horizontal=True, wrap=False, vertical_alignment="center", key="toolbar")
    notes = st.container()  # holds any message or progress bar: the component keeps its place
    with notes:
        _receive()  # the last actions belong to the rules and sentences that were open
    with bar:
        name = choosers.choose_rules(channel)
        label, sentences = choosers.choose_sentences()
    with notes:
        if isinstance(sentences, CorpusSentences) and not is_here(sentences.data):
            return
        studio = _studio(name, label, sentences, channel)
        if sentence := st.query_params.pop("sentence", None):
            with session.explaining():
                studio.visit(sentence)
    with bar:
        tools.show(studio, sentences)
    _desk(time.monotonic())


# After a restart, Streamlit draws a page again only if something on it has a timer.
@st.fragment(run_every="1d")
def _desk(page_run: float) -> None:
    studio: Studio = st.session_state["studio"]
    with st.container():
        _receive()
    if studio.tool:
        st.rerun()
    view = {**studio_view(studio), "page_run": page_run}
    component(key="desk", data=view, on_actions_change=lambda: None)


def _receive() -> None:
    if studio := st.session_state.get("studio"):
        studio.receive(st.session_state.get("desk", {}).get("actions"))


def _studio(name: str, label: str, sentences: SentenceSource, channel: BrowserLink) -> Studio:
    """This tab's studio, made anew when it turns to other rules or sentences."""
    key, state, workspace = fingerprint(sentences), st.session_state, session.workspace()
    if state.get("studio of") != (name, label, key):
        bench_for = partial(_bench, key, sentences)
        desk = Editor(RuleDraft(workspace, name), bench_for, corrections_folder(workspace))
        state["studio"], state["studio of"] = Studio(desk, label, channel), (name, label, key)
    studio: Studio = state["studio"]
    return studio


def _bench(key: str, sentences: SentenceSource, rules: RuleSet) -> SentenceSet:
    shelf = _shelf(key, rules.language, rules.kind, rules.scheme)
    if not shelf:
        with session.progress_bar() as progress, st.spinner("Getting the sentences ready, once"):
            shelf.append(sentences.bench(Cache(progress=progress), rules))
    return shelf[0]


@st.cache_resource(max_entries=6, show_spinner=False)
def _shelf(*key: str) -> list[SentenceSet]:
    """A place for one bench, shared by all tabs. Streamlit would replay a cached progress bar."""
    return []
