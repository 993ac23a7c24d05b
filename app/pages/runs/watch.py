"""Each run's state, read from its folder."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from app.pages import session
from app.pages.navigation import page
from app.pages.removal import remove_button, rename_button
from app.pages.runs.live import live, show_log, show_notes
from app.pages.runs.template import open_clone
from app.pages.text import alert, literal, table
from app.pages.translate import NEW
from experiment.jobs.job import ALIVE, Job, State
from experiment.jobs.listing import delete_runs, job_states, label_of, rename_run
from experiment.results import CASED, read_results, score_table

RUNS_A_PAGE = 8
ROWS_IN_VIEW = 10
BADGES = {
    "queued": ":orange-badge[Queued]",
    "running": ":blue-badge[Running]",
    "finished": ":green-badge[Finished]",
    "cancelled": ":gray-badge[Cancelled]",
    "failed": ":red-badge[Failed]",
    "dead": ":red-badge[Dead]",
}


def list_runs() -> None:
    states = job_states(session.workspace())
    if not states:
        st.caption("No runs yet. A run goes on in the background, even if you close the workbench.")
    jobs = _this_page(states) if len(states) > RUNS_A_PAGE else list(states)
    for job in jobs:
        with st.container(border=True, key=f"run {job.run.name}"), session.explaining():
            _card(job, states[job])


def _this_page(states: dict[Job, State]) -> list[Job]:
    with st.container(horizontal=True):
        words = st.text_input("Find", placeholder="Part of a name, or a state such as failed")
        wanted = words.casefold().split()
        labels = {job: f"{job.run.name} {state}".casefold() for job, state in states.items()}
        found = [job for job, label in labels.items() if all(word in label for word in wanted)]
        pages = max(1, -(-len(found) // RUNS_A_PAGE))
        number = st.number_input(f"Page, of {pages}", 1, pages, width=140)
    if not found:
        st.caption("No run fits.")
    return found[(number - 1) * RUNS_A_PAGE : number * RUNS_A_PAGE]


def _card(job: Job, state: State) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{literal(job.run.name)}** {BADGES[state]}", width="stretch")
        _buttons(job, state)
    if state in ALIVE:
        live(job, state)
        return
    if state == "finished":
        _scores(job)
    elif state != "cancelled":
        alert(session.without_folders(job.cause()))
    if job.events.exists():
        show_log(job)


def _buttons(job: Job, state: State) -> None:
    name = job.run.name

    def button(label: str, action: Callable[[], None]) -> None:
        st.button(label, key=f"{label} {name}", on_click=session.explaining()(action))

    if state in ALIVE:
        button("Cancel", job.cancel)
    elif state == "finished":
        st.page_link(page("compare"), label="Compare systems →", query_params={"run": name})
        address = {"translation": NEW, "run": name}
        st.page_link(page("translate"), label="Translate a text →", query_params=address)
    else:
        button("Resume", job.start)
    button("Clone", partial(open_clone, name))
    if state not in ALIVE:
        label, workspace = label_of(job), session.workspace()
        rename_button(label, name, partial(_rename, job), key=f"Rename {name}")
        delete = partial(delete_runs, workspace, [job])
        remove_button(label, delete, key=f"Delete {name}", text="Delete")


def _rename(job: Job, name: str) -> None:
    rename_run(session.workspace(), job, name)
    if st.query_params.get("clone") == job.run.name:
        st.query_params["clone"] = name


def _scores(job: Job) -> None:
    results = read_results(job.run)
    header, rows = score_table(results, "dev", novel=False)
    with st.container(height=380 if len(rows) > ROWS_IN_VIEW else "content", border=False):
        table(header, ([literal(cell) for cell in row] for row in rows))
    label = " A demonstration on the built-in sample." if results.demonstration else ""
    ended = f"{results.finished.astimezone():%Y-%m-%d %H:%M}"
    label += f" {CASED}" if results.cased_signatures else ""
    st.caption(f"Scores on the dev set.{label} Done on {ended}.")
    show_notes(results.notes, job.run.name)
