"""A job at work: its tasks, learning curves and sample translations."""

from collections.abc import Mapping, Sequence
from html import escape

import streamlit as st

from app.job_text import describe_task, describe_time, log_of
from app.pages.display import html_table
from app.pages.text import literal, plain
from app.report.colours import colours_for
from app.report.plots import Series, figure, line
from experiment.jobs.history import History, Task
from experiment.jobs.job import Job, State
from nmt import criterion

LOG_LINES = 300
MOST_CURVES, MOST_POINTS = 8, 150

Curves = Mapping[str, Sequence[tuple[float, Mapping[str, float]]]]


@st.fragment(run_every=2)
def live(job: Job, state: State) -> None:
    if job.state() != state:
        st.rerun()
    history, name = job.history(), job.run.name
    st.caption(describe_time(history))
    show_bars(history)
    training = {task: curve for task, curve in history.curves.items() if "loss" in curve[-1][1]}
    if training := dict(list(training.items())[-max(MOST_CURVES, len(history.active)) :]):
        for column, measure in zip(st.columns(2), ("loss", criterion.LABEL), strict=True):
            with column:
                _plot(training, measure, f"{measure} of {name}")
        st.caption(criterion.MEANING)
    if sampled := [task for task in history.tasks.values() if task.step.samples]:
        _samples(sampled, name)
    if history.done:
        with st.expander(f"Done so far ({len(history.done)})", key=f"done {name}"):
            plain("\n".join(task.step.task for task in history.done))
    show_notes(history.notes, name)
    show_log(job)


def show_bars(history: History) -> None:
    for task in history.active:
        st.progress(task.step.share, literal(describe_task(task)))


def show_notes(notes: Sequence[str], name: str) -> None:
    if notes:
        with st.expander(f"Notes ({len(notes)})", key=f"notes {name}"):
            plain("\n".join(notes))


def show_log(job: Job) -> None:
    box = st.expander("Log", key=f"log {job.run.name}", on_change="rerun")
    if box.open:
        with box, st.container(height=260, border=False, autoscroll=True):
            plain("\n".join(log_of(job)[-LOG_LINES:]))


def _plot(curves: Curves, measure: str, key: str) -> None:
    names = {task: task.rpartition(": ")[0] or task for task in curves}
    colours, traces = colours_for(list(names.values())), []
    for task, curve in curves.items():
        points = [(share, figures[measure]) for share, figures in curve if measure in figures]
        # The dev score is repeated until the next validation.
        points = [now for n, now in enumerate(points) if not n or now[1] != points[n - 1][1]]
        points = points[::-1][:: 1 + len(points) // MOST_POINTS][::-1]
        series = Series(names[task], colours[names[task]], [value for _, value in points])
        trace = line([round(100 * share, 1) for share, _ in points], series, 2)
        trace["marker"]["size"] = 3 if measure == "loss" else 6
        traces.append(trace)
    plot = figure(traces, "", "% of training", measure)
    plot["layout"] |= {"height": plot["layout"]["height"] - 190, "margin": {"l": 8, "r": 8, "t": 8}}
    plot["layout"]["xaxis"]["range"] = [0, 100]
    st.plotly_chart(plot, key=key, config={"displayModeBar": False}, alt=f"The {key} so far")


def _samples(tasks: Sequence[Task], name: str) -> None:
    with st.expander("Sample translations", key=f"samples {name}"):
        for task in [task for task in tasks if not task.finished] or tasks[-1:]:
            st.caption(literal(task.step.task))
            rows = ([escape(sentence) for sentence in sample] for sample in task.step.samples)
            html_table(["Source", "Translation so far", "Reference"], rows, numbered=False)
