"""Asking for files, and for the columns of a table."""

from pathlib import Path
from typing import Any

import streamlit as st

from app.pages import session
from app.pages.text import literal
from corpus.errors import InputError
from corpus.tables.columns import choose_columns
from corpus.tables.table import Table
from corpus.text import read_whole
from experiment.cache import fingerprint
from experiment.text.sources import read_text
from experiment.workspace.uploads import keep_upload

ENCODINGS = (
    "utf-8", "utf-16", "shift_jis", "euc-jp", "euc-kr", "gb18030",
    "windows-1252", "windows-1254", "windows-1256",
)  # fmt: skip
PATH_PROMPTS = ("…or the path of a file on this computer", "…and of the second, if there are two")


def ask_files(
    label: str, key: str, *, several: bool = False, paths: int = 1, hint: str | None = None
) -> list[Path]:
    """Files that are uploaded, which the workspace keeps, or named, which stay put."""
    key = f"{key} {st.session_state.get(f'{key} round', 0)}"
    uploaded: Any = st.file_uploader(label, accept_multiple_files=several, key=key, help=hint)
    typed = []
    with st.container(horizontal=True):
        for number, prompt in enumerate(PATH_PROMPTS[:paths], 1):
            name = f"{label}: path {number}"
            typed.append(
                st.text_input(
                    name, key=f"{key} {number}", placeholder=prompt, label_visibility="collapsed"
                )
            )
    kept: dict[str, Path] = st.session_state.setdefault("kept uploads", {})
    files = []
    for upload in uploaded if several else filter(None, [uploaded]):
        if upload.file_id not in kept:
            kept[upload.file_id] = keep_upload(session.workspace(), upload.name, upload.getvalue())
        files.append(kept[upload.file_id])
    files += [_named(path) for text in typed if (path := text.strip(" \"'"))]
    return files if several else files[:1]


def ask_english(label: str, key: str) -> list[Path]:
    """Files of English text or trees, read through once, and recoded if they are not UTF-8."""
    if not (files := ask_files(label, key, several=True)):
        return []
    encoding = ask_encoding(f"{key} encoding")
    checked = [_checked(file, encoding, fingerprint(file)) for file in files]
    st.caption(f"{sum(count for _, count in checked):,} lines of English")
    return [file for file, _ in checked]


def clear_files(key: str) -> None:
    st.session_state[f"{key} round"] = st.session_state.get(f"{key} round", 0) + 1


def ask_encoding(key: str) -> str:
    hint = "Change this only if the text comes out garbled or is refused."
    chosen = st.selectbox(
        "Encoding", ENCODINGS, key=key, accept_new_options=True, help=hint, width=140
    )
    return chosen or "utf-8"


def ask_reading(key: str) -> tuple[str, bool | None]:
    """A table's encoding, and whether its first row is a header."""
    encoding = ask_encoding(f"{key} encoding")
    answers = {"Find out": None, "Headings": True, "Text": False}
    return encoding, answers[st.selectbox("First row", answers, key=f"{key} header", width=130)]


def ask_sheet(table: Table, key: str) -> str | None:
    if len(table.sheets) < 2:
        return None
    return st.selectbox("Sheet", table.sheets, table.sheets.index(table.sheet), key=key, width=130)


def ask_columns(table: Table, language: str, name: str, key: str) -> tuple[int, int] | None:
    """The English and the foreign column, counted from 1. They are filled in if evident."""
    try:
        guess: tuple[int | None, ...] = choose_columns(table, language)
    except InputError:
        if table.width < 2:
            raise
        guess = None, None
    keys = [f"{key} {side} {table.path} {table.sheet} {table.width} {language}" for side in "ab"]

    def describe(column: int) -> str:
        sample = "" if table.header else f": {table.rows[0].cells[column][:24]}"
        return table.heading(column) + sample

    def swap() -> None:
        state = st.session_state
        state[keys[0]], state[keys[1]] = state[keys[1]], state[keys[0]]

    chosen = []
    for label, own, column in zip(("English", name), keys, guess, strict=True):
        st.session_state.setdefault(own, column)
        chosen.append(
            st.selectbox(
                literal(f"{label} column"), range(table.width), None, describe, key=own, width=190
            )
        )
    st.button("Swap sides", key=f"{key} swap", icon=":material/swap_horiz:", on_click=swap)
    english, foreign = chosen
    return None if english is None or foreign is None else (english + 1, foreign + 1)


@st.cache_data(max_entries=20, show_spinner="Reading the text")
def _checked(file: Path, encoding: str, content: str) -> tuple[Path, int]:
    count = sum(1 for _ in read_text(file, encoding))
    if encoding != "utf-8" and file.suffix.lower() != ".xml":
        text = read_whole(file, encoding=encoding)
        file = keep_upload(session.workspace(), file.name.removesuffix(".gz"), text.encode())
    return file, count


def _named(typed: str) -> Path:
    try:
        path = Path(typed).expanduser().resolve()
        if path.is_file():
            return path
    except (OSError, RuntimeError, ValueError):
        pass
    raise InputError("there is no such file on this computer. Check the path.", typed)
