"""The widgets that change an experiment: its grid, its training, and where it runs."""

import re
from dataclasses import asdict
from itertools import count, islice
from pathlib import Path
from typing import Any

import streamlit as st

from app.pages import session
from app.pages.runs.template import MAX_SEEDS, Template
from app.pages.text import alert
from corpus.errors import InputError
from experiment.config import CEILING, Experiment
from experiment.jobs.changes import changed, with_own_work
from experiment.jobs.job import Placement
from experiment.jobs.queue import cores_for_jobs
from experiment.settings import validated
from experiment.systems import RECOMMENDED, SYSTEMS
from experiment.workspace.rule_sets import rule_sources

PRESETS = {
    "quick": "A first answer in minutes",
    "default": "Sized to your data",
    "paper": "As published; slow",
}
ARCHITECTURES = ["lstm", "transformer"]


def choose_settings(origin: Template) -> tuple[Experiment, Placement]:
    """Every widget is drawn before a mistake is raised, so that it can be mended."""
    base, workspace = origin.experiment, session.workspace()
    grid = _grid(origin)
    preset = st.radio(
        "Training",
        list(PRESETS),
        list(PRESETS).index(base.model.preset),
        captions=list(PRESETS.values()),
        horizontal=True,
        **origin.kept("preset"),
    )
    with st.expander("More settings"):
        more = _more(origin, preset)
        if origin.kind != "corpus" and st.checkbox(
            "Use my lexicon and corrections as they are now", **origin.kept("own work")
        ):
            base = with_own_work(workspace, base)
        changes = st.text_area(
            "Any other settings",
            placeholder="model.dropout = 0.3",
            help="One on each line, as in an experiment's TOML file.",
            height=68,
            **origin.kept("others"),
        )
        placement = _placement()
    for key, what in (("systems", "system"), ("rules", "rule set")):
        if not grid[key]:
            raise InputError(f"Choose at least one {what}.")
    more["ceiling"] &= CEILING in grid["systems"]
    experiment = validated({**base.model_dump(), **grid, **more}, Experiment)
    return changed(workspace, experiment, changes.splitlines()), placement


def _grid(origin: Template) -> dict[str, Any]:
    base = origin.experiment
    systems = st.pills(
        "Systems",
        list(SYSTEMS),
        selection_mode="multi",
        default=base.systems,
        format_func=lambda name: f"{name} (recommended)" if name == RECOMMENDED else name,
        help="\n\n".join(f"**{name}**: {each.description}." for name, each in SYSTEMS.items()),
        wrap=True,
        **origin.kept("systems"),
    )
    rules = _rules(origin)
    if asked := st.query_params.pop("pairs", None):  # chosen on the Data or Lexicon page
        st.session_state[origin.key("pairs")] = asked.removeprefix("all")
    left, right = st.columns(2)
    pairs = left.text_input(
        "Real pairs",
        "" if asked else " ".join(map(str, base.pairs)),
        placeholder="all",
        help="The English of the other pairs serves as monolingual text. Give several amounts, "
        "such as 3000 6000, to compare them.",
        **origin.kept("pairs"),
    )
    seeds = right.number_input(
        "Seeds",
        1,
        max(MAX_SEEDS, len(base.seeds)),
        origin.seeds or len(base.seeds),
        help="Train each system this often, to see what is chance.",
        **origin.kept("seeds"),
    )
    further = (seed for seed in count(1) if seed not in base.seeds)
    same = set(systems) == set(base.systems)
    return {
        "systems": base.systems if same else [name for name in SYSTEMS if name in systems],
        "rules": rules,
        "pairs": re.sub(r",(?=\d{3}\b)", "", pairs).replace(",", " ").split(),
        "seeds": [*base.seeds, *islice(further, seeds)][:seeds],
    }


def _rules(origin: Template) -> list[Path | str]:
    sources, kept = rule_sources(session.workspace()), origin.kept("rules")
    if origin.kind == "corpus":
        # Start with the set that is open on the other pages, or else the user's last.
        linked = st.query_params.get("rules")
        asked = linked or st.session_state.get("chosen rules")
        own = (name for name, source in sources.items() if isinstance(source, Path))
        first = [asked if asked in sources else next(own, "head-final")]
        if linked and linked not in sources:
            alert(str(session.gone("Rules", linked)), "warning")
            first = []
        kept["key"] += f" from {first}"
    else:
        named = {
            str(source) if sources.get(str(source)) == source else _as_in(origin, source): source
            for source in origin.experiment.rules
        }
        sources, first = {**named, **sources}, list(named)
    about = "Your saved rule sets, then shipped ones. Choose several to compare them."
    chosen = st.multiselect("Rules", list(sources), first, help=about, select_all=False, **kept)
    return [sources[name] for name in chosen]


def _as_in(origin: Template, source: Path | str) -> str:
    """A run from the command line has no copies: its settings name the user's own file."""
    is_copy = Path(source).is_relative_to(session.workspace().root / "runs")
    return f"{Path(source).stem} ({f'as in {origin.name}' if is_copy else 'its own file'})"


def _more(origin: Template, preset: str) -> dict[str, Any]:
    base = origin.experiment
    left, right = st.columns(2)
    lines = left.number_input(
        "Monolingual lines",
        1,
        None,
        base.monolingual_lines,
        1000,
        placeholder="all",
        **origin.kept("lines"),
    )
    epochs = right.number_input(
        "Epochs", 1, 10_000, base.model.epochs, placeholder="automatic", **origin.kept("epochs")
    )
    shape = ARCHITECTURES.index(base.model.architecture)
    architecture = st.radio("Model", ARCHITECTURES, shape, horizontal=True, **origin.kept("model"))
    reverse = st.checkbox(
        "Translate from English",
        base.reverse,
        help="As pre-ordering English needs.",
        **origin.kept("reverse"),
    )
    ceiling = st.checkbox(
        f"Also train {CEILING} on all the pairs",
        base.ceiling,
        help="It shows how far real data alone would go.",
        **origin.kept("ceiling"),
    )
    model = {**asdict(base.model), "preset": preset, "architecture": architecture, "epochs": epochs}
    return {"reverse": reverse, "ceiling": ceiling, "monolingual_lines": lines, "model": model}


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
