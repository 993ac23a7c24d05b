"""Asking for a dictionary and how to read it, and showing its first entries."""

from functools import partial
from html import escape
from pathlib import Path

import streamlit as st

from app.pages import inputs
from app.pages.display import html_table
from app.pages.text import alert, literal
from corpus.kinds import Kind, kind_of
from corpus.languages import LanguagePair
from experiment.stages.lexicons import Dictionary
from experiment.text.sources import TableSettings
from lexicon.dictionaries import dictionary_table, field_dictionary
from runtime.cache import fingerprint

PREVIEW_ROWS = 6
FORMATS = (
    "LIFT from FLEx or ELAN; a Toolbox dictionary; two columns in xlsx, CSV, TSV, JSON or text; "
    "MUSE; or EDICT. A side may have several words."
)


def ask_dictionary(languages: LanguagePair, key: str) -> Dictionary | None:
    """The dictionary, once the user has pressed the button that adds it."""
    if not (files := inputs.ask_files("Word list or dictionary", key, hint=FORMATS)):
        return None
    [file] = files
    if has_tiers := kind_of(file) in (Kind.LIFT, Kind.TOOLBOX):
        reading = _ask_tiers(file, languages, f"{key} {file} {fingerprint(file)}")
    else:
        reading = inputs.ask_table(file, languages, key, dictionary_table)
    if not reading:
        return None
    dictionary = Dictionary(file=file, **dict(reading))
    # How a table was read has been said already.
    read = (
        partial(Dictionary.entries, progress=inputs.show_note) if has_tiers else Dictionary.entries
    )
    entries = inputs.read_once(read, dictionary, file, languages)
    rows = ([escape(entry.bridge), escape(entry.translation)] for entry in entries[:PREVIEW_ROWS])
    html_table([languages.bridge.name, languages.language.name], rows, numbered=False)
    if not st.button(f"Add these {len(entries):,} entries", type="primary"):
        return None
    inputs.clear_files(key)
    return dictionary


def _ask_tiers(file: Path, languages: LanguagePair, key: str) -> TableSettings | None:
    """The writing systems or markers to read. They are stored only if they are not the usual."""
    language, bridge = languages
    with st.container(horizontal=True, vertical_alignment="bottom"):
        encoding = inputs.ask_encoding(f"{key} encoding")
        if not (found := inputs.read_once(field_dictionary, file, languages, encoding)):
            return TableSettings(encoding=encoding)

        def ask(label: str, tiers: list[str], usual: str | None) -> str | None:
            index = tiers.index(usual) if usual else None
            return st.selectbox(literal(label), tiers, index, key=f"{key} {label}", width=190)

        usual = found.usual_gloss_tier(), found.usual_form_tiers()[0]
        glosses = ask(f"{bridge.name} glosses", list(found.gloss_tiers), usual[0])
        forms = ask(f"{language.name} forms", list(found.form_tiers), usual[1])
    if not (glosses and forms):
        alert(f"No gloss is marked as {bridge.name}. If some are, choose them above.", "info")
        return None
    return TableSettings(
        encoding=encoding, columns=None if (glosses, forms) == usual else (glosses, forms)
    )
