"""Removing and renaming a user's things. Every page asks first, and offers the same way back."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from app.pages import session
from app.pages.text import literal, plain
from experiment.workspace.trash import Removal, empty_trash, removals, restore

LAST, QUESTION = "last removal", "open question"


def remove_button(
    label: str, action: Callable[[], object], *, key: str, text: str = "Remove"
) -> None:
    """`label` reads like "the corpus 'tr-en'", and `action` puts that thing in the trash."""
    question = "Remove", partial(_removal, label, action)
    st.button(text, key=key, type="tertiary", on_click=_ask, args=question)


def rename_button(label: str, name: str, action: Callable[[str], object], *, key: str) -> None:
    question = "Rename", partial(_renaming, label, name, action)
    st.button("Rename", key=key, type="tertiary", on_click=_ask, args=question)


def show_question() -> None:
    """Every run of the page draws the open question, or else a timer would close it."""
    if (context := get_script_run_ctx()) and context.is_history_navigation:
        _forget_question()  # it was about the page that the Back button has left
    if question := st.session_state.get(QUESTION):
        title, body = question
        st.dialog(title, on_dismiss=_forget_question)(lambda: body())()


def show_undo() -> None:
    """The way back from this tab's last removal, for as long as that is in the trash."""
    removal: Removal | None = st.session_state.get(LAST)
    with st.container(key="undo", horizontal=True, vertical_alignment="center"):
        if removal and removal.folder.exists():
            st.text(f"Removed {removal.label}.")
            _restore_button(removal, "Undo")
            st.button("Close", type="tertiary", on_click=st.session_state.pop, args=[LAST, None])


def show_trash() -> None:
    if not (found := removals(session.workspace())):
        return
    with st.expander(f"Trash ({len(found):,})", key="trash"):
        for removal in found:
            with st.container(horizontal=True, vertical_alignment="center"):
                _restore_button(removal, "Restore")
                plain(f"{removal.label}, removed on {removal.time.astimezone():%Y-%m-%d at %H:%M}")
        question = "Empty the trash", partial(_emptying, found)
        st.button("Empty the trash", on_click=_ask, args=question)


def _restore_button(removal: Removal, text: str) -> None:
    if st.button(text, key=f"{text} {removal.folder.name}"):
        with session.explaining():
            restore(session.workspace(), removal)
            st.rerun()


def _ask(title: str, body: Callable[[], None]) -> None:
    st.session_state[QUESTION] = title, body


def _forget_question() -> None:
    st.session_state.pop(QUESTION, None)


def _close() -> None:
    _forget_question()
    st.rerun()


def _removal(label: str, action: Callable[[], object]) -> None:
    plain(f"Remove {label}? You can restore it from the trash on the Start page.")
    if _confirmed("Yes, remove it"):
        with session.explaining():
            earlier = removals(session.workspace())
            action()
            for removal in removals(session.workspace())[:1]:
                if removal not in earlier:
                    st.session_state[LAST] = removal
            _close()


def _renaming(label: str, name: str, action: Callable[[str], object]) -> None:
    with st.form(f"rename {label}", border=False):
        new = st.text_input(literal(f"New name for {label}"), name).strip()
        if st.form_submit_button("Rename", type="primary"):
            with session.explaining():
                if new != name:
                    action(new)
                _close()


def _emptying(shown: list[Removal]) -> None:
    plain("\n".join(["Delete these for good?", *(f"• {removal.label}" for removal in shown)]))
    if _confirmed("Yes, delete them"):
        empty_trash(session.workspace(), shown)
        _close()


def _confirmed(text: str) -> bool:
    row = st.container(horizontal=True)
    confirmed = row.button(text, type="primary")
    if row.button("Cancel"):
        _close()
    return confirmed
