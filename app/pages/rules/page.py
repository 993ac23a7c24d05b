"""The studio's page: a toolbar, and the component that does the rest."""

import time
from functools import partial
from pathlib import Path

import streamlit as st

from app.pages import session
from app.pages.rules import choosers, tools
from app.pages.rules.actions import Studio
from app.pages.rules.view import studio_view
from app.pages.waiting import is_here
from experiment.cache import Cache, fingerprint
from experiment.studio.bench import Bench, CorpusSentences, Sentences
from experiment.studio.desk import Desk
from experiment.studio.rulebook import Sheet
from reorder.language.syntax import RuleSet

# The scripts are modules that import each other, so the server hands them out as files.
LOADER = """
const studio = await import(location.origin + '/studio/main.js');
export default studio.default;
"""
STYLE = (Path(__file__).with_name("web") / "studio.css").read_text("utf-8")

component = st.components.v2.component("rule_studio", js=LOADER, css=STYLE)


def render() -> None:
    bar = st.container(horizontal=True, vertical_alignment="center", key="toolbar")
    with bar:
        sheet = choosers.choose_rules()
        label, sentences = choosers.choose_sentences()
    if isinstance(sentences, CorpusSentences) and not is_here(sentences.data):
        return
    with st.container():  # holds any progress bar, so that the component keeps its place
        studio = _studio(sheet, label, sentences)
        if sentence := st.query_params.pop("sentence", None):
            with session.explaining():
                studio.visit(sentence)
    with bar:
        tools.show(studio, sentences)
    _desk(time.monotonic())


@st.fragment
def _desk(page_run: float) -> None:
    if tools.CLICKED in st.session_state:
        st.rerun()  # a click that leaves the editor arrives with its draft, and reruns only this
    studio: Studio = st.session_state["studio"]
    with st.container():
        if actions := st.session_state.get("desk", {}).get("actions"):
            studio.perform(**actions)
    view = {**studio_view(studio), "page_run": page_run}
    component(key="desk", data=view, on_actions_change=lambda: None)


def _studio(sheet: Sheet, label: str, sentences: Sentences) -> Studio:
    """This tab's studio, made anew when it turns to other rules or sentences."""
    key, state = fingerprint(sentences), st.session_state
    old: Studio | None = state.get("studio")
    if old and (actions := state.get("desk", {}).get("actions")):
        old.perform(**actions)  # they belong to the rules that were open, and may hold a draft
    if old and old.desk.sheet is sheet and state["studio sentences"] == key:
        return old
    corrections = session.workspace().root / "corrections"
    studio = Studio(Desk(sheet, partial(_bench, key, sentences), corrections), label)
    if old:
        studio.client, studio.confirmed, studio.revision = old.client, old.confirmed, old.revision
    state["studio"], state["studio sentences"] = studio, key
    return studio


def _bench(key: str, sentences: Sentences, rules: RuleSet) -> Bench:
    shelf = _shelf(key, rules.language, rules.kind, rules.scheme)
    if not shelf:
        with session.progress_bar() as progress, st.spinner("Getting the sentences ready, once"):
            shelf.append(sentences.bench(Cache(progress=progress), rules))
    return shelf[0]


@st.cache_resource(max_entries=6, show_spinner=False)
def _shelf(*key: str) -> list[Bench]:
    """A place for one bench, shared by all tabs. Streamlit would replay a cached progress bar."""
    return []
