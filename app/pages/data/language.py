"""Choosing the two languages, and the panel that shows and edits how the language is written."""

from collections.abc import Sequence
from html import escape
from typing import Any

import streamlit as st

from app.pages import inputs, session
from app.pages.display import html_table
from app.pages.text import alert, literal
from corpus.languages import BRIDGES, Language
from corpus.scripts import SCRIPTS
from corpus.tokenise import Tokeniser
from experiment.text.data import Data
from experiment.text.language import LanguageSettings
from workbench.corpora.language import (
    bridge_labels,
    edited_settings,
    label_of,
    labelled_language,
    language_labels,
    morph_examples,
    telling_lines,
    training_sample,
)

FIELDS = {
    "name": ("Name", "What the pages call it."),
    "script": ("Script", "It tells the language's column in a table."),
    "letters": ("Marks that are letters", "Such as ' for a glottal stop. They stay in the word."),
    "separators": ("Marks between words", "They part words as a space does, such as ፡ or ་."),
    "capitals": ("It has capitals", "If not, translations into it stay in lower case."),
    "dotless_i": ("I is the capital of ı", "As in Turkish, where İ is that of i."),
    "suffixing": (
        "Cut words into morphs",
        "For a language that says with affixes what others say with words.",
    ),
    "alternations": (
        "Suffix alternations",
        "Sets such as ae dt, if -da, -de and -ta are one suffix.",
    ),
    "citation_endings": (
        "Citation endings",
        "What dictionaries add to the stem of a verb, such as mak mek.",
    ),
}
"""The label and the help of each setting."""


def ask_language(now: Language | None = None, **settings: Any) -> Language | None:
    return _choose("Language", language_labels(), now, **settings)


def ask_bridge(now: Language | None, **settings: Any) -> Language | None:
    hint = "The language with plenty of text. Those listed have a parser. You can type another."
    return _choose("Bridge", bridge_labels(), now, help=hint, **settings)


def show_if_unparsed(bridge: Language) -> None:
    if bridge.code not in BRIDGES.split():
        cause = f"No parser comes for {bridge.name}, so rules need a model or trees of your own."
        st.caption(literal(cause))


def _choose(
    label: str, listed: list[str], now: Language | None, **settings: Any
) -> Language | None:
    labels = listed if not now or label_of(now) in listed else [label_of(now), *listed]
    index = labels.index(label_of(now)) if now else None
    typed = st.selectbox(
        label, labels, index, accept_new_options=True, filter_mode="contains", **settings
    )
    return labelled_language(typed) if typed and typed.strip() else None


def proposed_changes(data: Data) -> dict[str, Any]:
    """Where a new proposal differs from the settings that the corpus has."""
    now = LanguageSettings.settled(data.languages.language).stated
    proposed = inputs.read_once(Data.with_language_proposed, data).language.stated
    return {
        key: value
        for key, value in proposed.items()
        if key not in ("name", "citation_endings") and value != now[key]
    }


def ask_settings(data: Data, key: str, offer: dict[str, Any]) -> dict[str, Any] | None:
    """The settings that the user has changed, or None while they hold a mistake.

    A box starts afresh when another tab changes its setting.
    """
    language = data.languages.language
    now = language.stored() | {"citation_endings": " ".join(language.citation_endings)}
    keys = {field: f"{key} {field} {now[field]}" for field in FIELDS}
    for field, own in keys.items():
        st.session_state.setdefault(own, now[field])
    if any(st.session_state[keys[field]] != value for field, value in offer.items()):
        with st.container(horizontal=True, vertical_alignment="center"):
            alert(f"The text suggests: {describe(offer)}.", "info")
            filled = {keys[field]: value for field, value in offer.items()}
            st.button("Fill in the proposal", on_click=st.session_state.update, args=[filled])
    boxes, examples = st.columns([2, 3], gap="large")
    with boxes:
        typed = _boxes(keys, language)
    changes = {field: value for field, value in typed.items() if value != now[field]}
    if "citation_endings" in changes:
        changes["citation_endings"] = changes["citation_endings"].split()
    with examples, session.explaining():
        edited = language.changed(edited_settings(data, changes).stated)
        pairs = inputs.read_once(training_sample, data)
        marks = "".join(each.get(n, "") for each in (now, offer) for n in ("letters", "separators"))
        _show_examples(pairs, edited, marks + edited.letters + edited.separators, data.tokenized)
        return changes
    return None


def describe(settings: dict[str, Any]) -> str:
    def value(field: str) -> str:
        own = settings[field]
        if isinstance(own, bool):
            return "yes" if own else "no"
        return (" ".join(own) if field in ("letters", "separators") else own) or "none"

    return "; ".join(f"{FIELDS[field][0]}: {value(field)}" for field in settings)


def _boxes(keys: dict[str, str], language: Language) -> dict[str, Any]:
    def box(widget: Any, field: str, *options: object, **settings: object) -> None:
        label, hint = FIELDS[field]
        typed[field] = widget(label, *options, key=keys[field], help=literal(hint), **settings)

    typed: dict[str, Any] = {}
    with st.container(horizontal=True):
        box(st.text_input, "name")
        box(st.selectbox, "script", list(dict.fromkeys([language.script, *SCRIPTS, "Other"])))
    iso = language.iso
    st.caption(f"ISO 639-3: {iso}" if iso else "ISO 639-3 has no such name. It works all the same.")
    with st.container(horizontal=True):
        box(st.text_input, "letters", placeholder="none")
        box(st.text_input, "separators", placeholder="spaces only")
    for field in ("capitals", "dotless_i", "suffixing"):
        box(st.checkbox, field)
    with st.container(horizontal=True):
        for field in ("alternations", "citation_endings"):
            box(st.text_input, field, placeholder="none", disabled=not typed["suffixing"])
    return typed | {"name": typed["name"].strip()}


def _show_examples(
    pairs: Sequence[Sequence[str]], language: Language, marks: str, tokenized: bool
) -> None:
    lines = telling_lines([pair[0] for pair in pairs], marks)
    if tried := st.text_input("Try a line", max_chars=500, key="try a line").strip():
        lines = [tried, *lines[:-1]]
    words = Tokeniser(language, tokenized).words
    rows = ([escape(line), _tokens(words(line))] for line in lines)
    html_table(["As written", "As models see it"], rows, numbered=False)
    if language.summary:
        st.caption(literal(language.summary))
    if tokenized:
        st.caption("The corpus is marked as tokenised, so it is cut at spaces only.")
    if language.suffixing:
        words_cut = inputs.read_once(morph_examples, pairs, language, tokenized)
        shown = _tokens(words_cut)
        html_table(["Common words as morphs"], [[shown]], numbered=False)


def _tokens(tokens: Sequence[str]) -> str:
    return " ".join(f'<span class="token">{escape(token)}</span>' for token in tokens)
