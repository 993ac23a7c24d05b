"""What every page needs: the workspace, the chosen corpus, progress bars and errors."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from app.pages.text import alert, literal
from corpus.errors import InputError
from corpus.progress import Note, Progress, Step
from experiment.workspace import Workspace

_workspace: Workspace


def use(opened: Workspace) -> None:
    global _workspace
    _workspace = opened


def workspace() -> Workspace:
    return _workspace


def explain(error: Exception) -> bool:
    """Show a user's mistake as one message. Any other error keeps its traceback."""
    if isinstance(error, InputError):
        alert(str(error))
    return isinstance(error, InputError)


@contextmanager
def explaining() -> Iterator[None]:
    """Show a mistake where it happens, and go on with the rest of the page."""
    try:
        yield
    except InputError as error:
        explain(error)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar for work done inside the page. It appears only if there is work, then goes."""
    place = st.empty()

    def show(event: Step | Note) -> None:
        if isinstance(event, Step):
            place.progress(min(1, event.done / (event.total or 1e99)), literal(event.task))

    try:
        yield show
    finally:
        place.empty()
