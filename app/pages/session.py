"""What every page needs: the workspace, the chosen corpus, progress bars and errors."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st

from app.pages.address import on_real_change
from app.pages.text import alert, literal
from corpus.errors import InputError
from corpus.files import explained
from corpus.progress import Note, Progress, Step
from experiment.workspace import uploads
from experiment.workspace.folder import Workspace

if TYPE_CHECKING:
    from experiment.text.data import Data

_workspace: Workspace


def use(opened: Workspace) -> None:
    global _workspace
    _workspace = opened


def workspace() -> Workspace:
    return _workspace


def without_folders(message: str) -> str:
    """Name uploads as their owner knows them."""
    folder = re.escape(str(workspace().root / uploads.FOLDER))
    return re.sub(rf"{folder}.[0-9a-f]+.", "", message)


def explain(error: Exception) -> bool:
    """Show a user's mistake, or a full disk, as one message. Other errors keep their traceback."""
    shown = explained(error) if isinstance(error, OSError) else error
    if isinstance(shown, InputError):
        alert(without_folders(str(shown)))
    return isinstance(shown, InputError)


@contextmanager
def explaining() -> Iterator[None]:
    """Show a mistake where it happens, and go on with the rest of the page."""
    try:
        yield
    except (InputError, OSError) as error:
        explain(error)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar for work done inside the page. It appears only if there is work, then goes."""
    place = st.empty()

    def show(event: Step | Note) -> None:
        if isinstance(event, Step):
            place.progress(event.share, literal(event.task))

    try:
        yield show
    finally:
        place.empty()


def choose(label: str, options: Sequence[str], key: str, **settings: Any) -> str:
    """A select box whose choice follows the user across pages, and stays in the address.

    If the address names something that is gone, nothing else is opened in its place.
    """
    memory, widget, picked = f"chosen {key}", f"{key} box", f"picked {key}"
    remembered = st.session_state.get(memory)
    asked = st.session_state.pop(picked, None) or st.query_params.get(key)
    wanted = asked or (remembered if remembered in options else options[0])
    st.session_state[widget] = wanted if wanted in options else None

    @on_real_change
    def changed() -> None:
        st.query_params[key] = st.session_state[picked] = st.session_state[widget] or ""

    chosen: str | None = st.selectbox(label, options, key=widget, on_change=changed, **settings)
    if chosen is None:
        raise gone(label, str(wanted))
    st.session_state[memory] = chosen
    if st.query_params.get(key) != chosen:
        st.query_params[key] = chosen
    return chosen


def gone(label: str, name: str) -> InputError:
    cause = f"{label}: there is no '{name}' here. It may have been removed, renamed or changed."
    return InputError(f"{cause} Choose another, or look in the trash on the Start page.")


def choose_corpus(**settings: Any) -> tuple[str, "Data"]:
    from experiment.workspace.corpora import corpus_files, load_corpus

    name = choose("Corpus", list(corpus_files(workspace())), "corpus", **settings)
    return name, _following_its_bridge(load_corpus(name, workspace()))


def corpus_in_view() -> "Data | None":
    """What `choose_corpus` will give, for a widget that stands before it. None if it fails."""
    from experiment.workspace.corpora import corpus_files, load_corpus

    names, state = list(corpus_files(workspace())), st.session_state
    remembered = state["chosen corpus"] if state.get("chosen corpus") in names else names[0]
    name = state.get("picked corpus") or st.query_params.get("corpus") or remembered
    with suppress(InputError, OSError):
        return _following_its_bridge(load_corpus(name, workspace())) if name in names else None
    return None


def _following_its_bridge(data: "Data") -> "Data":
    """Each bridge has its own chosen rule set."""
    state, bridge = st.session_state, data.languages.bridge.code
    if (last := state.setdefault("bridge", bridge)) != bridge:
        state["bridge"], state[f"rules for {last}"] = bridge, state.get("chosen rules")
        if st.query_params.get("rules") == state.get("chosen rules"):
            st.query_params.pop("rules", None)
        state["chosen rules"] = state.get(f"rules for {bridge}")
    return data


def choose_rules(data: "Data", **settings: Any) -> tuple[str, Path | str]:
    """A saved or shipped rule set for the corpus: its name, and what `load_rules` takes for it."""
    from experiment.workspace.rule_sets import rule_sources

    sources = rule_sources(workspace(), data, keep=st.query_params.get("rules"))
    names = sorted(sources, key=lambda name: (isinstance(sources[name], str), name != "head-final"))
    name = choose("Rules", names, "rules", **settings)
    return name, sources[name]
