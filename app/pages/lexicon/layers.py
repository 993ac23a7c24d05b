"""Adding dictionaries and embeddings, and choosing how words are aligned."""

from collections import Counter
from html import escape
from pathlib import Path
from typing import get_args

import streamlit as st

from app.pages import inputs, session
from app.pages.display import html_table
from app.pages.text import alert, literal, plain
from corpus.datasets import credit_for, dictionaries_for
from corpus.languages import Language
from experiment.cache import fingerprint
from experiment.stages.embeddings import EmbeddingSettings
from experiment.stages.lexicons import Dictionary, LexiconSettings
from experiment.text.sources import KNOWN
from experiment.workspace.user_lexicon import change_lexicon
from lexicon import alignment
from lexicon.dictionaries import dictionary_table
from lexicon.embeddings.dictionary import Method
from lexicon.entries import Entry

PREVIEW_ROWS = 6
METHODS = {
    "geomm": "Learns from your links and dictionaries",
    "procrustes": "The same, by a plain rotation",
    "dema-bwe": "Needs no dictionary; slow",
}


def show_dictionaries(language: Language, settings: LexiconSettings, entries: list[Entry]) -> None:
    have, add = st.columns([2, 3], gap="large")
    with have:
        counts = Counter(entry.source for entry in entries)
        if not settings.dictionaries:
            st.caption("A dictionary serves for the words that your sentence pairs do not have.")
        for number, dictionary in enumerate(settings.dictionaries):
            name = Path(dictionary.file).name
            with st.container(horizontal=True, vertical_alignment="center"):
                plain(f"{name}: {counts[name]:,} entries" if entries else name)
                if st.button("Remove", key=f"remove dictionary {number}", type="tertiary"):
                    _set_dictionary(language, dictionary, wanted=False)
        for name in dictionaries_for(language.code):
            if (known := Dictionary(file=KNOWN + name)) not in settings.dictionaries:
                if st.button(literal(f"Add {Path(name).name}"), icon=":material/download:"):
                    _set_dictionary(language, known, wanted=True)
                st.caption(literal(credit_for(name)))
    with add, session.explaining():
        _new_dictionary(language)


def show_embeddings(language: Language, settings: LexiconSettings, notes: list[str]) -> None:
    st.caption(
        "Word vectors of the two languages, mapped into one space, guess the words that no other "
        "layer has. They need a million words of text or so on each side, or ready-made vectors."
    )
    now = settings.embeddings
    for note in (note for note in notes if "embeddings" in note):
        alert(note, "info")
    changes: dict[str, object] = {}
    sides = zip(
        st.columns(2, gap="large"), ("target", "source"), ("English", language.name), strict=True
    )
    for column, side, name in sides:
        with column, session.explaining():
            label = literal(f"{name}: vectors (.vec, .bin), or more text to train them on")
            if files := inputs.ask_files(label, f"{side} vectors", several=True):
                vectors = [file for file in files if {".vec", ".bin"} & set(file.suffixes)]
                changes[f"{side}_vectors"] = next(iter(vectors), None)
                changes[f"{side}_text"] = () if vectors else tuple(files)
            elif now:
                used = [getattr(now, f"{side}_vectors"), *getattr(now, f"{side}_text")]
                names = ", ".join(Path(file).name for file in used if file)
                plain(f"In use: {names or 'the text of the corpus'}")
    methods, base = get_args(Method), now or EmbeddingSettings()
    changes["method"] = st.radio(
        "Mapping",
        methods,
        methods.index(base.method),
        captions=[METHODS[m] for m in methods],
        horizontal=True,
    )
    with st.container(horizontal=True):
        if st.button("Build the embedding layer", type="primary"):
            _change(language, embeddings=base.model_copy(update=changes))
        if now and st.button("Do without embeddings"):
            _change(language, embeddings=None)


def show_alignment(language: Language, settings: LexiconSettings) -> None:
    usual = language.suffixing if settings.morphs is None else settings.morphs
    morphs = st.toggle(
        "Cut words into stem and suffixes before aligning",
        usual,
        help="For languages that mark case with suffixes. Markers and prepositions can then "
        "become suffixes, in the form that the stem calls for.",
    )
    models = get_args(alignment.Model)
    hint = "On small corpora eflomal links best. A corpus's own links are used if it has them."
    aligner = st.radio(
        "Aligner", models, models.index(settings.aligner), help=hint, horizontal=True
    )
    if (morphs, aligner) != (usual, settings.aligner):
        _change(language, morphs=morphs, aligner=aligner)


def _change(language: Language, **changes: object) -> None:
    change_lexicon(session.workspace(), language.code, lambda _: changes)
    st.rerun()


def _set_dictionary(language: Language, dictionary: Dictionary, *, wanted: bool) -> None:
    def change(now: LexiconSettings) -> dict[str, object]:
        others = [each for each in now.dictionaries if each != dictionary]
        return {"dictionaries": [*others, dictionary] if wanted else others}

    change_lexicon(session.workspace(), language.code, change)
    st.rerun()


def _new_dictionary(language: Language) -> None:
    hint = "Two columns in xlsx, CSV, TSV or text; MUSE; or EDICT. A side may have several words."
    if not (files := inputs.ask_files("Word list or dictionary", "dictionary", hint=hint)):
        return
    file, columns, sheet = files[0], None, None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        encoding, header = inputs.ask_reading("dictionary")
        if table := dictionary_table(file, language.code, encoding=encoding, header=header):
            if sheet := inputs.ask_sheet(table, f"dictionary sheet {file}"):
                table = dictionary_table(file, language.code, sheet=sheet, header=header) or table
            columns = inputs.ask_columns(table, language.code, language.name, "dictionary")
    if table and not columns:
        alert("Choose the two columns.", "info")
        return
    dictionary = Dictionary(
        file=file, columns=columns, sheet=sheet, header=header, encoding=encoding
    )
    entries = _entries(dictionary, language.code, fingerprint(dictionary))
    rows = ([escape(entry.english), escape(entry.translation)] for entry in entries[:PREVIEW_ROWS])
    html_table(["English", language.name], rows, numbered=False)
    if st.button(f"Add these {len(entries):,} entries", type="primary"):
        inputs.clear_files("dictionary")
        _set_dictionary(language, dictionary, wanted=True)


@st.cache_resource(max_entries=2, show_spinner="Reading the dictionary")
def _entries(_dictionary: Dictionary, language: str, content: str) -> list[Entry]:
    return _dictionary.entries(Path(_dictionary.file), language)
