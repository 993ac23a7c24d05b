"""A form for a new run, beside the workspace's runs."""

import streamlit as st

from app.pages import session
from app.pages.runs.form import new_run
from app.pages.runs.watch import list_runs


def render() -> None:
    form, runs = st.columns([2, 3], gap="large")
    with form, session.explaining():
        st.header("New run", anchor=False)
        new_run()
    with runs:
        st.header("Runs", anchor=False)
        list_runs()
