"""Changing, renaming and removing a corpus, and finding its files again."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from app.pages import inputs, session
from app.pages.data.language import ask_bridge, ask_language, show_if_unparsed
from app.pages.removal import remove_button, rename_button
from app.pages.text import alert
from corpus.languages import Language
from experiment.needs import needs
from experiment.text.data import Data
from workbench.corpora import edits
from workbench.corpora.recutting import recut
from workbench.corpora.saving import change_corpus, forget_corpus, rename_corpus

CorpusEdit = Callable[[Data], Data]


def change(name: str, edit: CorpusEdit) -> None:
    with session.explaining():
        change_corpus(session.workspace(), name, edit)
        st.rerun()


def change_settings(name: str, **settings: object) -> None:
    change(name, lambda now: now.model_copy(update=settings))


def change_language(name: str, changes: dict[str, Any], language: Language | None = None) -> None:
    corrections = session.workspace().root / "corrections"
    change(name, partial(recut, corrections=corrections, changes=changes, language=language))


def remove_part_button(
    name: str, part: str, edit: CorpusEdit, *, key: str, text: str = "Remove"
) -> None:
    """`part` reads like "the source 'bible.tsv'", and `edit` takes it out."""
    label = f"{part} from the corpus '{name}'"
    action = partial(change_corpus, session.workspace(), name, edit, removes=label)
    remove_button(label, action, key=f"{name} {key}", text=text)


def show_change_menu(name: str, data: Data | None) -> None:
    """`data` is None if the corpus's settings cannot be read."""
    workspace, label = session.workspace(), f"the corpus '{name}'"

    def rename(new: str) -> None:
        rename_corpus(workspace, name, new)
        st.query_params["corpus"] = new

    def remove() -> None:
        forget_corpus(workspace, name)
        st.query_params.clear()

    with st.popover("Change", key=f"change {name}"):
        if data:
            _settings(name, data)
        rename_button(label, name, rename, key=f"rename {name}")
        remove_button(label, remove, key=f"remove {name}", text="Remove this corpus")


def ask_for_missing(name: str, data: Data) -> bool:
    """Whether any of the user's own files is gone from its place."""
    missing = [Path(need.name) for need in needs(data) if need.state == "missing"]
    for file in missing:
        with st.container(border=True, width=800):
            alert(f"{file} is not there any more. Say where it is now, or remove it.", "warning")
            key, found = f"moved {name} {file}", []
            with session.explaining():
                found = inputs.ask_files("Its new place", key)
            row = st.container(horizontal=True, vertical_alignment="center")
            if row.button("Use this file", key=f"use {key}", type="primary", disabled=not found):
                inputs.clear_files(key)
                change(name, partial(edits.with_file_moved, old=file, new=found[0]))
            with row:
                edit = partial(edits.without_file, file=file)
                remove_part_button(name, f"the file '{file.name}'", edit, key=f"missing {file}")
    return bool(missing)


def _settings(name: str, data: Data) -> None:
    # Keys hold the present values, so that a tab shows another's change and does not undo it.
    now, bridge = data.languages
    hint = "Each language has its own lexicon edits and dictionaries."
    language = ask_language(now, key=f"language {name} {now.code} {now.name}", help=hint)
    if language and (language.code, language.name) != (now.code, now.name):
        change_language(name, {}, language)
    chosen = ask_bridge(bridge, key=f"bridge {name} {bridge.code}")
    if chosen and chosen.code != bridge.code:
        change(name, partial(edits.with_bridge, bridge=chosen))
    show_if_unparsed(bridge)
    key = f"cut {name} {data.tokenized}"
    if st.checkbox("The text is tokenised already", data.tokenized, key=key) != data.tokenized:
        change_settings(name, tokenized=not data.tokenized)
    key = f"swap {name} {data.sources[0].as_given()}"
    if st.button("Swap the sides", key=key, type="tertiary"):
        change(name, edits.with_sides_swapped)
    if data.drawn:
        sets = " and ".join(data.drawn)
        edit = partial(edits.with_new_draw, folder=session.workspace().path("corpora", name))
        remove_part_button(
            name, f"the present choice of {sets}", edit, key="draw", text=f"Draw {sets} anew"
        )
