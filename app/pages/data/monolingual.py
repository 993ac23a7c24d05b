"""A corpus's monolingual text in either language, and choosing from the bridge's by Moore-Lewis."""

from collections.abc import Sequence
from functools import partial
from html import escape
from pathlib import Path

import streamlit as st

from app.pages import inputs, session
from app.pages.data.changing import change, change_settings, remove_part_button
from app.pages.data.health import BLUE, plot
from app.pages.display import html_table
from app.pages.text import alert, literal, plain
from app.pages.waiting import finished
from corpus.selection import BIN_WIDTH, Scored, Selection
from experiment.text.data import Data, SelectionSettings
from experiment.text.sources import Location
from workbench.corpora.edits import TextSetting, with_monolingual, without_monolingual
from workbench.corpus_overview import CorpusOverview
from workbench.previews import text_experiment

SHOWN = 6


def show_monolingual(name: str, overview: CorpusOverview, notes: Sequence[str]) -> None:
    data, lines = overview.data, overview.monolingual_lines
    files, selection = st.columns([2, 3], gap="large")
    with files, session.explaining():
        show_files(name, data)
        _show_notes(data.monolingual, notes)
    with selection, session.explaining():
        st.subheader("Choose what suits your domain", anchor=False)
        if not lines:
            st.caption("Add some text first.")
            return
        _ask_selection(name, data, lines)
        if data.selection and finished("selection", text_experiment(data, overview.pairs)):
            _show_selection(overview.selection())


def show_language_text(name: str, overview: CorpusOverview, notes: Sequence[str]) -> None:
    data, lines = overview.data, overview.text.language_text.lines
    files, uses = st.columns([2, 3], gap="large")
    with files, session.explaining():
        show_files(name, data, "language_text")
    with uses:
        language, bridge = (literal(each.name) for each in data.languages)
        st.subheader("What it is for", anchor=False)
        st.caption(
            f"{language} with no translation is used to learn morphs and word vectors. A run "
            f"that translates from {bridge} into {language} makes its synthetic pairs from it, and "
            "learns capitals and spacing from it. Lines of dev and test are left out."
        )
        if data.language_text:
            st.metric("Lines in use", f"{lines:,}")
            _show_notes(data.language_text, notes)


def _show_notes(files: Sequence[Location], notes: Sequence[str]) -> None:
    starts = tuple(f"{Path(file).name}: " for file in files)
    for note in dict.fromkeys(note for note in notes if note.startswith(starts)):
        alert(note, "info")


def show_files(name: str, data: Data, setting: TextSetting = "monolingual") -> None:
    is_bridge = setting == "monolingual"
    language = data.languages.bridge if is_bridge else data.languages.language
    st.subheader(f"Files of {literal(language.name)}", anchor=False)
    for file in dict.fromkeys(getattr(data, setting)):
        with st.container(horizontal=True, vertical_alignment="center"):
            plain(Path(file).name)
            edit = partial(without_monolingual, file=file, setting=setting)
            remove_part_button(name, f"the text '{Path(file).name}'", edit, key=f"{setting} {file}")
    label = f"{language.name} text{' or trees' * is_bridge}, a sentence a line"
    added = inputs.ask_monolingual(label, key := f"{setting} {name}", language)
    if st.button("Add to the corpus", key=f"add {key}", disabled=not added):
        inputs.clear_files(key)
        change(name, lambda now: with_monolingual(now, *added, setting=setting))


def _ask_selection(name: str, data: Data, lines: int) -> None:
    st.caption(
        "Moore-Lewis selection keeps the lines that a model of your domain expects more than a "
        "general model does. The domain is that of your real pairs, unless you give a sample."
    )
    now, bridge = data.selection, data.languages.bridge
    usual = now.keep if now else max(1, lines // 2)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        keep = st.number_input(
            "Lines to keep", 1, None, usual, 1000, key=f"keep {name} {usual}", width=170
        )
        sample: list[Path] = []
        with st.popover("Domain sample"), session.explaining():
            sample = inputs.ask_monolingual(
                f"{bridge.name} of the domain", f"domain {name}", bridge
            )
        if st.button("Select", type="primary"):
            in_domain = next(iter(sample), now.in_domain if now else None)
            change_settings(name, selection=SelectionSettings(keep=keep, in_domain=in_domain))
        if now and st.button("Use every line"):
            change_settings(name, selection=None)
    if now and now.in_domain:
        plain(f"The domain is {Path(now.in_domain).name}")


def _show_selection(found: Selection) -> None:
    alert(f"Selection {found} Runs use these lines.", "success")
    if not found.kept:
        return
    cut = found.kept[-1].score
    middles = [round((bin + 0.5) * BIN_WIDTH, 2) for bin in found.histogram]
    colours = [BLUE if middle <= cut else "#8a8a8a" for middle in middles]
    counts = list(found.histogram.values())
    bars = {"type": "bar", "x": middles, "y": counts, "marker": {"color": colours}}
    line = {"x0": cut, "x1": cut, "y0": 0, "y1": 1, "yref": "paper", "line": {"color": "#d5452f"}}
    axis = "← like the domain · bits a word · unlike it →"
    plot(
        [bars], "Scores, and the cut", axis, "lines", shapes=[{"type": "line", **line}], bargap=0.05
    )
    _sample("The best", found.kept[:3])
    _sample("Just kept", found.kept[-SHOWN:])
    _sample("Just left out", found.just_missed[:SHOWN])


def _sample(title: str, lines: list[Scored]) -> None:
    if lines:
        rows = ([f"{line.score:.2f}", escape(line.text)] for line in lines)
        html_table(["Score", title], rows, numbered=True)
