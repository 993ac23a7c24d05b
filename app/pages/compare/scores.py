"""The dashboard: scores overall, by bucket, by amount of data and by word frequency."""

from collections.abc import Iterator, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from app.pages.compare.view import Bucket, View, kept, show_verdicts
from app.pages.session import explaining, progress_bar
from app.report import figures, tables
from app.report.formats import as_html, signatures_html
from eval.buckets import Buckets, by_near_duplicate, by_reordering, fitting_edges, parse_edges
from eval.metrics import METRICS
from eval.selection import with_words_of_frequency
from eval.vocabulary import MEASURES, by_frequency
from experiment.comparing.reordering import word_order_taus

SOURCE_LENGTH = "Source length"


def render(view: View) -> None:
    comparison = view.comparison
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        with st.container(width="content"):
            for table in tables.overall(comparison):
                view.table(table)
        with st.container(key="verdict"):
            if comparison.challenger:
                show_verdicts([comparison.contrast(comparison.challenger)], view.trained)
            st.html(signatures_html(comparison))
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    metrics: Sequence[str] = ()
    with explaining():
        with controls:
            grouping = _grouping(view)
            metrics = pick_metrics(view)
        _by_bucket(view, grouping, metrics, controls)
    if len(comparison.amounts) > 1:
        _by_amount(view, [metric for metric in metrics if metric in comparison.quality_metrics])
    _words(view)


def chosen_lengths(view: View) -> Buckets:
    """The length buckets as this tab last had them."""
    source = st.session_state.get(view.key("by")) == SOURCE_LENGTH
    typed = st.session_state.get(view.key("edges"), "").strip()
    return view.comparison.sample.by_length(parse_edges(typed) if typed else None, source=source)


def _grouping(view: View) -> str:
    sample = view.comparison.sample
    groupings = ["Reference length", *[SOURCE_LENGTH, "Reordering"] * bool(sample.source)]
    groupings += ["Near-duplicates"] * (sample.near_duplicates is not None)
    by: str = st.selectbox("Group by", groupings, width=180, **kept(view.key("by")))
    text = sample.source if sample.source and by == SOURCE_LENGTH else sample.references[0]
    st.text_input(
        "Buckets start at",
        placeholder=", ".join(map(str, fitting_edges(text.lengths))),
        disabled=not by.endswith("length"),
        width=200,
        **kept(view.key("edges")),
    )
    return by


def pick_metrics(view: View) -> list[str]:
    metrics = view.comparison.shown_metrics
    chosen = st.segmented_control(
        "Metrics",
        metrics,
        selection_mode="multi",
        default=list(dict.fromkeys([metrics[0], "bleu", "ribes"])),
        format_func=lambda metric: METRICS[metric].label,
        **kept(f"metrics-{metrics[0]}"),
    )
    return [metric for metric in metrics if metric in chosen]


def _buckets(view: View, grouping: str) -> Buckets:
    sample = view.comparison.sample
    if grouping == "Reordering":
        with progress_bar() as progress:
            return by_reordering(word_order_taus(sample, progress))
    if grouping == "Near-duplicates" and sample.near_duplicates is not None:
        return by_near_duplicate(sample.near_duplicates)
    return chosen_lengths(view)


def _by_bucket(view: View, grouping: str, metrics: Sequence[str], controls: DeltaGenerator) -> None:
    comparison = view.comparison
    difference = len(comparison.systems) > 1 and controls.toggle(
        "Difference from the baseline", **kept("difference")
    )
    few = len(comparison.systems) <= 4  # more bands than that hide the lines
    bands = controls.toggle("95% bands", few, **kept("bands"))
    buckets = _buckets(view, grouping)

    def bucket(place: int) -> Bucket:
        return f"{buckets.title}: {buckets.typeset[place]}", buckets.members[place]

    draw = partial(figures.by_bucket, colours=view.colours, difference=difference, bands=bands)
    for metric, column in _two_abreast(metrics):
        with column:
            view.chart(draw(comparison, buckets, metric), f"{metric}-by-bucket", bucket)
    st.caption("Click a bucket to read its sentences.")
    with st.expander("These figures as tables"):
        for metric in metrics:
            view.table(tables.by_bucket(comparison, buckets, metric))


def _by_amount(view: View, metrics: Sequence[str]) -> None:
    for metric, column in _two_abreast(metrics):
        with column:
            view.chart(figures.by_amount(view.comparison, metric, view.colours), f"{metric}-amount")
            view.table(tables.by_amount(view.comparison, metric))


def _words(view: View) -> None:
    comparison = view.comparison

    def bucket(place: int) -> Bucket:
        name = f"With a word of frequency {by_frequency([], {}).typeset[place]}"
        return name, with_words_of_frequency(comparison, place)

    left, right = st.columns(2, gap="medium")
    with left:
        plot = st.container()
        measure = st.segmented_control(
            "Measure", MEASURES, default="F1", required=True, label_visibility="collapsed"
        )
        with plot:
            view.chart(figures.word_accuracy(comparison, measure, view.colours), "words", bucket)
    if comparison.challenger:
        with right.container(horizontal=True):
            for pair in ((comparison.challenger, 0), (0, comparison.challenger)):
                st.html(as_html(tables.words_won(comparison, *pair), {}))


def _two_abreast(metrics: Sequence[str]) -> Iterator[tuple[str, DeltaGenerator]]:
    columns = [column for _ in metrics[::2] for column in st.columns(2, gap="medium")]
    return zip(metrics, columns, strict=False)
