"""Each run's state, read from its folder."""

import streamlit as st

from app.pages import session
from app.pages.navigation import page
from app.pages.text import alert, literal, plain
from experiment.jobs.job import History, Job, State, Task
from experiment.jobs.launch import delete_run
from experiment.results import read_results, score_table

RUNS_A_PAGE = 8
BADGES = {
    "running": ":blue-badge[Running]",
    "finished": ":green-badge[Finished]",
    "cancelled": ":gray-badge[Cancelled]",
    "failed": ":red-badge[Failed]",
    "dead": ":red-badge[Died]",
}


def list_runs() -> None:
    workspace = session.workspace()
    jobs = [Job(workspace.path("runs", name)) for name in workspace.names("runs")]
    states = {job: job.state() for job in jobs if job.run.is_dir()}
    if not states:
        st.caption("No runs yet. A run goes on in the background, even if you close the workbench.")
    jobs = sorted(states, key=lambda job: states[job] != "running")
    cards, pages = st.container(), -(-len(jobs) // RUNS_A_PAGE)
    first = (st.number_input("Page", 1, pages, width=140) - 1) * RUNS_A_PAGE if pages > 1 else 0
    for job in jobs[first : first + RUNS_A_PAGE]:
        with cards.container(border=True, key=f"run {job.run.name}"), session.explaining():
            _card(job, states[job])


def _card(job: Job, state: State) -> None:
    name = job.run.name
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{literal(name)}** {BADGES[state]}", width="stretch")
        if state == "running":
            st.button("Cancel", key=f"cancel {name}", on_click=job.cancel)
        else:
            if state == "finished":
                st.page_link(page("compare"), label="Compare systems →", query_params={"run": name})
            else:
                st.button("Resume", key=f"resume {name}", on_click=job.start)
            with st.popover("Delete", key=f"ask {name}"):
                arguments = session.workspace(), name
                label = "Delete its models and results for good"
                st.button(label, key=f"delete {name}", on_click=delete_run, args=arguments)
    if state == "running":
        live(job)
    elif state == "finished":
        _scores(job)
    elif state == "failed":
        alert(job.history().error or "")
    elif state == "dead":
        alert("Its process ended early, as when memory runs out or the machine restarts.")
        plain(job.log()[-2000:])


@st.fragment(run_every=1)
def live(job: Job) -> None:
    if job.state() != "running":
        st.rerun()
    history = job.history()
    for task in history.tasks.values():
        if not task.finished:
            st.progress(task.step.share, _describe(task))
    _done_so_far(history)


def _done_so_far(history: History) -> None:
    finished = [name for name, task in history.tasks.items() if task.finished]
    st.caption(literal(f"Done: {'; '.join(finished[1:])}" if finished[1:] else "Starting"))
    _notes(history.notes)


def _describe(task: Task) -> str:
    parts = [task.step.task, *(f"{name} {value:.3g}" for name, value in task.step.figures.items())]
    if (seconds := task.seconds_left) is not None:
        parts.append(f"{seconds / 60:.0f} min left" if seconds > 90 else f"{seconds:.0f} s left")
    return literal(" · ".join(parts))


def _scores(job: Job) -> None:
    results = read_results(job.run)
    header, rows = score_table(results, "dev")
    cells = ([literal(cell) for cell in row] for row in rows)
    st.table(dict(zip(header[:6], zip(*cells, strict=True), strict=False)), border="horizontal")
    label = " A demonstration on the built-in sample." if results.demonstration else ""
    st.caption(f"Scores on the dev set.{label}")
    _notes(results.notes)


def _notes(notes: list[str]) -> None:
    if notes:
        with st.expander(f"Notes ({len(notes)})"):
            plain("\n".join(notes))
