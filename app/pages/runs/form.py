"""The form that fills in an experiment and launches it."""

import re
from typing import Any

import streamlit as st

from app.pages import session
from app.pages.navigation import page
from app.pages.text import alert, literal
from corpus.errors import InputError
from corpus.sample.pairs import LABEL
from experiment.config import Experiment, load_experiment, shipped_experiments
from experiment.jobs.launch import free_name, launch
from experiment.settings import format_settings, validated
from experiment.systems import SYSTEMS
from experiment.text.data import Data
from experiment.workspace.user_lexicon import lexicon_settings

PRESETS = {
    "quick": "A first answer in minutes",
    "default": "Sized to your data",
    "paper": "As published; slow",
}


def new_run() -> None:
    workspace = session.workspace()
    corpus, data = session.choose_corpus()
    st.caption(literal(data.description))
    if data.is_sample:
        alert(LABEL, "info")
        st.page_link(
            page("runs"), label="Use real data: Tanaka →", query_params={"corpus": "tanaka"}
        )
    usual = _usual_experiment(data)
    rules, source = session.choose_rules(help="Your saved rule sets, then shipped ones.")
    table = {
        **usual.model_dump(exclude={"description"}),
        **_choices(corpus, usual),
        "rules": source,
        "lexicon": lexicon_settings(workspace, data.source_language),
        "corrections": workspace.root / "corrections",
    }
    experiment = validated(table, Experiment)
    # The proposed name stays until the settings change, so a double click asks for one run.
    proposals = st.session_state.setdefault("proposed names", {})
    settings = format_settings(experiment)
    proposal = proposals.setdefault(settings, free_name(workspace, f"{corpus}-{rules}"))
    name = st.text_input("Name", placeholder=proposal).strip() or proposal
    with st.container(horizontal=True):
        start = st.button("Start run", type="primary", icon=":material/play_arrow:")
        st.download_button(
            "Settings as TOML", settings, "experiment.toml", help="For `reorderlab run`."
        )
    if start:
        launch(workspace, name, experiment)


def _usual_experiment(data: Data) -> Experiment:
    """The first shipped experiment on this data, or else the defaults."""
    shipped = map(load_experiment, shipped_experiments())
    return next((each for each in shipped if each.data == data), Experiment(data=data))


def _choices(corpus: str, usual: Experiment) -> dict[str, Any]:
    def kept(name: str) -> dict[str, Any]:
        return {"key": f"{name} for {corpus}", "persist_state": "session"}

    about = "\n\n".join(f"**{name}**: {system.description}." for name, system in SYSTEMS.items())
    systems = st.pills(
        "Systems",
        list(SYSTEMS),
        selection_mode="multi",
        default=usual.systems,
        help=about,
        wrap=True,
        **kept("systems"),
    )
    if not systems:
        raise InputError("Choose at least one system.")
    if asked := st.query_params.pop("pairs", None):  # chosen on the Data or Lexicon page
        st.session_state[f"pairs for {corpus}"] = asked.removeprefix("all")
    left, right = st.columns(2)
    pairs = left.text_input(
        "Real pairs",
        " ".join(map(str, usual.pairs)),
        placeholder="all",
        help="The English of the other pairs serves as monolingual text. Give several amounts, "
        "such as 3000 6000, to compare them.",
        **kept("pairs"),
    )
    seeds = right.number_input(
        "Seeds", 1, 10, help="Train each system this often, to see what is chance.", **kept("seeds")
    )
    preset = st.radio(
        "Training",
        list(PRESETS),
        list(PRESETS).index(usual.model.preset),
        captions=list(PRESETS.values()),
        horizontal=True,
        **kept("preset"),
    )
    with st.expander("More settings"):
        lines = st.number_input(
            "Monolingual lines",
            1,
            None,
            usual.monolingual_lines,
            1000,
            placeholder="all",
            **kept("lines"),
        )
        architecture = st.radio("Model", ["lstm", "transformer"], horizontal=True, **kept("model"))
        epochs = st.number_input(
            "Epochs", 1, 10_000, None, placeholder="automatic", **kept("epochs")
        )
        reverse = st.checkbox(
            "Translate from English", help="As pre-ordering English needs.", **kept("reverse")
        )
    return {
        "reverse": reverse,
        "systems": [name for name in SYSTEMS if name in systems],
        "pairs": re.sub(r",(?=\d{3}\b)", "", pairs).replace(",", " ").split(),
        "seeds": list(range(1, seeds + 1)),
        "monolingual_lines": lines,
        "model": {"preset": preset, "architecture": architecture, "epochs": epochs},
    }
