"""The studio's page: a toolbar, and the component that does the rest."""

import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import streamlit as st

from app.pages import session
from app.pages.rules import choosers, profile, tools
from app.pages.rules.actions import Controller
from app.pages.rules.channel import BrowserLink
from app.pages.rules.slow_parsing import show_awaited
from app.pages.rules.view import studio_view
from app.pages.waiting import is_here
from corpus.errors import InputError
from experiment.check.translation import TranslationCheck
from reorder.language.syntax import RuleSet
from runtime.cache import Cache, fingerprint
from workbench.studio.correcting import corrections_folder
from workbench.studio.document import RuleDocument
from workbench.studio.file_sentences import SentenceSource
from workbench.studio.sentences import CorpusSentences, SentenceSet
from workbench.studio.slow_parsing import AccurateParse, with_fast_parser
from workbench.studio.starters import Start
from workbench.studio.studio import Studio

# The scripts are modules that import each other, so the server hands them out as files.
LOADER = """
const studio = await import(location.origin + '/studio/main.js');
export default studio.default;
"""
STYLE = (Path(__file__).with_name("web") / "studio.css").read_text("utf-8")

component = st.components.v2.component("rule_studio", js=LOADER, css=STYLE)


def render() -> None:
    start = Start.of(session.workspace(), session.corpus_in_view())
    if profile.is_wanted(start):
        _receive()
        profile.render(_load)
        return
    channel: BrowserLink = st.session_state.setdefault("channel", BrowserLink())
    bar = st.container(horizontal=True, wrap=False, vertical_alignment="center", key="toolbar")
    notes = st.container()  # holds any message or progress bar: the component keeps its place
    with notes:
        _receive()  # the last actions belong to the rules and sentences that were open
    with bar:
        name = choosers.choose_rules(channel, start)
        label, source = choosers.choose_sentences()
    with notes:
        if isinstance(source, CorpusSentences) and not is_here(source.data):
            return
        controller = _controller(name, label, source, channel, start)
        if sentence := st.query_params.pop("sentence", None):
            with session.explaining():
                controller.on_visit(sentence)
    with bar:
        tools.show(controller, source)
    _component(time.monotonic())


@st.fragment
def _component(page_run: float) -> None:
    controller: Controller = st.session_state["controller"]
    with st.container():
        _receive()
        if (awaited := st.session_state.get("awaited parse")) and awaited.is_done():
            controller.studio.apply(controller.studio.tried)
        elif awaited:
            show_awaited(awaited)
    if controller.tool:
        st.rerun()
    view = {**studio_view(controller), "page_run": page_run}
    component(key="studio", data=view, on_actions_change=lambda: None)


def _receive() -> None:
    if controller := st.session_state.get("controller"):
        controller.receive(st.session_state.get("studio", {}).get("actions"))


def _controller(
    name: str, label: str, source: SentenceSource, channel: BrowserLink, start: Start
) -> Controller:
    """This tab's studio, made anew when it turns to other rules or sentences."""
    key, state, workspace = fingerprint(source), st.session_state, session.workspace()
    if state.get("studio of") != (name, label, key):
        document, load = (
            RuleDocument(workspace, name, blank=start.blank),
            partial(_load, key, source),
        )
        studio = Studio(document, load, corrections_folder(workspace), start.schemes)
        earlier = state.get("controller")
        state["controller"] = Controller(studio, label, channel, _check_of(source))
        if earlier:
            state["controller"].take_check_from(earlier)
        state["studio of"] = name, label, key
    controller: Controller = state["controller"]
    return controller


def _check_of(source: SentenceSource) -> TranslationCheck | None:
    if not isinstance(source, CorpusSentences):
        return None
    return TranslationCheck(source.data, source.parser, corrections_folder(session.workspace()))


def _load(key: str, source: SentenceSource, rules: RuleSet) -> SentenceSet:
    """The fast parser's trees stand in for the accurate one's until a job has made those."""
    st.session_state["awaited parse"] = None
    if quick := with_fast_parser(source, rules):
        with suppress(InputError):  # it is raised again below, about the user's own parser
            sentences = _loaded(fingerprint(quick), quick, rules)
            if (awaited := AccurateParse(sentences)).is_needed() and not awaited.is_done():
                st.session_state["awaited parse"] = awaited
                return sentences
    return _loaded(key, source, rules)


def _loaded(key: str, source: SentenceSource, rules: RuleSet) -> SentenceSet:
    slot = _slot(key, rules.language, rules.kind, rules.scheme, rules.parser, rules.reads_entities)
    if not slot:
        with session.progress_bar() as progress, st.spinner("Getting the sentences ready, once"):
            slot.append(source.load(Cache(progress=progress), rules))
    return slot[0]


@st.cache_resource(max_entries=6, show_spinner=False)
def _slot(*key: object) -> list[SentenceSet]:
    """A place for one set, which all tabs share. Streamlit would replay a cached progress bar."""
    return []
