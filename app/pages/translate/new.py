"""Choosing a run, and giving it a text or a document."""

from contextlib import suppress

import streamlit as st

from app.pages import inputs, navigation, session
from app.pages.text import alert, literal
from corpus.documents.reading import SPREADSHEETS
from corpus.errors import InputError
from corpus.languages import LanguagePair
from corpus.text import format_of
from experiment.comparing.runs import Run
from experiment.results import Cell
from experiment.workspace.uploads import keep_upload
from workbench.comparisons.runs import finished_runs, named_run
from workbench.translations.starting import start_translation

FORMATS = "Plain text, Markdown, Word (.docx), USFM, or a column of a CSV, TSV or Excel file."


def new_translation() -> None:
    if not (chosen := choose_system()):
        alert("Translating needs a finished run, and there is none yet.", "info")
        st.page_link(navigation.page("runs"), label="Train a system →")
        return
    language, column, encoding = chosen[0].results.language("source").name, None, "utf-8"
    pasting, bringing = st.columns(2)
    label = f"Paste text in {literal(language)}"
    text = pasting.text_area(label, height=180, key="pasted", persist_state="session")
    with bringing:
        if files := inputs.ask_files("Or bring a document", "document", hint=FORMATS):
            with st.container(horizontal=True):
                encoding = inputs.ask_encoding("document encoding")
                if format_of(files[0]) in SPREADSHEETS:
                    hint = "Its heading, letter or number, if that is not evident"
                    column = st.text_input("Column", placeholder=hint).strip() or None
    if not st.button("Translate", type="primary", icon=":material/translate:"):
        return
    if bool(files) == bool(text.strip()):
        raise InputError("Paste a text or bring a document" + ", but not both" * bool(files) + ".")
    workspace, name = session.workspace(), " ".join(text[:30].split()[:4])
    file = files[0] if files else keep_upload(workspace, "pasted.txt", text.encode())
    with session.progress_bar() as progress, st.spinner("Reading and translating"):
        made = start_translation(
            workspace, file, *chosen, name=name, column=column, encoding=encoding, progress=progress
        )
    inputs.clear_files("document")
    del st.session_state["pasted"]
    open_translation(made.folder.name)
    st.rerun()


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
