"""The top of the page: which run or upload, which sentences and which systems."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from app.pages import navigation
from app.pages.compare import judging, upload
from app.pages.compare.subject import STUDIES, asked_subject, pick_subject
from app.pages.compare.view import SPLIT, View, remembered
from app.pages.session import progress_bar, workspace
from app.pages.text import alert
from app.report.colours import colours_for
from corpus.progress import track
from corpus.sample.pairs import LABEL
from eval.comparison import Comparison
from experiment.comparing import across_runs, runs
from experiment.comparing.files import doubts
from runtime.cache import fingerprint
from workbench.comparisons import uploads
from workbench.comparisons.judgments import studies


def choose() -> View | None:
    subjects = [("run", name) for name in runs.finished_runs(workspace())]
    subjects += [("upload", name) for name in uploads.saved_comparisons(workspace())]
    nothing_to_compare = not subjects
    subjects += [STUDIES] * bool(workspace().names("judgments"))
    if (asked := asked_subject()) and asked not in [*subjects, STUDIES]:
        alert(f"There is no finished {asked[0]} called '{asked[1]}' in this workspace.", "warning")
    if nothing_to_compare:
        _welcome()
    if not subjects:
        return None
    top = st.container(horizontal=True, vertical_alignment="bottom")
    subject = pick_subject(top, subjects)
    if subject == STUDIES:
        judging.show_studies(studies(workspace()))
    if subject is None or subject == STUDIES:
        return None
    kind, name = subject
    others = [other for each, other in subjects if each == "run" and other != name]
    return _run_view(top, name, others) if kind == "run" else _upload_view(top, name)


def _welcome() -> None:
    st.title("Compare")
    st.write(
        "Finished runs appear here, with their scores by length, significance tests and "
        "translations side by side. Translations from any other system can be compared too."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.page_link(navigation.page("runs"), label="Start a run")
        upload.button(None)


def _run_view(top: DeltaGenerator, name: str, others: list[str]) -> View | None:
    run = runs.open_run(workspace().path("runs", name))
    split = top.segmented_control(
        "Sentences", ["dev", "test"], default="dev", required=True, key=SPLIT, bind="query-params"
    )
    pairs = seed = None
    if len(run.amounts) > 1:
        pairs = top.selectbox(
            "Real pairs", run.amounts, 0, "{:,}".format, width=110, **_kept("pairs", name)
        )
    if len(run.seeds) > 1:
        label = {None: f"Mean of {len(run.seeds)}"} | {seed: str(seed) for seed in run.seeds}
        seed = top.selectbox("Seed", label, 0, label.__getitem__, width=130, **_kept("seed", name))
    beside = others and top.multiselect(
        "Beside other runs", others, placeholder="None", select_all=False, **_kept("beside", name)
    )
    sample = run.sample(split, pairs)
    folder = uploads.outputs_beside_runs(workspace(), sample)
    with top:
        upload.button(upload.Destination(folder, sample, run.results.target_language))
    upload.manage(folder)

    chosen = [run, *(runs.open_run(workspace().path("runs", other)) for other in beside)]
    trained = across_runs.trained_systems(chosen, pairs=pairs, seed=seed)
    outside = uploads.load_outputs(folder, sample, taken=[each.name for each in trained])
    names = [each.name for each in trained] + [each.name for each in outside]
    if not (shown := _pick_systems(name, names)):
        return None
    trained = [each for each in trained if each.name in shown]
    outside = [each for each in outside if each.name in shown]
    comparison = across_runs.with_outside_systems(
        across_runs.compare_runs(chosen, trained, split), outside
    )
    english = {
        run.results.source_language: sample.source,
        run.results.target_language: sample.references[0],
    }
    return View(_ready(comparison, shown), colours_for(names), trained, split, english.get("en"))


def _upload_view(top: DeltaGenerator, name: str) -> View | None:
    folder = workspace().path("comparisons", name)
    upload.manage(folder / uploads.OUTPUTS, name)  # first, so that a damaged one can be removed
    sample = uploads.load_sample(folder)
    with top:
        upload.button(upload.Destination(folder / uploads.OUTPUTS, sample, None))
    systems = uploads.load_outputs(folder / uploads.OUTPUTS, sample)
    names = [system.name for system in systems]
    if not (shown := _pick_systems(name, names)):
        return None
    systems = [system for system in systems if system.name in shown]
    comparison = Comparison(sample, tuple(systems), notes=tuple(doubts(sample, systems)))
    return View(_ready(comparison, shown), colours_for(names))


def _pick_systems(subject: str, names: Sequence[str]) -> list[str]:
    """The baseline first."""
    key = fingerprint([subject, names])
    row = st.container(horizontal=True)
    place = row.container(width=260)
    picked = row.multiselect("Systems", names, names, wrap=True, **_kept("systems", key))
    if not picked:
        alert("Choose or upload a system to see its scores.", "info")
        return []
    baseline = place.selectbox("Baseline", picked, **_kept("baseline", key))
    return sorted((name for name in names if name in picked), key=lambda name: name != baseline)


def _kept(widget: str, subject: str) -> dict[str, Any]:
    """The choice outlasts a visit to another page, and holds for this subject alone."""
    return {"key": f"{widget}-{subject}", "persist_state": "session"}


def _ready(comparison: Comparison, order: Sequence[str]) -> Comparison:
    """Say what the reader must know first, and score what has not been scored."""
    with st.container(gap="xsmall"):
        for note in comparison.notes:
            _note(note)
    systems = sorted(comparison.systems, key=lambda system: order.index(system.name))
    new = [output for system in systems for output in system.outputs if not output.scored]
    with progress_bar() as progress:
        for output in track(new, "Scoring", progress):
            for metric in comparison.metrics:
                output.counts(metric)
    return remembered(replace(comparison, systems=tuple(systems)))


def _note(note: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        alert(note, "warning")
        if note == LABEL:
            real = {"corpus": "tanaka"}
            st.page_link(navigation.page("runs"), label="Run on real data", query_params=real)
            st.page_link(navigation.page("data"), label="Bring your own")
