"""What changed? Two trained systems: their scores beside all that went into them."""

from html import escape

import streamlit as st

from app.pages.compare.view import View, remembered
from app.pages.session import workspace
from app.pages.text import alert, literal
from app.report import figures, tables
from app.report.colours import colours_for
from app.report.formats import as_html
from eval.comparison import Comparison
from experiment.comparing import runs
from experiment.comparing.changes import Change, changes, counterpart, told_apart

MAX_LINES = 400


def render(view: View) -> None:
    if not view.trained or view.split is None:
        alert("Uploads keep no rules, data or settings. Choose a run to see what changed.", "info")
        return
    names = runs.finished_runs(workspace())
    current = view.trained[0].run.name
    left, right = st.columns(2, gap="medium")
    with right:
        after = _pick("After", names, current, None)
    with left:
        earlier = names[names.index(current) + 1 :] or [current]
        before = _pick("Before", names, earlier[0], after)
    before, after = told_apart(before, after)
    colours = colours_for([after.name, before.name], view.colours)

    left, right = st.columns(2, gap="medium")
    with left:
        for change in changes(before, after):
            with st.expander(
                literal(f"{change.topic}: {change.summary}"),
                bool(change.lines) and change.topic != "Lexicon",
            ):
                _diff(change)
    with right:
        if cause := runs.mismatch(before.run, after.run, view.split):
            alert(f"{cause} Their scores and curves cannot be compared.", "warning")
            return
        systems = tuple(each.system(view.split) for each in (before, after))
        comparison = remembered(Comparison(after.run.sample(view.split), systems))
        st.html(as_html(tables.change(comparison), colours))
        alert(comparison.contrast(1).verdict, "info")
        curves = {each.name: each.curves() for each in (before, after)}
        measure = st.segmented_control(
            "Learning curve", list(figures.CURVES), default="Dev BLEU", required=True
        )
        view.chart(figures.learning_curves(curves, measure, colours), "curves")


def _pick(
    side: str, names: list[str], run_name: str, other: runs.RunSystem | None
) -> runs.RunSystem:
    """By default the last system, or the same as `other` in another run, or its neighbour."""
    with st.container(horizontal=True):
        name = st.selectbox(f"{side}: run", names, names.index(run_name))
        run = runs.open_run(workspace().path("runs", name))
        every = [each for pairs in run.amounts for each in runs.trained_systems([run], pairs=pairs)]
        labels = [f"{each.name}, {each.cells[0].pairs:,} pairs" for each in every]
        default = counterpart(every, other)
        return every[labels.index(st.selectbox(f"{side}: system", labels, default))]


def _diff(change: Change) -> None:
    kinds = {"+": "added", "-": "removed", "@": "skipped", " ": "kept"}
    lines = (
        f'<div class="{kinds[line[0]]}"><i>{line[0].replace("@", "⋯")}</i>'
        f"<bdi>{escape(line[1:])}</bdi></div>"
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
