"""Choosing what a new run starts from."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from app.job_text import describe_needs
from app.pages import session
from app.pages.address import on_real_change
from app.pages.text import alert, literal, plain
from corpus.sample.pairs import LABEL
from experiment.config import load_experiment, shipped_experiments
from experiment.needs import needs
from experiment.settings import format_settings
from runtime.cache import fingerprint
from workbench.run_templates import RunTemplate

KINDS = {"corpus": "From a corpus", "experiment": "From a shipped experiment"}
STATES = {"here": "at hand", "download": "to download", "bring": "to bring", "missing": "missing"}

WidgetState = Callable[[str], dict[str, Any]]
"""Gives a widget its key, and says how long it keeps what the user put in."""


def choose_template() -> RunTemplate:
    if name := st.query_params.get("clone"):
        return _clone(name)
    st.session_state["template"] = "experiment" if "experiment" in st.query_params else "corpus"
    kind = st.radio(
        "Start from",
        KINDS,
        format_func=KINDS.__getitem__,
        horizontal=True,
        key="template",
        on_change=on_real_change(_put_kind_in_address),
        label_visibility="collapsed",
    )
    return _shipped() if kind == "experiment" else _corpus()


def _put_kind_in_address() -> None:
    st.query_params.from_dict({st.session_state["template"]: ""})


def widget_state(template: RunTemplate) -> WidgetState:
    """A clone is always opened with its original's settings. Other forms wait for a return."""
    form = [template.kind, template.name, format_settings(template.experiment.data)]
    if is_clone := template.kind == "clone":
        opening = st.query_params.get("seeds"), st.session_state.get("clones opened")
        form += [format_settings(template.experiment), str(opening)]
    digest, scope = fingerprint(form), "page" if is_clone else "session"
    return lambda widget: {"key": f"{widget} {digest}", "persist_state": scope}


def open_clone(name: str) -> None:
    st.session_state["clones opened"] = st.session_state.get("clones opened", 0) + 1
    st.query_params.from_dict({"clone": name})


def _corpus() -> RunTemplate:
    name, data = session.choose_corpus()
    if data.is_sample:
        alert(LABEL, "info")
        to_tanaka = partial(st.query_params.from_dict, {"corpus": "tanaka"})
        st.button("Use real data: Tanaka →", on_click=to_tanaka, type="tertiary")
    else:
        st.caption(literal(data.description))
    return RunTemplate.of_corpus(session.workspace(), name, data)


def _shipped() -> RunTemplate:
    shipped = {name: load_experiment(name) for name in shipped_experiments()}
    wanted = {name: needs(experiment) for name, experiment in shipped.items()}
    labels = {name: f"{name} ({describe_needs(found)})" for name, found in wanted.items()}
    name = session.choose("Experiment", list(shipped), "experiment", format_func=labels.get)
    st.caption(literal(shipped[name].description))
    if shipped[name].data.is_sample:
        alert(LABEL, "info")
    with st.expander("Its data"):
        plain("\n".join(f"{need.name}: {STATES[need.state]}" for need in wanted[name]))
        st.caption(literal(". ".join(dict.fromkeys(n.credit for n in wanted[name] if n.credit))))
    return RunTemplate(session.workspace(), "experiment", name, shipped[name])


def _clone(name: str) -> RunTemplate:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"A clone of **{literal(name)}**", width="stretch")
        st.button("Start afresh", on_click=st.query_params.clear)
    template = RunTemplate.of_run(session.workspace(), name)
    st.caption("Change what you like. Whatever the two runs share is not done twice.")
    return template
