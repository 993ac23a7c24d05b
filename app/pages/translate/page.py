"""The Translate page: bring a text, correct its drafts, and train on the corrections."""

from pathlib import Path

import streamlit as st

from app.pages import inputs, navigation, session, waiting
from app.pages.removal import remove_button, rename_button
from app.pages.text import alert, literal
from app.pages.translate import NEW
from app.pages.translate.new import choose_system, new_translation, open_translation, start_and_open
from corpus.tables.workbook import workbook_bytes
from experiment.jobs.job import ALIVE
from experiment.postediting.drafts import NO_CONFIDENCE
from experiment.postediting.sheets import WIDTHS, review_rows
from workbench.translations.accepting import accepted_pairs, place_to_accept, take_sheet
from workbench.translations.runs import retrain
from workbench.translations.translation import DocumentTranslation, all_translations

LOADER = """
const editor = await import(location.origin + '/editor/editor.js');
export default editor.default;
"""
STYLE = (Path(__file__).with_name("web") / "editor.css").read_text("utf-8")

editor = st.components.v2.component("sentence_editor", js=LOADER, css=STYLE)


def render() -> None:
    known = {each.folder.name: each for each in all_translations(session.workspace())}
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    with bar:
        name = session.choose("Translation", [NEW, *known], "translation", width=260)
    if name == NEW:
        new_translation()
        return
    translation, notes = known[name], st.container()
    with notes, session.explaining():
        if is_drafted := _is_drafted(translation):
            with bar:
                _downloads(translation)
                _sheet_menu(translation)
                wants_training = st.button("Retrain", icon=":material/model_training:")
            if wants_training:
                _retrain(translation)
    with bar:
        _change_menu(translation)
    if is_drafted:
        st.caption(literal(_about(translation)))
        is_text = translation.file.suffix.lower() == ".txt"
        editor(key="editor", data={"key": translation.origin.key, "is_text": is_text})


def _is_drafted(translation: DocumentTranslation) -> bool:
    job = translation.job
    if (state := job.state()) in ALIVE:
        waiting.show_progress(job)
        st.caption("It goes on if you leave this page or close the workbench.")
        st.button("Stop", on_click=job.cancel)
    elif state != "finished":
        waiting.show_stopped(job)
    return state == "finished" and bool(translation.drafts)


def _about(translation: DocumentTranslation) -> str:
    origin, spearman = translation.origin, translation.drafts.spearman
    meaning = "Confidence is the chrF++ to expect, from 0 to 100"
    confidence = (
        NO_CONFIDENCE if spearman is None else f"{meaning} (Spearman {spearman:.2f} on dev)."
    )
    store = accepted_pairs(translation)
    corpus = f"the corpus '{store.corpus}'" if store else "a new corpus"
    made = f"Drafts by {origin.system} of the run '{origin.run}'."
    return f"{made} {confidence} Accepted sentences join {corpus}."


def _downloads(translation: DocumentTranslation) -> None:
    """A file is made at the click, since the editor saves without drawing the page again."""
    name = f"{translation.file.stem}.{translation.origin.target.code}{translation.file.suffix}"
    st.download_button(
        "Download",
        translation.translated,
        name,
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )


def _sheet_menu(translation: DocumentTranslation) -> None:
    def sheet() -> bytes:
        rows = review_rows(translation.drafts, translation.texts(), translation.languages)
        return workbook_bytes(rows, WIDTHS)

    key = f"corrected sheet {translation.origin.key}"
    with st.popover("Spreadsheet", key=key), st.container(width=480), session.explaining():
        name = f"{translation.folder.name}.review.xlsx"
        st.download_button("Export a sheet to correct", sheet, name, on_click="ignore")
        st.caption("A row comes back, accepted, if you change its translation or mark it Accept.")
        files = inputs.ask_files("The corrected sheet", f"{key} file")
        encoding = inputs.ask_encoding(f"{key} encoding") if files else ""
        if st.button("Take its corrections", disabled=not files) and files:
            taken = take_sheet(translation, files[0], encoding, inputs.show_note)
            said = f"Sentences saved and accepted: {taken:,}."
            alert(said, "success" if taken else "warning")


def _retrain(translation: DocumentTranslation) -> None:
    with session.progress_bar() as progress, st.spinner("Checking the corpus"):
        job = retrain(translation, place_to_accept(translation), progress)
    alert(f"The run '{job.run.name}' has started, with the accepted sentences.", "success")
    st.page_link(navigation.page("runs"), label="Watch it on the Runs page →")


def _change_menu(translation: DocumentTranslation) -> None:
    name = translation.folder.name

    def rename(new: str) -> None:
        translation.rename(new)
        open_translation(new)

    def remove() -> None:
        translation.remove()
        open_translation(NEW)

    with st.popover("Change", key=f"change {name}"):
        with st.container(horizontal=True):
            rename_button(translation.label, name, rename, key=f"rename {name}")
            remove_button(translation.label, remove, key=f"remove {name}")
        with st.container(width=480), session.explaining():
            _translate_again(translation)


def _translate_again(translation: DocumentTranslation) -> None:
    if not (chosen := choose_system(translation.languages)):
        return
    st.caption("This makes a new translation, which starts with the accepted sentences.")
    if st.button("Translate again"):
        name, reading = translation.folder.name, translation.origin.reading
        start_and_open(translation.file, *chosen, name, reading)
        st.rerun()
