"""The Compare page: what to compare at the top, and a tab for each question."""

import streamlit as st

from app.pages.compare import changes, export, judging, scores, sentences, significance, translate
from app.pages.compare.choice import choose_view
from app.pages.compare.view import SENTENCES_TAB, TAB
from app.pages.session import explaining
from app.report.sentences import STYLE

TABS = {
    "Scores": scores.render,
    "Is it real?": significance.render,
    SENTENCES_TAB: sentences.render,
    "Translate": translate.render,
    "What changed?": changes.render,
    "Judge": judging.render,
    "Export": export.render,
}


def render() -> None:
    st.html(STYLE)
    if (view := choose_view()) is None:
        return
    tabs = st.tabs(list(TABS), key=TAB, on_change="rerun", bind="query-params")
    for tab, show in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab, explaining():
                show(view)
