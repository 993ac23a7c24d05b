"""The form that fills in an experiment, says what to expect of it, and launches it."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from app.job_text import describe_estimate, describe_pretrained, estimate_rows
from app.pages import session, waiting
from app.pages.runs.choices import choose_settings
from app.pages.runs.template import choose_template, widget_state
from app.pages.text import alert, literal, table
from experiment.config import Experiment
from experiment.forecast.checks import problems
from experiment.jobs.job import ALIVE, Job, Placement
from experiment.jobs.running import cores_for
from experiment.settings import format_settings
from workbench.previews import read_estimate


def new_run() -> Callable[[], None] | None:
    """Returns what fills in the forecast, for last: it may wait for a process to start."""
    template = choose_template()
    state = widget_state(template)
    experiment, placement = choose_settings(template, state)
    for problem in (found := problems(experiment, placement.cluster)):
        alert(session.without_folders(problem))
    ready = not found and waiting.is_here(experiment)
    for text in describe_pretrained(experiment) if ready else ():
        st.caption(literal(text))
    forecast = st.container()
    proposal = template.run_name(experiment) if ready else ""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", placeholder=proposal, key=state("name")["key"]).strip()
        start = st.button(
            "Start run",
            type="primary",
            icon=":material/play_arrow:",
            disabled=not ready,
            key=state("start")["key"],  # a click on a form that is being replaced starts nothing
        )
        settings = format_settings(experiment)
        st.download_button(
            "TOML", settings, "experiment.toml", help="These settings, for `reorderlab run`."
        )
    if start and ready:
        with session.progress_bar() as progress:
            template.launch(name or proposal, experiment, placement, progress)
    return partial(_forecast_in, forecast, experiment, placement) if ready else None


def _forecast_in(place: DeltaGenerator, experiment: Experiment, placement: Placement) -> None:
    with place, session.explaining():
        _forecast(experiment, placement)


def _forecast(experiment: Experiment, placement: Placement) -> None:
    """The time that it will take, or the problem that shows once its text has been read."""
    cores = cores_for(experiment, Placement(placement.cores))
    job = waiting.current_job("estimate", experiment, cores=cores)
    if job.state() == "cancelled":  # by a change that was taken back at once, or by another tab
        job.start()
    state = job.state()
    if state in ALIVE:
        _estimating(job)
    elif state == "finished":
        found = read_estimate(job)
        where = " The cluster's time will differ." if placement.cluster else ""
        with st.expander(describe_estimate(found) + where, icon=":material/schedule:"):
            rows = ((literal(work), time) for work, time in estimate_rows(found))
            table(["Work", "By itself"], rows)
    else:
        waiting.show_stopped(job)


@st.fragment(run_every=1)
def _estimating(job: Job) -> None:
    if not job.is_alive():
        st.rerun()
    doing = "".join(f": {task.step.task}" for task in job.history().active[-1:])
    st.caption(literal(f"Checking the text and estimating the time{doing} …"))
