"""Slow work behind a page: fetching a corpus, and jobs that go on through a refresh."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from app.pages import session
from app.pages.runs.watch import live
from app.pages.session import without_folders
from app.pages.text import alert, plain
from corpus.datasets import DATA_VARIABLE, credit_for, downloads, fetch
from experiment.config import Experiment
from experiment.jobs.job import Job
from experiment.jobs.previews import preview_job
from experiment.settings import validated
from experiment.text.data import Data
from experiment.text.sources import absent

SUBSAMPLES = (3_000, 6_000, 10_000, 20_000)


def is_here(data: Data) -> bool:
    """Whether a corpus is on this machine. If not, offer it, with its credit and licence."""
    if not (names := absent(data.locations)):
        return True
    if lacking := [name for name in names if name not in downloads()]:
        where = f"the folder that {DATA_VARIABLE} names, and start the workbench again"
        alert(f"This corpus cannot be downloaded. Put {', '.join(lacking)} in {where}.", "info")
        return False
    credits = "\n".join(dict.fromkeys(map(credit_for, names)))
    alert(f"This corpus is not on this computer yet. Its makers and licence:\n{credits}", "info")
    if st.button("Download it", type="primary", icon=":material/download:"):
        with session.progress_bar() as progress:
            for name in names:
                fetch(name, progress=progress)
        st.rerun()
    return False


def about(data: Data, pairs: int | None = None) -> Experiment:
    """An experiment that only names text, for the jobs that need no more."""
    return validated({"data": data, "pairs": pairs or (), "systems": "sup"}, Experiment)


def examined(data: Data) -> Job | None:
    """The finished job that read and examined a corpus."""
    text_only = data.model_copy(update={"description": "", "selection": None})
    return finished("corpus", about(text_only)) if is_here(data) else None


def open_tab(labels: Sequence[str], key: str) -> tuple[int, DeltaGenerator]:
    """Tabs of which only the open one is drawn. It stays open through a wait for a job."""
    if key not in st.session_state and st.session_state.get(f"open {key}"):
        st.session_state[key] = st.session_state[f"open {key}"]
    tabs = st.tabs(labels, key=key, on_change="rerun")
    number = next(number for number, tab in enumerate(tabs) if tab.open)
    st.session_state[f"open {key}"] = labels[number]
    return number, tabs[number]


def choose_pairs(corpus: str, sizes: dict[str, int]) -> int | None:
    """How many pairs count as real. None is all: the default, given English text of its own."""
    if st.session_state.setdefault("pairs are of", corpus) != corpus:
        st.session_state["pairs are of"] = corpus
        st.session_state.pop("chosen pairs", None)
        st.query_params.pop("pairs", None)
    available = sizes["train"]
    smaller = [str(size) for size in SUBSAMPLES if size < available]
    chosen = session.choose(
        "Real pairs",
        ["all", *smaller] if sizes["monolingual"] else [*smaller, "all"],
        "pairs",
        format_func=lambda size: f"all {available:,}" if size == "all" else f"{int(size):,}",
        help="A subsample of train. The English of the other pairs serves as monolingual text.",
        width=150,
    )
    return None if chosen == "all" else int(chosen)


def finished(task: str, experiment: Experiment) -> Job | None:
    """The job for this work once it is done. Until then, show how far it has come."""
    job, before = preview_job(task, experiment), st.session_state.get(f"{task} job")
    st.session_state[f"{task} job"] = job
    if before != job:
        if before and before.state() == "running":
            before.cancel()
        if job.state() == "cancelled":
            job.start()
    state = job.state()
    if state == "finished":
        return job
    if state == "running":
        live(job)
        st.button("Stop", key=f"stop {task}", on_click=job.cancel)
        return None
    if error := job.history().error:
        alert(without_folders(error))
    else:
        alert("This work was stopped before its end.", "warning")
        plain(job.log()[-2000:])
    st.button("Try again", key=f"again {task}", on_click=job.start)
    return None
