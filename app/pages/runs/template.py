"""What a new run starts from: a corpus, a shipped experiment, or a run to clone."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from app.job_text import describe_needs
from app.pages import session
from app.pages.text import alert, literal, plain
from corpus.sample.pairs import LABEL
from experiment.config import Experiment, load_experiment, shipped_experiments
from experiment.jobs.changes import with_own_work
from experiment.jobs.listing import find_job
from experiment.results import SETTINGS
from experiment.settings import format_settings
from experiment.systems import RECOMMENDED
from experiment.text.needs import needs
from runtime.cache import fingerprint
from runtime.sections import Section

USUAL_SYSTEMS = ("sup", "no-reorder", "reorder", RECOMMENDED)
KINDS = {"corpus": "From a corpus", "experiment": "From a shipped experiment"}
MAX_SEEDS = 10
SEEDS = {str(count): count for count in range(1, MAX_SEEDS + 1)}
STATES = {"here": "at hand", "download": "to download", "bring": "to bring", "missing": "missing"}


@dataclass(frozen=True)
class Template:
    kind: str
    """`corpus`, `experiment` or `clone`, as in the page's address."""
    name: str
    experiment: Experiment
    opening: str = ""
    """Tells this form from an earlier one that was opened under the same name."""
    seeds: int | None = None
    """How many a link asked for."""

    def key(self, widget: str) -> str:
        return f"{widget} for {self.kind} {self.name} {self.opening}"

    def kept(self, widget: str) -> dict[str, Any]:
        """A clone is always opened with its original's settings. Other forms wait for a return."""
        scope = "page" if self.kind == "clone" else "session"
        return {"key": self.key(widget), "persist_state": scope}


def choose_origin() -> Template:
    if name := st.query_params.get("clone"):
        return _clone(name)
    st.session_state["origin"] = "experiment" if "experiment" in st.query_params else "corpus"
    kind = st.radio(
        "Start from",
        list(KINDS),
        format_func=KINDS.__getitem__,
        horizontal=True,
        key="origin",
        on_change=_switch,
        label_visibility="collapsed",
    )
    return _shipped() if kind == "experiment" else _corpus()


def open_clone(name: str) -> None:
    st.session_state["clones opened"] = st.session_state.get("clones opened", 0) + 1
    st.query_params.from_dict({"clone": name})


def _switch() -> None:
    st.query_params.from_dict({st.session_state["origin"]: ""})


def _corpus() -> Template:
    name, data = session.choose_corpus()
    st.caption(literal(data.description))
    if data.is_sample:
        alert(LABEL, "info")
        real = [{"corpus": "tanaka"}]
        st.button(
            "Use real data: Tanaka →",
            on_click=st.query_params.from_dict,
            args=real,
            type="tertiary",
        )
    # The amounts and the preset are those of the plainest shipped experiment on this data.
    shipped = map(load_experiment, sorted(shipped_experiments(), key=len))
    usual = next((each for each in shipped if each.data == data and not each.reverse), None)
    kept = usual.model_dump(include={"pairs", "monolingual_lines", "model"}) if usual else {}
    experiment = Experiment(data=data, systems=USUAL_SYSTEMS, **kept)
    return Template("corpus", name, with_own_work(session.workspace(), experiment), _digest(data))


def _shipped() -> Template:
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
    return Template("experiment", name, shipped[name])


def _clone(name: str) -> Template:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"A clone of **{literal(name)}**", width="stretch")
        st.button("Start afresh", on_click=st.query_params.clear)
    experiment = load_experiment(find_job(session.workspace(), name).run / SETTINGS)
    st.caption("Change what you like. Whatever the two runs share is not done twice.")
    seeds = SEEDS.get(st.query_params.get("seeds", ""))
    opening = f"{_digest(experiment)} {seeds} {st.session_state.get('clones opened')}"
    return Template("clone", name, experiment, opening, seeds)


def _digest(settings: Section) -> str:
    return fingerprint(format_settings(settings))
