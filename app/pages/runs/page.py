"""A form for a new run, beside the workspace's runs."""

import streamlit as st

from app.pages import session
from app.pages.display import STYLE
from app.pages.runs.disk import show_disk
from app.pages.runs.form import new_run
from app.pages.runs.watch import list_runs
from app.pages.waiting import open_tab


def render() -> None:
    st.html(STYLE)
    form, runs = st.columns([2, 3], gap="large")
    show_forecast = None
    with form, st.container(gap=10), session.explaining():
        st.header("New run", anchor=False)
        show_forecast = new_run()
    with runs:
        number, tab = open_tab(["Runs", "Disk"], "runs tab")
        with tab, session.explaining():
            (list_runs, show_disk)[number]()
    if show_forecast:
        show_forecast()
