"""Removing and renaming a user's things. Every page asks first, and offers the same way back."""

from collections.abc import Callable

import streamlit as st

from app.pages import session
from app.pages.text import literal, plain
from experiment.workspace.trash import Removal, empty_trash, removals, restore

LAST = "last removal"


def remove_button(
    label: str, action: Callable[[], object], *, key: str, text: str = "Remove"
) -> None:
    """`label` reads like "the corpus 'tr-en'", and `action` puts that thing in the trash."""
    if st.button(text, key=key, type="tertiary"):
        ask_to_remove(label, action)


@st.dialog("Remove")
def ask_to_remove(label: str, action: Callable[[], object]) -> None:
    plain(f"Remove {label}? You can restore it from the trash on the Start page.")
    if _confirmed("Yes, remove it"):
        with session.explaining():
            earlier = removals(session.workspace())
            action()
            for removal in removals(session.workspace())[:1]:
                if removal not in earlier:
                    st.session_state[LAST] = removal
            st.rerun()


def rename_button(label: str, name: str, action: Callable[[str], object], *, key: str) -> None:
    if st.button("Rename", key=key, type="tertiary"):
        _ask_for_name(label, name, action)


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
                plain(f"{removal.time.astimezone():%Y-%m-%d %H:%M}  Removed {removal.label}")
                _restore_button(removal, "Restore")
        if st.button("Empty the trash"):
            _ask_to_empty(found)


def _restore_button(removal: Removal, text: str) -> None:
    if st.button(text, key=f"{text} {removal.folder.name}"):
        with session.explaining():
            restore(session.workspace(), removal)
            st.rerun()


@st.dialog("Rename")
def _ask_for_name(label: str, name: str, action: Callable[[str], object]) -> None:
    with st.form(f"rename {label}", border=False):
        new = st.text_input(literal(f"New name for {label}"), name).strip()
        if st.form_submit_button("Rename", type="primary"):
            with session.explaining():
                if new != name:
                    action(new)
                st.rerun()


@st.dialog("Empty the trash")
def _ask_to_empty(shown: list[Removal]) -> None:
    plain("\n".join(["Delete these for good?", *(f"• {removal.label}" for removal in shown)]))
    if _confirmed("Yes, delete them"):
        empty_trash(session.workspace(), shown)
        st.rerun()


def _confirmed(text: str) -> bool:
    row = st.container(horizontal=True)
    confirmed = row.button(text, type="primary")
    if row.button("Cancel"):
        st.rerun()
    return confirmed
