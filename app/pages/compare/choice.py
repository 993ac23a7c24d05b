"""The top of the page: which run or upload, which sentences and which systems."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from app.pages import navigation
from app.pages.compare import judging, upload
from app.pages.compare.subject import STUDIES, asked_subject, pick_subject
from app.pages.compare.view import SPLIT, View, kept, remembered
from app.pages.session import progress_bar, workspace
from app.pages.text import alert
from app.report.colours import colours_for
from corpus.progress import track
from corpus.sample.pairs import LABEL
from eval.comparison import Comparison
from eval.systems import System
from experiment.comparing.across_runs import compare_runs, trained_systems
from experiment.comparing.files import with_outside_systems
from runtime.cache import fingerprint
from workbench.comparisons import uploads
from workbench.comparisons.judgments import studies
from workbench.comparisons.runs import finished_runs, named_run


def choose_view() -> View | None:
    subjects = [("run", name) for name in finished_runs(workspace())]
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
    run = named_run(workspace(), name)
    split = top.segmented_control(
        "Sentences", ["dev", "test"], default="dev", required=True, key=SPLIT, bind="query-params"
    )
    pairs = seed = None
    if len(run.amounts) > 1:
        pairs = top.selectbox(
            "Real pairs", run.amounts, 0, "{:,}".format, width=110, **kept(f"pairs-{name}")
        )
    if len(run.seeds) > 1:
        label = {None: f"Mean of {len(run.seeds)}"} | {seed: str(seed) for seed in run.seeds}
        seed = top.selectbox("Seed", label, 0, label.__getitem__, width=130, **kept(f"seed-{name}"))
    beside = others and top.multiselect(
        "Beside other runs", others, placeholder="None", select_all=False, **kept(f"beside-{name}")
    )
    sample = run.sample(split, pairs)
    folder = uploads.outputs_beside_runs(workspace(), sample)
    with top:
        upload.button(upload.Destination(folder, sample))
    upload.manage(folder)

    chosen = [run, *(named_run(workspace(), other) for other in beside)]
    trained = trained_systems(chosen, pairs=pairs, seed=seed)
    names = [each.name for each in trained]
    named = {own: run.folder / path for own, path in run.results.sets[split].outputs.items()}
    outside = uploads.load_files(named, sample, taken=names)
    outside += uploads.load_outputs(folder, sample, taken=[*names, *(o.name for o in outside)])
    names += [each.name for each in outside]
    if not (shown := _pick_systems(name, names)):
        return None
    trained = [each for each in trained if each.name in shown]
    comparison = _scored(compare_runs(chosen, trained, split), outside, shown)
    return View(comparison, colours_for(names), trained, split)


def _upload_view(top: DeltaGenerator, name: str) -> View | None:
    folder = workspace().path("comparisons", name)
    upload.manage(folder / uploads.OUTPUTS, name)  # first, so that a damaged one can be removed
    sample = uploads.load_sample(folder)
    with top:
        upload.button(upload.Destination(folder / uploads.OUTPUTS, sample))
    systems = uploads.load_outputs(folder / uploads.OUTPUTS, sample)
    names = [system.name for system in systems]
    if not (shown := _pick_systems(name, names)):
        return None
    return View(_scored(Comparison(sample, ()), systems, shown), colours_for(names))


def _pick_systems(subject: str, names: Sequence[str]) -> list[str]:
    """The baseline first."""
    key = fingerprint([subject, names])
    row = st.container(horizontal=True)
    place = row.container(width=260)
    picked = row.multiselect("Systems", names, names, wrap=True, **kept(f"systems-{key}"))
    if not picked:
        alert("Choose or upload a system to see its scores.", "info")
        return []
    baseline = place.selectbox("Baseline", picked, **kept(f"baseline-{key}"))
    return sorted((name for name in names if name in picked), key=lambda name: name != baseline)


def _scored(comparison: Comparison, outside: Sequence[System], order: Sequence[str]) -> Comparison:
    """Add the chosen uploads, show the notes, and score what has not been scored."""
    comparison = with_outside_systems(comparison, [each for each in outside if each.name in order])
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
