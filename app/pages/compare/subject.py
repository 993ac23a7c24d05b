"""What the page is about: a run, an uploaded comparison, or all blind studies."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from app.pages.compare.view import SPLIT, TAB

Subject = tuple[str, str]
"""A kind and a name, as in the page's address, so that links and reloads open the same thing."""

STUDIES = ("studies", "all")
LABELS = {"run": "{}", "upload": "{} (uploaded)", "studies": "All blind studies"}


def show_subject(kind: str, name: str) -> None:
    for other in LABELS.keys() - {kind}:
        st.query_params.pop(other, None)
    st.query_params[kind] = name


def pick_subject(top: DeltaGenerator, subjects: Sequence[Subject]) -> Subject | None:
    last = st.session_state.get("last subject")
    asked = asked_subject()
    if asked is None:
        asked = next((each for each in subjects if each == last), subjects[0])
        show_subject(*asked)
    if "subject" not in st.session_state:  # the reader comes from another page
        for key in [TAB] if asked == last else [TAB, SPLIT]:
            if key not in st.query_params:
                st.session_state.pop(key, None)
    st.session_state["last subject"] = asked
    st.session_state["subject"] = asked if asked in subjects else None
    return top.selectbox(
        "Run or upload",
        subjects,
        index=0 if asked in subjects else None,
        format_func=lambda each: LABELS[each[0]].format(each[1]),
        key="subject",
        on_change=lambda: show_subject(*st.session_state["subject"]),
        width=260,
    )


def asked_subject() -> Subject | None:
    return next(((kind, st.query_params[kind]) for kind in LABELS if kind in st.query_params), None)
