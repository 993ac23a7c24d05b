"""Asking for files, and for the columns of a table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Any, TypeVar

import streamlit as st

from app.pages import session
from app.pages.text import alert, literal
from corpus.errors import InputError
from corpus.languages import Language, LanguagePair
from corpus.progress import Note, Step
from corpus.scripture.books import holds_books
from corpus.tables.columns import choose_columns
from corpus.tables.table import Table
from experiment.text.sources import TableSettings
from experiment.workspace.uploads import keep_upload
from runtime.cache import fingerprint
from workbench.corpus_import import checked_text

T = TypeVar("T")

ENCODINGS = (
    "utf-8", "utf-16", "shift_jis", "euc-jp", "euc-kr", "gb18030",
    "windows-1252", "windows-1254", "windows-1256",
)  # fmt: skip
TEXT_FORMATS = "Plain text, USFM, verses, interlinear text, JSON lines or a column of a table."
PATH_PROMPTS = ("…or the path of a file on this computer", "…and of the second, if there are two")


def ask_files(
    label: str, key: str, *, several: bool = False, paths: int = 1, hint: str | None = None
) -> list[Path]:
    """Files that are uploaded, which the workspace keeps, or named, which stay put."""
    key = f"{key} {st.session_state.get(f'{key} round', 0)}"
    # A restarted server has lost the uploads, so the box must not go on listing them.
    box = f"{key} {st.session_state.setdefault('upload session', token_hex(8))}"
    uploaded: Any = st.file_uploader(label, accept_multiple_files=several, key=box, help=hint)
    row, typed = st.container(horizontal=True), []
    for number, prompt in enumerate(PATH_PROMPTS[:paths], 1):
        name, own = f"{label}: path {number}", f"{key} {number}"
        typed.append(
            row.text_input(name, key=own, placeholder=prompt, label_visibility="collapsed")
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


def ask_monolingual(label: str, key: str, language: Language) -> list[Path]:
    """Files of text or trees, read through once, and recoded if they are not UTF-8."""
    if not (files := ask_files(label, key, several=True, hint=TEXT_FORMATS)):
        return []
    encoding = ask_encoding(f"{key} encoding {files}")
    check = partial(checked_text, workspace=session.workspace(), progress=show_note)
    files, lines = read_once(check, files, encoding, language)
    st.caption(f"{lines:,} lines of {literal(language.name)}")
    return files


def read_once(read: Callable[..., T], *arguments: object) -> T:
    """`read(*arguments)`, which is called again only if they or the files among them change."""
    found: T = _read(f"{read} {arguments} {fingerprint(arguments)}", partial(read, *arguments))
    return found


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
    file: Path, languages: LanguagePair, key: str, read: Callable[..., Table | None]
) -> TableSettings | None:
    """How to read a table, or None while a question is open. Answers belong to this file alone.

    `read` is `read_table`, or a reader that gives None for a format without columns.
    """
    key = f"{key} {file} {fingerprint(file)}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        encoding = ask_encoding(f"{key} encoding")
        answers = {"Find out": None, "Headings": True, "Text": False}
        header = answers[st.selectbox("First row", answers, key=f"{key} header", width=130)]
        reading: dict[str, Any] = {"encoding": encoding, "header": header}
        if not (table := read_once(partial(read, **reading), file, languages)):
            return TableSettings(**reading)
        if len(table.sheets) > 1:
            usual = table.sheets.index(table.sheet)
            reading["sheet"] = st.selectbox(
                "Sheet", table.sheets, usual, key=f"{key} sheet", width=130
            )
            table = read_once(partial(read, **reading), file, languages) or table
        key = f"{key} {encoding} {table.sheet} {languages}"
        columns = None if table.doubtful else _ask_columns(table, key)
    if table.doubtful:
        line, cells = table.doubtful
        question = f"Does line {line} hold headings or text? Say which under First row."
        alert(f"{question}\n{' | '.join(cells)}", "info")
    elif columns is None:
        alert("Choose the two columns.", "info")
    else:
        choose_columns(table, columns, progress=show_note)
        return TableSettings(**reading, columns=columns)
    return None


def _ask_columns(table: Table, key: str) -> tuple[int, int] | None:
    """The bridge's column and the language's, counted from 1. They are filled in if evident."""
    try:
        guess: tuple[int | None, ...] = choose_columns(table)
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
    for side, own, column in zip(reversed(table.languages), keys, guess, strict=True):
        st.session_state.setdefault(own, column)
        label = literal(f"{side.name} column")
        chosen.append(st.selectbox(label, range(table.width), None, describe, key=own, width=190))
    st.button("Swap sides", key=f"{key} swap", icon=":material/swap_horiz:", on_click=swap)
    bridge, language = chosen
    return None if bridge is None or language is None else (bridge + 1, language + 1)


@st.cache_resource(max_entries=12, show_spinner="Reading")
def _read(key: str, _call: Callable[[], Any]) -> Any:
    return _call()


def _named(typed: str) -> Path:
    try:
        path = Path(typed).expanduser().resolve()
        if path.is_file() or holds_books(path):
            return path
    except (OSError, RuntimeError, ValueError):
        pass
    raise InputError("there is no such file on this computer. Check the path.", typed)
