"""The Share page."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from rich.filesize import decimal

from app.pages import session
from app.pages.inputs import ask_files
from app.pages.text import alert
from app.pages.waiting import open_tab
from corpus.progress import Note, Step
from experiment.jobs.listing import all_jobs
from experiment.results import read_results
from experiment.sharing.layout import SUFFIX
from experiment.sharing.opening import open_project
from experiment.sharing.packing import own_rule_sets, pack_project
from experiment.sharing.training_pairs import PairFormat, export_pairs

FORMATS: dict[PairFormat, str] = {
    "text": "Parallel text",
    "tsv": "TSV",
    "jsonl": "JSON lines for Hugging Face",
}


def render() -> None:
    number, tab = open_tab(["Pack a project", "Open a project", "Export training pairs"], "share")
    with tab, st.container(width=760), session.explaining():
        (_pack, _open, _export)[number]()


def _pack() -> None:
    st.caption(
        "One file holds a corpus with its language, lexicon, corrections and accepted sentences, "
        "and the rules and runs that you choose. A run brings all the text that it was trained on."
    )
    workspace, (corpus, data) = session.workspace(), session.choose_corpus()
    own, finished = own_rule_sets(workspace, data), _finished_runs()
    rules = st.multiselect("Rule sets", own, own, key=f"packed rules {corpus}")
    runs = st.multiselect("Runs", list(finished), key=f"packed runs {corpus}")
    if not st.button("Pack", type="primary"):
        return
    with TemporaryDirectory() as scratch, session.progress_bar() as bar:

        def progress(event: Step | Note) -> None:
            if isinstance(event, Note):
                alert(session.without_folders(event.text), "info")
            bar(event)

        file, folders = Path(scratch) / f"{corpus}{SUFFIX}", [finished[name] for name in runs]
        pack_project(workspace, corpus, file, rules=rules, runs=folders, progress=progress)
        _offer(file)


def _open() -> None:
    st.caption(
        "Nothing of yours is replaced. What has a name that is taken gets a number, and your own "
        "edits and corrections win."
    )
    files = ask_files("A packed project", "packed project", hint=f"A {SUFFIX} file")
    if files and st.button("Open it", type="primary"):
        with session.progress_bar() as progress:
            opened = open_project(session.workspace(), files[0], progress)
        st.session_state["chosen corpus"] = opened.corpus
        st.query_params.pop("corpus", None)
        alert("\n".join(opened.report), "success")


def _export() -> None:
    st.caption("A system's real and synthetic pairs, with dev and test, as lower-cased tokens.")
    if not (finished := _finished_runs()):
        alert("There is no finished run yet. Start one on the Runs page.", "info")
        return
    run = finished[st.selectbox("Run", list(finished))]
    cells = {Path(cell.folder).name: cell for cell in read_results(run).runs}
    system = st.selectbox("System", list(cells))
    form = st.radio("Format", list(FORMATS), format_func=FORMATS.__getitem__, horizontal=True)
    if st.button("Export", type="primary"):
        with TemporaryDirectory() as scratch:
            export_pairs(run, cells[system], form, folder := Path(scratch) / f"{run.name}-{system}")
            _offer(Path(shutil.make_archive(str(folder), "zip", folder)))


def _finished_runs() -> dict[str, Path]:
    return {job.run.name: job.run for job in all_jobs(session.workspace()) if job.is_finished}


def _offer(file: Path) -> None:
    label, icon = f"Download ({decimal(file.stat().st_size)})", ":material/download:"
    st.download_button(label, file.read_bytes(), file.name, icon=icon, on_click="ignore")
