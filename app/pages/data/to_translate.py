"""The sentences that are most worth a translator's time, as a sheet that comes back as pairs."""

from html import escape

import streamlit as st

from app.pages import inputs, session
from app.pages.display import html_table
from app.pages.text import alert, literal
from experiment.postediting.sheets import read_sheet, starts_from_bridge
from experiment.stages.to_translate import USUAL_WORDS, Role, roles_with_text, to_translate
from experiment.text.data import Data
from experiment.workspace.accepted import AcceptedPairs
from runtime.cache import Cache

SHOWN = 25


def show_to_translate(name: str, data: Data) -> None:
    if not (roles := roles_with_text(data)):
        language, bridge = (each.name for each in data.languages)
        where = f"under “{language} text” or “{bridge} text”"
        alert(f"To see which sentences are most worth translating, add some {where}.", "info")
        return
    choice, sheet = st.columns([5, 2], gap="large")
    with choice, session.explaining():
        _show_choice(name, data, roles)
    with sheet, session.explaining():
        _take_sheet(name, data)


def _show_choice(name: str, data: Data, roles: list[Role]) -> None:
    names = {role: getattr(data.languages, role).name for role in roles}
    with (bar := st.container(horizontal=True, vertical_alignment="bottom")):
        role = st.selectbox("Translate from", roles, format_func=names.__getitem__, width=180)
        words = st.number_input("Words to translate", 1, 100_000, USUAL_WORDS, 500, width=180)
    with session.progress_bar() as progress:
        found = to_translate(Cache(progress=progress), data, words, role)
    bar.download_button(
        "Export a sheet",
        found.workbook,
        f"{name}-to-translate.xlsx",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )
    st.caption(f"{literal(str(found))} Those that teach the most for their length come first.")
    rows = (
        [str(rank), escape(each.text), escape(", ".join(each.new_words) or "–")]
        for rank, each in enumerate(found.sentences[:SHOWN], 1)
    )
    html_table(["Rank", names[role], "New words"], rows, numbered=True)


def _take_sheet(name: str, data: Data) -> None:
    key = f"translated {name}"
    if added := st.session_state.pop(f"added {key}", None):
        alert(f"Added {added:,} to the accepted pairs. New runs train on them.", "success")
    if not (files := inputs.ask_files("The sheet, with translations", key)):
        return
    encoding = inputs.ask_encoding(f"{key} encoding {files}")
    reverse = starts_from_bridge(files[0], data.languages, encoding)
    languages = (data.turned() if reverse else data).languages
    rows = read_sheet(files[0], languages, encoding=encoding)
    if st.button(f"Add these {len(rows):,} pairs", disabled=not rows):
        accepted = AcceptedPairs(session.workspace(), name, reverse)
        accepted.accept((row.source, row.translation) for row in rows)
        st.session_state[f"added {key}"] = len(rows)
        inputs.clear_files(key)
        st.rerun()
