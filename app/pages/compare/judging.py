"""Blind judgments: a person says which of two unnamed translations is better."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from app.pages.compare.view import View
from app.pages.removal import remove_button, rename_button
from app.pages.session import choose, explaining, workspace
from app.pages.text import alert, literal
from app.report import judged
from app.report.formats import as_csv, as_html
from app.report.sentences import text_row
from corpus.scripts import is_right_to_left
from experiment.workspace.folder import checked_name
from experiment.workspace.trash import remove
from workbench.comparisons.judgments import Choice, Item, Study, start_study, studies

ANSWERS: dict[Choice, tuple[str, str]] = {
    "first": ("A is better", "A"),
    "equal": ("Equal", "E"),
    "second": ("B is better", "B"),
}


def render(view: View) -> None:
    every = studies(workspace())
    own = [study for study in every if study.is_of(view.comparison.systems)]
    with st.expander("New study", expanded=not own), explaining():
        _new_study(view)
    show_studies(own)
    if len(every) > len(own):
        st.caption("Studies of other systems are under *All blind studies*, in the list of runs.")


def show_studies(found: Sequence[Study]) -> None:
    if not found:
        return
    study = _pick(found)
    # Running totals would tell a judge which side was which.
    if judge := _ask_judge(study):
        item = study.next_item(judge)
        _judge(study, judge, item)
        revealed = item is None
    else:
        left = [study.next_item(answers.judge) for answers in study.everyone()]
        revealed = (bool(left) and not any(left)) or st.toggle(
            "I am not judging: show the systems and the totals so far",
            key=f"reveal-{study.folder.name}",
        )
    if revealed:
        _results(study)


def _pick(found: Sequence[Study]) -> Study:
    """The address holds the choice, so that a reload cannot put a judge in another study."""
    by_name = {study.folder.name: study for study in found}
    asked = st.query_params.get("study")
    if asked not in by_name and asked in workspace().names("judgments"):  # it is of other systems
        del st.query_params["study"]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = choose("Study", list(by_name), "study", format_func=lambda name: by_name[name].title)
        label = f"the study '{by_name[name].title}', with its judgments"
        drop = partial(_remove, by_name[name], label)
        remove_button(label, drop, key=f"remove-{name}", text="Remove study")
    return by_name[name]


def _remove(study: Study, label: str) -> None:
    remove(workspace(), label, study.folder)
    st.query_params.pop("study", None)


def _ask_judge(study: Study) -> str:
    """The field goes once it is filled, or else it would take the keys meant as answers."""
    if judge := st.query_params.get("judge", "").strip():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"Judging as {judge}")
            if st.button("Change judge", type="tertiary"):
                del st.query_params["judge"]
                st.rerun()
            rename = partial(_rename_judge, study, judge)
            rename_button(f"the judge '{judge}'", judge, rename, key="rename-judge")
        return judge
    with st.form("judge's name", border=False), explaining():
        fields = st.container(horizontal=True, vertical_alignment="bottom")
        name = fields.text_input("Judge's name", width=260).strip(". ")
        st.caption("Give your name to start, or to go on where you stopped.")
        if fields.form_submit_button("Start judging") and name:
            st.query_params["judge"] = checked_name(name)
            st.rerun()
    return ""


def _rename_judge(study: Study, old: str, new: str) -> None:
    study.rename_judge(old, new)
    st.query_params["judge"] = new


def _new_study(view: View) -> None:
    comparison = view.comparison
    if len(comparison.systems) < 2:
        st.caption("Choose or upload a second system first.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = literal(f"System to judge against {comparison.names[0]}")
        name = st.selectbox(label, comparison.names[1:], comparison.challenger - 1)
        size = st.number_input("Sentences", 1, 10_000, 100, key=view.key("size"), width=130)
        shortest = st.number_input("From (tokens)", 1, value=10, key=view.key("from"), width=130)
        longest = st.number_input("To (tokens)", 1, value=20, key=view.key("to"), width=130)
        start = st.button("Draw the sentences", type="primary")
    if start:
        baseline, system = comparison.systems[0], comparison.systems[comparison.names.index(name)]
        study = start_study(
            workspace(), comparison.sample, baseline, system, size=size, lengths=(shortest, longest)
        )
        st.query_params["study"] = study.folder.name
        st.rerun()


def _judge(study: Study, judge: str, item: Item | None) -> None:
    items, done = {each.line: each for each in study.design.items}, list(study.answers(judge).lines)
    st.progress(len(done) / len(items), f"{len(done):,} of {len(items):,} judged")
    if item is None:
        alert("That was the last one. Every answer is saved.", "success")
    else:
        st.html(_question(study, judge, item))
    # Keys for each sentence, so that a click that arrives late cannot answer or undo another.
    turn = f"{study.folder.name}-{judge}-{len(done)}"
    with st.container(horizontal=True):
        if item:
            for choice, (label, shortcut) in ANSWERS.items():
                answer = partial(study.record, judge, item, choice)
                key = f"{choice}-{turn}-{item.line}"
                _saving_button(label, key, answer, shortcut=shortcut, width=170)
        if done:
            undo = partial(study.record, judge, items[done[-1]], None)
            key = f"undo-{turn}-{done[-1]}"
            _saving_button("Undo", key, undo, icon=":material/undo:", type="tertiary")


def _saving_button(label: str, key: str, save: Callable[[], None], **look: Any) -> None:
    # The callback saves the click, and so changes the key. A server that has just restarted
    # knows no callbacks yet, and only then does the button return True.
    if st.button(label, key, on_click=save, **look):
        save()
        st.rerun()


def _question(study: Study, judge: str, item: Item) -> str:
    right_to_left = is_right_to_left([item.reference])
    rows = [text_row("Source", item.source, is_right_to_left([item.source]))] if item.source else []
    rows.append(text_row("Reference", item.reference, right_to_left))
    for label, text in zip("AB", study.translations(judge, item), strict=True):
        rows.append(text_row(f"<b>{label}</b>", text, right_to_left, "translation"))
    return f'<article class="sentence">{"".join(rows)}</article>'


def _results(study: Study) -> None:
    for table in judged.tables(study):
        st.html(as_html(table, {}), width="content")
    st.download_button(
        "All judgments as CSV",
        lambda: as_csv(judged.rows(study)),
        "judgments.csv",
        on_click="ignore",
    )
