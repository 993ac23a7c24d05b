"""Slow work behind a page: fetching a corpus, and jobs that go on through a refresh."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from app.pages import session
from app.pages.runs.live import show_bars
from app.pages.text import alert, literal, plain
from corpus.datasets import fetch
from experiment.config import Experiment
from experiment.jobs.job import ALIVE, Job
from experiment.needs import needs, obstacles
from experiment.text.data import Data
from experiment.text.prepared import PreparedCorpus
from workbench.previews import preview_job, text_experiment

SUBSAMPLES = (3_000, 6_000, 10_000, 20_000)


def is_here(settings: Data | Experiment) -> bool:
    """Whether the data is on this machine. If not, offer it, with its credit and licence."""
    wanted = needs(settings)
    if lacking := obstacles(wanted):
        alert("\n".join(lacking), "info")
        return False
    if not (downloads := [need for need in wanted if need.state == "download"]):
        return True
    credits = "\n".join(dict.fromkeys(need.credit for need in downloads))
    alert(f"This corpus is not on this computer yet. Its makers and licence:\n{credits}", "info")
    if st.button("Download it", type="primary", icon=":material/download:"):
        with session.progress_bar() as progress:
            for need in downloads:
                fetch(need.name, progress=progress)
        st.rerun()
    return False


def examined(data: Data) -> Job | None:
    """The finished job that read and examined a corpus."""
    text_only = data.model_copy(update={"description": "", "selection": None, "accepted": None})
    return finished("corpus", text_experiment(text_only)) if is_here(data) else None


def open_tab(labels: Sequence[str], key: str) -> tuple[int, DeltaGenerator]:
    """Tabs of which only the open one is drawn. It stays open through a wait for a job."""
    if st.session_state.get(key) not in labels and st.session_state.get(f"open {key}") in labels:
        st.session_state[key] = st.session_state[f"open {key}"]
    tabs = st.tabs(labels, key=key, on_change="rerun")
    number = next(number for number, tab in enumerate(tabs) if tab.open)
    st.session_state[f"open {key}"] = labels[number]
    return number, tabs[number]


def choose_pairs(corpus: str, text: PreparedCorpus) -> int | None:
    """How many pairs count as real. None is all, the default if there is monolingual text."""
    if st.session_state.setdefault("pairs are of", corpus) != corpus:
        st.session_state["pairs are of"] = corpus
        st.session_state.pop("chosen pairs", None)
        st.query_params.pop("pairs", None)
    available = text.train.bridge.lines
    smaller = [str(size) for size in SUBSAMPLES if size < available]
    chosen = session.choose(
        "Real pairs",
        ["all", *smaller] if text.monolingual.lines else [*smaller, "all"],
        "pairs",
        format_func=lambda size: f"all {available:,}" if size == "all" else f"{int(size):,}",
        help="A subsample of train. The other pairs give monolingual text.",
        width=150,
    )
    return None if chosen == "all" else int(chosen)


def finished(task: str, experiment: Experiment) -> Job | None:
    """The job for this work once it is done. Until then, show how far it has come."""
    job = current_job(task, experiment)
    state = job.state()
    if state == "finished":
        return job
    if state in ALIVE:
        show_progress(job)
        st.button("Stop", key=f"stop {task}", on_click=job.cancel)
    else:
        show_stopped(job)
    return None


def current_job(task: str, experiment: Experiment, *, cores: int | None = None) -> Job:
    """The job for this work. The one that this tab was waiting for before is cancelled."""
    job = preview_job(task, experiment, cores=cores)
    before, st.session_state[f"{task} job"] = st.session_state.get(f"{task} job"), job
    if before != job:
        if before:
            before.cancel()
        if job.state() == "cancelled":
            job.start()
    return job


def show_stopped(job: Job) -> None:
    if job.state() == "cancelled":
        alert("This work was stopped before its end.", "warning")
    else:
        alert(session.without_folders(job.cause()))
    if printed := job.output():
        plain(printed[-2000:])
    st.button("Try again", key=f"again {job.run.name}", on_click=job.start)


@st.fragment(run_every=1)
def show_progress(job: Job) -> None:
    if job.state() not in ALIVE:
        st.rerun()
    history = job.history()
    show_bars(history)
    done = "; ".join(task.step.task for task in history.done)
    st.caption(literal(f"Done: {done}" if done else "Starting"))
