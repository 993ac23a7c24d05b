"""Choosing a run, and giving it a text or a document."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from app.pages import inputs, navigation, session
from app.pages.text import alert, literal
from corpus.documents.reading import SPREADSHEETS
from corpus.errors import InputError
from corpus.languages import LanguagePair
from corpus.text import WORKBOOKS, format_of
from experiment.comparing.runs import Run
from experiment.results import Cell
from experiment.workspace.uploads import keep_upload
from workbench.comparisons.runs import finished_runs, named_run
from workbench.translations.starting import start_translation
from workbench.translations.translation import Reading

FORMATS = "Plain text, Markdown, Word (.docx), USFM, or a column of a CSV, TSV or Excel file."


def new_translation() -> None:
    if not (chosen := choose_system()):
        alert("Translating needs a finished run, and there is none yet.", "info")
        st.page_link(navigation.page("runs"), label="Train a system →")
        return
    pasting, bringing = st.columns(2)
    label = f"Paste text in {literal(chosen[0].results.language('source').name)}"
    text = pasting.text_area(label, height=180, key="pasted", persist_state="session")
    with bringing:
        files = inputs.ask_files("Or bring a document", "document", hint=FORMATS)
        reading = _ask_reading(files[0]) if files else Reading()
    if not st.button("Translate", type="primary", icon=":material/translate:"):
        return
    if bool(files) == bool(text.strip()):
        raise InputError("Paste a text or bring a document" + ", but not both" * bool(files) + ".")
    file = files[0] if files else keep_upload(session.workspace(), "pasted.txt", text.encode())
    start_and_open(file, *chosen, " ".join(text[:30].split()[:4]), reading)
    inputs.clear_files("document")
    del st.session_state["pasted"]
    st.rerun()


def _ask_reading(file: Path) -> Reading:
    with st.container(horizontal=True):
        reading = Reading(encoding=inputs.ask_encoding("document encoding"))
        if format_of(file) in SPREADSHEETS:
            hint = "A heading, letter or number"
            reading.column = st.text_input("Column", placeholder=hint).strip() or None
        if format_of(file) in WORKBOOKS:
            reading.sheet = st.text_input("Sheet", placeholder="The longest").strip() or None
    return reading


def start_and_open(file: Path, run: Run, cell: Cell, name: str, reading: Reading) -> None:
    with session.progress_bar() as progress, st.spinner("Reading and translating"):
        made = start_translation(
            session.workspace(), file, run, cell, name=name, reading=reading, progress=progress
        )
    open_translation(made.folder.name)


def open_translation(name: str) -> None:
    st.query_params["translation"] = name


def choose_system(languages: LanguagePair | None = None) -> tuple[Run, Cell] | None:
    """A finished run, perhaps only of those for some languages, and one of its systems."""
    runs = {}
    for name in finished_runs(session.workspace()):
        with suppress(InputError):  # a damaged run hides no other
            run = named_run(session.workspace(), name)
            codes = [run.results.language(side).code for side in ("source", "target")]
            if not languages or codes == [each.code for each in languages]:
                runs[name] = run
    if not runs:
        return None

    def direction(name: str) -> str:
        source, target = (runs[name].results.language(side).name for side in ("source", "target"))
        return f"{name}: {source} to {target}"

    with st.container(horizontal=True):
        if languages:
            run = runs[st.selectbox("Run", runs)]
        else:
            run = runs[session.choose("Run", list(runs), "run", format_func=direction)]
        cells = {_label(cell): cell for cell in (run.results.best, *run.results.runs)}
        hint = "The first is the best on dev."
        return run, cells[st.selectbox("System", cells, key=f"system {run.name}", help=hint)]


def _label(cell: Cell) -> str:
    rules = f" ({cell.rules})" if cell.rules else ""
    return f"{cell.system}{rules}, {cell.pairs:,} pairs, seed {cell.seed}"
