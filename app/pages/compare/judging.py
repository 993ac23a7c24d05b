"""Blind judgments: a person says which of two unnamed translations is better."""

from functools import partial
from html import escape

import streamlit as st

from app.pages.compare.view import View
from app.pages.session import explaining, workspace
from app.pages.text import alert, literal
from app.report import judged
from app.report.formats import as_csv
from app.report.sentences import paragraph, row
from corpus.scripts import is_right_to_left
from experiment.comparing.judgments import Choice, Item, Study, start_study, studies

ANSWERS: dict[Choice, tuple[str, str]] = {
    "first": ("A is better", "A"),
    "equal": ("Equal", "E"),
    "second": ("B is better", "B"),
}


def render(view: View) -> None:
    started = {study.folder.name: study for study in studies(workspace())}
    with st.expander("New study", expanded=not started), explaining():
        _new_study(view)
    if not started:
        return
    if opened := st.session_state.pop("new-study", None):
        st.session_state["study"] = opened
    with st.container(horizontal=True):
        study = started[
            st.selectbox(
                "Study",
                started,
                0,
                lambda name: started[name].title,
                key="study",
                persist_state="session",
            )
        ]
        judge = st.text_input("Judge's name", key="judge", bind="query-params", width=260).strip()
    if not judge:
        st.caption("Give your name to start, or to go on where you stopped.")
    item = study.next_item(judge) if judge else None
    if judge:
        _judge(study, judge, item)
    # Running totals would tell a judge which side was which.
    if item is None and study.everyone():
        _results(view, study)


def _new_study(view: View) -> None:
    comparison = view.comparison
    if len(comparison.systems) < 2:
        st.caption("Choose or upload a second system first.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = literal(f"System to judge against {comparison.names[0]}")
        name = st.selectbox(label, comparison.names[1:], comparison.challenger - 1)
        size = st.number_input("Sentences", 1, 10_000, 100, width=130)
        shortest = st.number_input("From (tokens)", 1, value=10, width=130)
        longest = st.number_input("To (tokens)", 1, value=20, width=130)
        start = st.button("Draw the sentences", type="primary")
    if start:
        baseline, system = comparison.systems[0], comparison.systems[comparison.names.index(name)]
        study = start_study(
            workspace(), comparison.sample, baseline, system, size=size, lengths=(shortest, longest)
        )
        st.session_state["new-study"] = study.folder.name
        st.rerun()


def _judge(study: Study, judge: str, item: Item | None) -> None:
    items, done = {each.line: each for each in study.design.items}, list(study.answers(judge).lines)
    st.progress(len(done) / len(items), f"{len(done):,} of {len(items):,} judged")
    if item is None:
        alert("That was the last one. Every answer is saved.", "success")
    else:
        st.html(_question(study, judge, item))
    with st.container(horizontal=True):
        for choice, (label, shortcut) in ANSWERS.items() if item else ():
            # A key for each sentence, so that a click that arrives late cannot answer the next.
            key, args = f"{choice}-{len(done)}", (judge, item, choice)
            st.button(label, key, shortcut=shortcut, on_click=study.record, args=args, width=170)
        if done:
            undo = partial(study.record, judge, items[done[-1]], None)
            st.button("Undo", icon=":material/undo:", type="tertiary", on_click=undo)


def _question(study: Study, judge: str, item: Item) -> str:
    def line(label: str, text: str, like: str, kind: str = "") -> str:
        return row(label, paragraph([escape(text)], is_right_to_left([like])), kind=kind)

    rows = [line("Source", item.source, item.source)] if item.source else []
    rows.append(line("Reference", item.reference, item.reference))
    for label, text in zip("AB", study.translations(judge, item), strict=True):
        rows.append(line(f"<b>{label}</b>", text, item.reference, "translation"))
    return f'<article class="sentence">{"".join(rows)}</article>'


def _results(view: View, study: Study) -> None:
    for table in judged.tables(study):
        view.table(table)
    st.download_button(
        "All judgments as CSV",
        lambda: as_csv(judged.rows(study)),
        "judgments.csv",
        on_click="ignore",
    )
