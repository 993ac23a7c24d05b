"""What the accurate parser will cost, the button that starts it, and how far it has come."""

import streamlit as st

from app.pages.text import literal
from app.pages.waiting import show_progress, show_stopped
from experiment.jobs.job import ALIVE
from reorder.parsers.choice import DEFAULT_PARSER
from workbench.studio.slow_parsing import AccurateParse

MEANWHILE = f"Until it is done, trees and figures come from {DEFAULT_PARSER}."


def show_awaited(parse: AccurateParse) -> None:
    state = parse.job.state() if parse.job.run.exists() else "cancelled"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(literal(f"{parse.cost()} {MEANWHILE}"))
        if state in ALIVE:
            st.button("Stop", key="stop parsing", on_click=parse.job.cancel)
        elif state in ("cancelled", "finished"):
            st.button("Start parsing", type="primary", on_click=parse.start)
    if state in ALIVE:
        show_progress(parse.job)
    elif state in ("failed", "dead"):
        show_stopped(parse.job)
