"""A corpus's monolingual text, and choosing from it by Moore-Lewis."""

from functools import partial
from html import escape
from pathlib import Path

import streamlit as st

from app.pages import inputs, session
from app.pages.data.changing import change, change_settings, remove_part_button
from app.pages.data.health import BLUE, plot
from app.pages.display import html_table
from app.pages.text import alert, plain
from app.pages.waiting import about, finished
from corpus.selection import BIN_WIDTH, Scored
from corpus.selection import Selection as Selected
from experiment.text.data import Data, SelectionSettings
from runtime.cache import Cache
from workbench.corpora.edits import with_monolingual, without_monolingual
from workbench.previews import selection_preview

SHOWN = 6


def show_english(name: str, data: Data, pairs: int | None, lines: int) -> None:
    """`lines` counts the monolingual lines, with those that the subsample leaves over."""
    files, selection = st.columns([2, 3], gap="large")
    with files, session.explaining():
        show_files(name, data)
    with selection, session.explaining():
        st.subheader("Choose what suits your domain", anchor=False)
        if not lines:
            st.caption("Add English text first.")
            return
        _ask_selection(name, data, lines)
        experiment = about(data, pairs)
        if data.selection and finished("selection", experiment):
            _show_selection(selection_preview(Cache(), experiment).read_report())


def show_files(name: str, data: Data) -> None:
    st.subheader("Files", anchor=False)
    for file in dict.fromkeys(data.monolingual):
        with st.container(horizontal=True, vertical_alignment="center"):
            plain(Path(file).name)
            part, edit = f"the text '{Path(file).name}'", partial(without_monolingual, file=file)
            remove_part_button(name, part, edit, key=f"english {file}")
    added = inputs.ask_english("English text or trees, a sentence a line", key := f"english {name}")
    if st.button("Add to the corpus", disabled=not added):
        inputs.clear_files(key)
        change(name, lambda now: with_monolingual(now, *added))


def _ask_selection(name: str, data: Data, lines: int) -> None:
    st.caption(
        "Moore-Lewis selection keeps the lines that a model of your domain expects more than a "
        "general model does. The domain is your real pairs' English, unless you give a sample."
    )
    now = data.selection
    usual = now.keep if now else max(1, lines // 2)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        keep = st.number_input(
            "Lines to keep", 1, None, usual, 1000, key=f"keep {name} {usual}", width=170
        )
        sample = None
        with st.popover("Domain sample"), session.explaining():
            sample = next(iter(inputs.ask_english("English of the domain", f"domain {name}")), None)
        if st.button("Select", type="primary"):
            in_domain = sample or (now.in_domain if now else None)
            change_settings(name, selection=SelectionSettings(keep=keep, in_domain=in_domain))
        if now and st.button("Use every line"):
            change_settings(name, selection=None)
    if now and now.in_domain:
        plain(f"The domain is {Path(now.in_domain).name}")


def _show_selection(found: Selected) -> None:
    alert(f"Selection {found} Runs use these lines.", "success")
    if not found.kept:
        return
    cut = found.kept[-1].score
    middles = [round((bin + 0.5) * BIN_WIDTH, 2) for bin in found.histogram]
    colours = [BLUE if middle <= cut else "#8a8a8a" for middle in middles]
    bars = {
        "type": "bar",
        "x": middles,
        "y": list(found.histogram.values()),
        "marker": {"color": colours},
    }
    line = {
        "type": "line",
        "x0": cut,
        "x1": cut,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": {"color": "#d5452f"},
    }
    axis = "← like the domain · bits a word · unlike it →"
    plot([bars], "Scores, and the cut", axis, "lines", shapes=[line], bargap=0.05)
    _sample("The best", found.kept[:3])
    _sample("Just kept", found.kept[-SHOWN:])
    _sample("Just left out", found.just_missed[:SHOWN])


def _sample(title: str, lines: list[Scored]) -> None:
    if lines:
        rows = ([f"{line.score:.2f}", escape(line.text)] for line in lines)
        html_table(["Score", title], rows, numbered=True)
