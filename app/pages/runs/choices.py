"""The widgets that change an experiment: its grid, its training, and where it runs."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import streamlit as st

from app.pages import session
from app.pages.runs.template import WidgetState
from app.pages.text import alert, literal
from corpus.errors import InputError
from experiment.config import CEILING, Experiment
from experiment.jobs.changes import changed, with_own_work
from experiment.jobs.job import Placement
from experiment.jobs.queue import cores_for_jobs
from experiment.settings import validated
from experiment.stages.learned_rules import LEARNED
from experiment.systems import RECOMMENDED, SYSTEMS
from experiment.workspace.parsers import parser_name
from experiment.workspace.rule_sets import rule_sources
from nmt.pretrained.hub import RECOMMENDATION
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import default_parser
from workbench.run_templates import RunTemplate

PRESETS = {
    "quick": "A first answer in minutes",
    "default": "Sized to your data",
    "paper": "As published; slow",
}
ARCHITECTURES = ["lstm", "transformer"]
MAX_SEEDS = 10
SEEDS = {str(count): count for count in range(1, MAX_SEEDS + 1)}


def choose_settings(template: RunTemplate, state: WidgetState) -> tuple[Experiment, Placement]:
    """Every widget is drawn before a mistake is raised, so that it can be mended."""
    base, workspace = template.experiment, template.workspace
    grid = _grid(template, state)
    usual, about = list(PRESETS).index(base.model.preset), list(PRESETS.values())
    preset = st.radio(
        "Training", PRESETS, usual, captions=about, horizontal=True, **state("preset")
    )
    with st.expander("More settings"):
        more = _more(base, preset, state)
        if template.kind != "corpus" and st.checkbox(
            "Use my lexicon and corrections as they are now", **state("own work")
        ):
            base = with_own_work(workspace, base)
        more["parser"] = _parser(base, state)
        changes = st.text_area(
            "Any other settings",
            placeholder="model.dropout = 0.3",
            help="One on each line, as in an experiment's TOML file.",
            height=68,
            **state("others"),
        )
        placement = _placement()
    for key, what in (("systems", "system"), ("rules", "rule set")):
        if not grid[key]:
            raise InputError(f"Choose at least one {what}.")
    more["ceiling"] &= CEILING in grid["systems"]
    experiment = validated({**base.model_dump(), **grid, **more}, Experiment)
    return changed(workspace, experiment, changes.splitlines()), placement


def _grid(template: RunTemplate, state: WidgetState) -> dict[str, Any]:
    base = template.experiment
    systems = st.pills(
        "Systems",
        list(SYSTEMS),
        selection_mode="multi",
        default=base.systems,
        format_func=lambda name: f"{name} (recommended)" if name == RECOMMENDED else name,
        help="\n\n".join(f"**{name}**: {each.description}." for name, each in SYSTEMS.items()),
        wrap=True,
        **state("systems"),
    )
    rules = _rules(template, state("rules"))
    if asked := st.query_params.pop("pairs", None):  # chosen on the Data or Lexicon page
        st.session_state[state("pairs")["key"]] = asked.removeprefix("all")
    left, right = st.columns(2)
    pairs = left.text_input(
        "Real pairs",
        "" if asked else " ".join(map(str, base.pairs)),
        placeholder="all",
        help="The other pairs give monolingual text. Name several amounts, such as 3000 6000, "
        "to compare them.",
        **state("pairs"),
    )
    seeds = right.number_input(
        "Seeds",
        1,
        max(MAX_SEEDS, len(base.seeds)),
        SEEDS.get(st.query_params.get("seeds", ""), len(base.seeds)),
        help="Train each system this often, to see what is chance.",
        **state("seeds"),
    )
    same = set(systems) == set(base.systems)
    return {
        "systems": base.systems if same else [name for name in SYSTEMS if name in systems],
        "rules": rules,
        "pairs": re.sub(r",(?=\d{3}\b)", "", pairs).replace(",", " ").split(),
        "seeds": template.seeds(seeds),
    }


def _rules(template: RunTemplate, state: dict[str, Any]) -> list[Path | str]:
    linked = st.query_params.get("rules")
    sources = rule_sources(template.workspace, template.experiment.data, keep=linked)
    sources.setdefault(LEARNED, LEARNED)
    if template.kind == "corpus":
        # Start with the set that is open on the other pages, or else the user's last.
        asked = linked or st.session_state.get("chosen rules")
        own = (name for name, source in sources.items() if isinstance(source, Path))
        first = [asked if asked in sources else next(own, "head-final")]
        if linked and linked not in sources:
            alert(str(session.gone("Rules", linked)), "warning")
            first = []
        state["key"] += f" from {first}"
    else:
        named = template.rule_sets()
        sources, first = named | sources, list(named)
    about = (
        "Your saved rule sets, then shipped ones. With `learned`, the run learns its rules from "
        "its training pairs. Choose several to compare them."
    )
    chosen = st.multiselect("Rules", list(sources), first, help=about, select_all=False, **state)
    return [sources[name] for name in chosen]


def _more(base: Experiment, preset: str, state: WidgetState) -> dict[str, Any]:
    left, right = st.columns(2)
    lines = left.number_input(
        "Monolingual lines",
        1,
        None,
        base.monolingual_lines,
        1000,
        placeholder="all",
        **state("lines"),
    )
    epochs = right.number_input(
        "Epochs", 1, 10_000, base.model.epochs, placeholder="automatic", **state("epochs")
    )
    shape = ARCHITECTURES.index(base.model.architecture)
    architecture = st.radio("Model", ARCHITECTURES, shape, horizontal=True, **state("model"))
    pretrained = st.text_input(
        "Pretrained model",
        base.model.pretrained or "",
        placeholder="none: train a new one",
        help="A sequence-to-sequence model's name on Hugging Face, or its folder, to fine-tune.",
        **state("pretrained"),
    )
    st.caption(RECOMMENDATION)
    label = f"Translate from {literal(base.data.languages.bridge.name)}"
    reverse = st.checkbox(label, base.reverse, **state("reverse"))
    ceiling = st.checkbox(
        f"Also train {CEILING} on all the pairs",
        base.ceiling,
        help="It shows how far real data alone would go.",
        **state("ceiling"),
    )
    model = {**asdict(base.model), "preset": preset, "architecture": architecture, "epochs": epochs}
    model["pretrained"] = pretrained.strip(" \"'") or None
    return {"reverse": reverse, "ceiling": ceiling, "monolingual_lines": lines, "model": model}


def _parser(base: Experiment, state: WidgetState) -> str | None:
    bridge, own = base.data.languages.bridge, state("parser")
    own["key"] += f" from {base.parser}"
    typed = st.text_input(
        "Parser",
        base.parser or "",
        placeholder=default_parser(RuleSet(language=bridge.code)) or "none: the corpus's own trees",
        help=f"A spaCy model's name or folder for {literal(bridge.name)}, or benepar:FOLDER.",
        **own,
    )
    return parser_name(typed) or None


def _placement() -> Placement:
    left, right = st.columns([1, 2])
    cores = left.number_input(
        "Cores",
        1,
        cores_for_jobs(),
        None,
        placeholder="automatic",
        help="Runs that leave cores free go side by side.",
        key="cores",
        persist_state="session",
    )
    cluster = right.text_input(
        "Cluster",
        placeholder="none: this machine",
        help="A Dask scheduler's address, or the path of a TOML file of Slurm jobs.",
        key="cluster",
        persist_state="session",
    )
    return Placement(cores, cluster.strip(" \"'") or None)
