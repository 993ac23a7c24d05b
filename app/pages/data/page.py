"""A corpus at a glance, or the form for a new one."""

from itertools import islice

import streamlit as st

from app.pages import session
from app.pages.data.changing import ask_for_missing, change_language, show_change_menu
from app.pages.data.health import show_health
from app.pages.data.importing import new_corpus
from app.pages.data.language import ask_settings, proposed_changes
from app.pages.data.monolingual import show_files, show_language_text, show_monolingual
from app.pages.data.sources import show_sources
from app.pages.data.to_translate import show_to_translate
from app.pages.display import STYLE, show_lines
from app.pages.navigation import page
from app.pages.text import alert, literal
from app.pages.waiting import choose_pairs, examined, open_tab
from experiment.text.data import Data, prepared
from experiment.workspace.corpora import corpus_files, load_corpus
from runtime.cache import Cache
from workbench.corpora.saving import is_own
from workbench.corpus_overview import CorpusOverview

ROWS = 25


def render() -> None:
    st.html(STYLE)
    if "new" in st.query_params:
        with st.container(width=1000), session.explaining():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.header("Add a corpus", anchor=False)
                st.button("Cancel", on_click=st.query_params.clear)
            new_corpus()
        return
    with session.explaining():
        _corpus()


def _corpus() -> None:
    workspace = session.workspace()
    with (bar := st.container(horizontal=True, vertical_alignment="bottom")):
        form = st.query_params.from_dict
        st.button(
            "Add a corpus", type="primary", icon=":material/add:", on_click=form, args=[{"new": ""}]
        )
        name = session.choose("Corpus", list(corpus_files(workspace)), "corpus", width=260)
    data = None
    with session.explaining():
        data = load_corpus(name, workspace)
    if own := is_own(workspace, name):
        with bar:
            show_change_menu(name, data)
    if data is None:
        return
    st.caption(literal(data.description))
    if ask_for_missing(name, data):
        return
    if not (job := examined(data)):
        if own or isinstance(data.train, tuple):  # one of its files may be the trouble
            with st.expander("Its files"):
                show_sources(name, data, [])
                show_files(name, data)
                show_files(name, data, "language_text")
        return
    text = prepared(Cache(), data)
    with bar:
        overview = CorpusOverview(data, text, choose_pairs(name, text))
        _actions(name, overview)
    # The sample's files are not the user's, so how they were read is of no interest.
    _overview(name, overview, [] if data.is_sample else job.history().notes)


def _overview(name: str, overview: CorpusOverview, notes: list[str]) -> None:
    data, bridge = overview.data, overview.data.languages.bridge.name
    with st.container(horizontal=True, gap="large"):
        for label, size in overview.sizes().items():
            st.metric(literal(label), f"{size:,}", width="content")
    if not overview.monolingual_lines:
        alert(
            f"Reordering needs plain {bridge} to work on. Add some under “{bridge} text”.", "info"
        )
    is_older = is_own(session.workspace(), name) and not data.language.is_complete
    if is_older and proposed_changes(data).keys() & {"letters", "separators", "suffixing"}:
        cause = (
            "This corpus is cut into words as in version 0.2, but its text suggests a better way."
        )
        alert(f"{cause} See the proposal under “Language”.", "info")
    tabs = {
        "Health": lambda: show_health([s.name for s in data.sources], overview.health(), notes),
        "Language": lambda: _language(name, data),
        "Sources": lambda: show_sources(name, data, overview.portions()),
        "Sentences": lambda: _sentences(overview),
        f"{literal(bridge)} text": lambda: show_monolingual(name, overview, notes),
        f"{literal(data.languages.language.name)} text": lambda: show_language_text(
            name, overview, notes
        ),
        "To translate": lambda: show_to_translate(name, data),
    }
    number, tab = open_tab(list(tabs), "data tab")
    with tab, session.explaining():
        list(tabs.values())[number]()


def _language(name: str, data: Data) -> None:
    changes = ask_settings(data, f"settings {name}", proposed_changes(data))
    with st.container(horizontal=True, vertical_alignment="center"):
        is_saved = changes is None or (not changes and data.language.is_complete)
        if st.button("Save these settings", type="primary", disabled=is_saved):
            change_language(name, changes or {})
        st.caption(
            "Dev and test stay the same, and word links follow their words. "
            "Runs that have started keep the settings that they had."
        )


def _actions(name: str, overview: CorpusOverview) -> None:
    icon = ":material/download:"
    st.download_button(
        "Export splits", overview.archive, f"{name}.zip", icon=icon, on_click="ignore"
    )
    chosen = {"corpus": name, "pairs": str(overview.pairs or "all")}
    st.page_link(page("lexicon"), label="See its lexicon →", query_params=chosen)
    st.page_link(page("runs"), label="Train on it →", query_params=chosen)


def _sentences(overview: CorpusOverview) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        part = st.segmented_control("Part", ["train", "dev"], default="train", required=True)
        containing = st.text_input("Containing", width=300).strip()
        start = (st.number_input("Page", 1, width=130) - 1) * ROWS
    st.caption("As the tokeniser cuts them, in the order of training. Test stays unseen.")
    shown = islice(overview.sentences(part, containing), start, start + ROWS)
    show_lines(shown, [each.name for each in overview.data.languages])
