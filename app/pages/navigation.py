"""The list of pages, in the order of a linguist's work."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from app.pages.address import latest_address
from app.pages.removal import show_question, show_undo

STYLE = Path(__file__).with_name("style.css")
NO_SERVER = (
    "Reorderlab is not answering. If it has stopped, start it again. "
    "This page will then come back by itself, and your runs go on meanwhile."
)
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" fill="none" stroke-width="4" '
    'stroke-linecap="round"><path d="M7 4c0 14 18 10 18 24" stroke="#0b6aa8"/>'
    '<path d="M25 4c0 14-18 10-18 24" stroke="#e69f00"/></svg>'
)
PAGES = {
    "home": "Start",
    "data": "Data",
    "rules": "Rules",
    "lexicon": "Lexicon",
    "runs": "Runs",
    "compare": "Compare",
    "translate": "Translate",
    "share": "Share",
}


def load_pages() -> None:
    """Import ahead what a first visit would wait for."""
    for name in PAGES:
        _code_of(name)


def page(name: str) -> StreamlitPage:
    """The page to give to `st.page_link` or `st.switch_page`."""
    # No icon: Streamlit would fetch it from Google for the browser tab.
    return st.Page(
        lambda: _code_of(name).render(),
        title=PAGES[name],
        url_path=name,
        default=name == "home",
    )


def render() -> None:
    current = st.navigation([page(name) for name in PAGES], position="top")
    st.set_page_config(page_title=f"{current.title} · Reorderlab", page_icon=ICON, layout="wide")
    st.html(STYLE)
    with latest_address(current.url_path):
        with st.container(key="notices", gap=None):
            _no_server_notice()
            show_undo()
            show_question()
        current.run()


def _code_of(name: str) -> ModuleType:
    return import_module(f"app.pages.{name}.page")


# After a restart of the server, Streamlit draws a page again only if something on it has a timer.
@st.fragment(run_every=24 * 60 * 60)  # Streamlit would import pandas to read "1d"
def _no_server_notice() -> None:
    """The style sheet shows it only while the server is gone."""
    st.html(f'<div class="no-server" aria-live="polite">{NO_SERVER}</div>')
