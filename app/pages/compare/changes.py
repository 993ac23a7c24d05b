"""What changed? Two trained systems: their scores beside all that went into them."""

from functools import partial
from html import escape

import streamlit as st

from app.pages.compare.view import View, remembered, show_verdicts
from app.pages.session import workspace
from app.pages.text import alert, literal
from app.report import figures, tables
from app.report.colours import colours_for
from app.report.formats import as_html
from eval.comparison import Comparison
from experiment.comparing.across_runs import caveats, trained_systems
from experiment.comparing.runs import RunSystem, mismatch
from nmt.criterion import MEANING
from workbench.comparisons import changes
from workbench.comparisons.runs import curves, finished_runs, named_run

MAX_LINES = 400
OPEN_UP_TO = 60


def render(view: View) -> None:
    if not view.trained or view.split is None:
        alert("Uploads keep no rules, data or settings. Choose a run to see what changed.", "info")
        return
    names = finished_runs(workspace())
    left, right = st.columns(2, gap="medium")
    with right:
        after = _pick("After", names, view.trained[0].run.name, None)
    with left:
        earlier = map(partial(named_run, workspace()), names[names.index(after.run.name) + 1 :])
        before = _pick("Before", names, changes.predecessor(after.run, earlier).name, after)
    before, after = changes.told_apart(before, after)
    colours = colours_for([after.name, before.name], view.colours)

    left, right = st.columns(2, gap="medium")
    with left:
        for change in changes.changes(before, after):
            with st.expander(
                literal(f"{change.topic}: {change.summary}"),
                0 < len(change.lines) <= OPEN_UP_TO,
            ):
                _diff(change)
    with right:
        if cause := mismatch(before.run, after.run, view.split):
            alert(f"{cause} Their scores and curves cannot be compared.", "warning")
            return
        systems = tuple(each.system(view.split) for each in (before, after))
        comparison = remembered(Comparison(after.run.sample(view.split), systems))
        for each in comparison.tested:
            st.html(as_html(tables.change(each), colours))
        for note in caveats([before.run, after.run], [before, after], view.split):
            if note not in view.comparison.notes:  # which stand at the top of the page
                alert(note, "warning")
        show_verdicts(comparison.contrasts(), [before, after])
        points = {each.name: curves(each) for each in (before, after)}
        measures = figures.curve_measures(points)
        measure = st.segmented_control(
            "Learning curve", measures, default=measures[0], required=True, help=MEANING
        )
        view.chart(figures.learning_curves(points, measure, colours), "curves")


def _pick(side: str, names: list[str], run_name: str, other: RunSystem | None) -> RunSystem:
    """By default the last system, or the same as `other` in another run, or its neighbour."""
    owner = other.run.name if other else run_name
    with st.container(horizontal=True):
        name = st.selectbox(f"{side}: run", names, names.index(run_name), key=f"{side}-{owner}")
        run = named_run(workspace(), name)
        every = [each for pairs in run.amounts for each in trained_systems([run], pairs=pairs)]
        labels = [f"{each.name}, {each.cells[0].pairs:,} pairs" for each in every]
        default = changes.counterpart(every, other)
        key = f"{side}-{owner}-{name}-{default}"
        return every[labels.index(st.selectbox(f"{side}: system", labels, default, key=key))]


def _diff(change: changes.Change) -> None:
    kinds = {"+": "added", "-": "removed", "@": "skipped", " ": "kept"}
    lines = (
        f'<div class="{kinds[line[0]]}"><i>{line[0].replace("@", "⋯")}</i>'
        f"<span>{escape(line[1:]).replace(changes.BETWEEN_SIDES, '<br>')}</span></div>"
        for line in change.lines[:MAX_LINES]
    )
    st.html(f'<div class="diff">{"".join(lines) or "No difference."}</div>')
    if len(change.lines) > MAX_LINES:
        st.download_button(
            f"Download all {len(change.lines):,} lines",
            lambda: "".join(f"{line}\n" for line in change.lines),
            f"{change.topic.lower()}.diff",
            on_click="ignore",
        )
