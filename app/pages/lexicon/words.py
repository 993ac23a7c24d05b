"""Filling in missing words, looking words up, and setting the markers."""

from heapq import nsmallest
from html import escape
from itertools import islice

import streamlit as st

from app.pages.display import html_table, marked
from app.pages.lexicon.view import LAYER_NAMES, NOTHING, LexiconView, chip
from app.pages.text import alert, plain
from corpus.scripts import main_script, suits
from corpus.token import INSERTED, is_marker
from lexicon.dictionaries import edit_key
from lexicon.entries import Entry, Origin

AT_A_TIME = 12
EXAMPLES = 6
LISTED = 500


def show_missing(view: LexiconView) -> None:
    state, key = st.session_state, f"missing {view.key}"
    passed: set[str] = state.setdefault(f"{key} passed", set())
    if not state.get(key):  # the list stands still while it is being filled in
        if passed >= view.coverage.missing.keys():
            passed.clear()
        waiting = (row for row in view.coverage.missing.most_common() if row[0] not in passed)
        state[key] = list(islice(waiting, AT_A_TIME))
    if not state[key]:
        alert("No word is missing.", "success")
        return
    st.caption(
        f"{len(view.coverage.missing):,} words have no translation, and are copied as they are. "
        "The commonest come first. What you type is saved at once." + _suffix_hint(view)
    )
    for word, count in state[key]:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(f"<b>{escape(word)}</b> <small>× {count:,}</small>", width=170)
            view.edit_box(word, "missing")
            examples = islice(view.report.in_sample(word), 20)
            if found := min(examples, key=lambda each: abs(len(each.bridge) - 10), default=None):
                st.html(f"<div>{marked(found.bridge, found.at)}</div>")

    def turn() -> None:
        passed.update(word for word, _ in state.pop(key))

    st.button("Next words", on_click=turn, icon=":material/arrow_downward:")


def show_lookup(view: LexiconView) -> None:
    listing, detail = st.columns([2, 3], gap="large")
    with listing:
        typed = st.text_input(
            "Look up",
            placeholder="A word or phrase, in either language",
            label_visibility="collapsed",
        )
        origins = [origin for origin in Origin if origin is not Origin.COPY]
        only = st.pills(
            "Layer", origins, format_func=lambda o: LAYER_NAMES[o], label_visibility="collapsed"
        )
        found = view.report.matching(view.lexicon, typed, only)[:LISTED]
        rows = {
            view.bridge_name: [entry.bridge for entry in found],
            "Translation": [entry.translation or NOTHING for entry in found],
            "From": [entry.source or LAYER_NAMES[entry.origin] for entry in found],
        }
        picked = st.dataframe(
            rows,
            height=min(460, 36 * len(found) + 38),
            on_select="rerun",
            selection_mode="single-cell",
            key=f"list {view.key} {typed} {only}",
        ).selection["cells"]
    # A word with no entry yet can be given one.
    word = edit_key(typed, bridge := view.lexicon.languages.bridge)
    if picked and picked[0][0] < len(found):
        word = found[picked[0][0]].bridge
    elif found and (
        not word or not suits(main_script(word), bridge) or word == found[0].translation
    ):
        word = found[0].bridge
    if word:
        with detail:
            _word(view, word)


def show_markers(view: LexiconView) -> None:
    words = [entry.bridge for entry in view.report.lexicon.entries]
    # A rare cell of a paradigm may be in none of the real pairs.
    words += (
        t.word.lower() for s in view.report.sample for t in s.tokens if t.relation == INSERTED
    )
    markers = sorted(set(filter(is_marker, words)))
    st.caption(
        "A marker is a word starting with _ that your rules insert. It becomes the particle or "
        "suffix that most often stands in its place in the real pairs." + _suffix_hint(view)
    )
    if not markers:
        alert("These rules insert no markers.", "info")
    for marker in markers:
        learned = view.report.lexicon.look_up(marker)
        seen = ", ".join(
            f"<bdi>{escape(e.translation)}</bdi> × {e.weight:g}" for e in learned if e.translation
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(f"<b>{escape(marker)}</b>", width=130)
            view.edit_box(marker, "marker", placeholder=learned[0].translation or NOTHING)
            st.html(
                f"<div>Learned: {seen or 'no steady particle, so it is left out'}</div>", width=300
            )
            for sentence in view.report.sample:
                words = [token.word for token in sentence.tokens]
                if marker in map(str.lower, words) and len(words) < 16:
                    at = [n for n, word in enumerate(words) if word.lower() == marker]
                    st.html(f"<div>{marked(words, at)}</div>")
                    break


def _suffix_hint(view: LexiconView) -> str:
    return " Write a suffix with a hyphen first." if view.lexicon.morphology else ""


def _word(view: LexiconView, word: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(f"<h3>{escape(word)}</h3>", width="content")
        view.edit_box(word, "word")
    entries = view.lexicon.entries_for(word)
    for origin in Origin:
        if layer := [entry for entry in entries if entry.origin is origin][:8]:
            shown = " · ".join(map(_translation, layer))
            sources = ", ".join(dict.fromkeys(entry.source for entry in layer if entry.source))
            overruled = "" if origin is entries[0].origin else ' style="opacity:0.6"'
            st.html(
                f"<div{overruled}>{chip(origin, sources or LAYER_NAMES[origin])}: {shown}</div>"
            )
    if not entries:
        plain("It has no entry of its own.")
    found = islice(view.report.in_pairs(word), 200)
    if pairs := nsmallest(EXAMPLES, found, key=lambda e: (not e.linked, len(e.bridge) // 10)):
        rows = ([marked(e.bridge, e.at), marked(e.language, e.linked)] for e in pairs)
        html_table(["In the real pairs", "Linked to"], rows, numbered=False)
    elif lines := [[marked(e.bridge, e.at)] for e in islice(view.report.in_sample(word), EXAMPLES)]:
        html_table([f"In the {view.bridge_name} text"], lines, numbered=False)


def _translation(entry: Entry) -> str:
    is_counted = entry.origin in (Origin.LINKS, Origin.GLOSSES)
    count = f" <small>× {entry.weight:g}</small>" if is_counted else ""
    return f"<bdi>{escape(entry.translation or NOTHING)}</bdi>{count}"
