"""Asking for files, and for the columns of a table."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from app.pages import session
from app.pages.text import alert, literal
from corpus.errors import InputError
from corpus.languages import Language
from corpus.progress import Note, Step
from corpus.tables.columns import choose_columns
from corpus.tables.sentences import read_sentences
from corpus.tables.table import Table
from corpus.text import WORKBOOKS, format_of, read_whole
from experiment.text.sources import TableSettings
from reorder.formats.files import read_trees, tree_format
from runtime.cache import fingerprint
from workbench.uploads import keep_upload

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
        if upload.file_id not in kept or not kept[upload.file_id].exists():
            kept[upload.file_id] = keep_upload(session.workspace(), upload.name, upload.getvalue())
        files.append(kept[upload.file_id])
    files += [_named(path) for text in typed if (path := text.strip(" \"'"))]
    if len(files) > 1 and not several:
        raise InputError("There is both an upload and a path. Remove one of them.")
    return files


def ask_english(label: str, key: str) -> list[Path]:
    """Files of English text or trees, read through once, and recoded if they are not UTF-8."""
    if not (files := ask_files(label, key, several=True)):
        return []
    encoding = ask_encoding(f"{key} encoding {files}")
    checked = [_checked(file, encoding, fingerprint(file)) for file in files]
    st.caption(f"{sum(count for _, count in checked):,} lines of English")
    return [file for file, _ in checked]


def show_note(event: Step | Note) -> None:
    """A listener that shows what a reader chose."""
    if isinstance(event, Note):
        st.caption(literal(event.text))


def clear_files(key: str) -> None:
    st.session_state[f"{key} round"] = st.session_state.get(f"{key} round", 0) + 1


def ask_encoding(key: str) -> str:
    hint = "Change this only if the text comes out garbled or is refused."
    chosen = st.selectbox(
        "Encoding", ENCODINGS, key=key, accept_new_options=True, help=hint, width=140
    )
    return chosen or "utf-8"


def ask_table(
    file: Path, language: Language, key: str, read: Callable[..., Table | None]
) -> TableSettings | None:
    """How to read a table, or None while a question is open. Answers belong to this file alone.

    `read` is `read_table`, or a reader that gives None for a format without columns.
    """
    content = fingerprint(file)
    key = f"{key} {file} {content}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        encoding = ask_encoding(f"{key} encoding")
        answers = {"Find out": None, "Headings": True, "Text": False}
        header = answers[st.selectbox("First row", answers, key=f"{key} header", width=130)]
        reading: dict[str, Any] = {"encoding": encoding, "header": header}
        if not (table := _table(read, read.__name__, file, language.code, content, reading)):
            return TableSettings(**reading)
        if len(table.sheets) > 1:
            usual = table.sheets.index(table.sheet)
            sheet = st.selectbox("Sheet", table.sheets, usual, key=f"{key} sheet", width=130)
            reading["sheet"] = sheet
            table = _table(read, read.__name__, file, language.code, content, reading) or table
        key = f"{key} {encoding} {table.sheet} {language.code}"
        columns = None if table.doubtful else _ask_columns(table, language, key)
    if table.doubtful:
        line, cells = table.doubtful
        question = f"Does line {line} hold headings or text? Say which under First row."
        alert(f"{question}\n{' | '.join(cells)}", "info")
    elif columns is None:
        alert("Choose the two columns.", "info")
    else:
        choose_columns(table, language.name, columns, progress=show_note)
        return TableSettings(**reading, columns=columns)
    return None


def _ask_columns(table: Table, language: Language, key: str) -> tuple[int, int] | None:
    """The English and the foreign column, counted from 1. They are filled in if evident."""
    try:
        guess: tuple[int | None, ...] = choose_columns(table, language.code)
    except InputError:
        if table.width < 2:
            raise
        guess = None, None
    keys = [f"{key} {side} {table.header} {table.width}" for side in "ab"]

    def describe(column: int) -> str:
        return table.heading(column) + ("" if table.header else f": {table.label(column)}")

    def swap() -> None:
        state = st.session_state
        state[keys[0]], state[keys[1]] = state[keys[1]], state[keys[0]]

    chosen = []
    for label, own, column in zip(("English", language.name), keys, guess, strict=True):
        st.session_state.setdefault(own, column)
        chosen.append(
            st.selectbox(
                literal(f"{label} column"), range(table.width), None, describe, key=own, width=190
            )
        )
    st.button("Swap sides", key=f"{key} swap", icon=":material/swap_horiz:", on_click=swap)
    english, foreign = chosen
    return None if english is None or foreign is None else (english + 1, foreign + 1)


@st.cache_resource(max_entries=4, show_spinner="Reading the table")
def _table(
    _read: Callable[..., Table | None],
    reader: str,
    file: Path,
    language: str,
    content: str,
    reading: dict[str, Any],
) -> Table | None:
    return _read(file, language, **reading)


@st.cache_data(max_entries=20, show_spinner="Reading the text")
def _checked(file: Path, encoding: str, content: str) -> tuple[Path, int]:
    if tree_format(file):
        count = sum(1 for _ in read_trees(file, encoding=encoding))
    else:
        count = sum(1 for _ in read_sentences(file, "en", encoding=encoding, progress=show_note))
    if encoding != "utf-8" and format_of(file) not in (".xml", ".tmx", *WORKBOOKS):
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
