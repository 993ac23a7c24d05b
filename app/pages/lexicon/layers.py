"""Adding dictionaries and embeddings, and choosing how words are aligned."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, get_args

import streamlit as st

from app.pages import inputs, session
from app.pages.lexicon.dictionary_form import ask_dictionary
from app.pages.removal import remove_button
from app.pages.text import alert, literal, plain
from corpus.datasets import credit_for, dictionaries_for
from corpus.errors import InputError
from corpus.languages import LanguagePair
from experiment.stages.embeddings import EmbeddingSettings
from experiment.stages.lexicons import Dictionary, LexiconSettings
from experiment.text.sources import KNOWN
from experiment.workspace.user_lexicon import change_lexicon
from lexicon import alignment
from lexicon.embeddings.dictionary import Method
from lexicon.embeddings.vectors import holds_vectors
from lexicon.entries import Entry

METHODS: dict[Method, str] = {
    "geomm": "Learns from your links and dictionaries",
    "procrustes": "The same, by a plain rotation",
    "dema-bwe": "Needs no dictionary; slow",
}


def show_dictionaries(
    languages: LanguagePair, settings: LexiconSettings, entries: list[Entry]
) -> None:
    language = languages.language
    have, add = st.columns([2, 3], gap="large")
    with have:
        counts = Counter(entry.source for entry in entries)
        if not settings.dictionaries:
            st.caption("A dictionary serves for the words that your sentence pairs do not have.")
        for dictionary in dict.fromkeys(settings.dictionaries):
            name = Path(dictionary.file).name
            with st.container(horizontal=True, vertical_alignment="center"):
                plain(f"{name}: {counts[name]:,} entries" if entries else name)
                label = f"the dictionary '{name}' of {language.name}"
                action = partial(_remove_dictionary, languages, dictionary, label)
                remove_button(label, action, key=f"remove {_key(languages)} {dictionary}")
        for name in dictionaries_for(languages):
            if (known := Dictionary(file=KNOWN + name)) not in settings.dictionaries:
                if st.button(literal(f"Add {Path(name).name}"), icon=":material/download:"):
                    _add_dictionary(languages, known)
                st.caption(literal(credit_for(name)))
    with add, session.explaining():
        if new := ask_dictionary(languages, f"dictionary {_key(languages)}"):
            _add_dictionary(languages, new)


def show_embeddings(languages: LanguagePair, settings: LexiconSettings, notes: list[str]) -> None:
    st.caption(
        "Word vectors of the two languages, mapped into one space, guess the words that no other "
        "layer has. They need a million words of text or so on each side, or ready-made vectors."
    )
    language, now = languages.language, settings.embeddings
    for note in (note for note in notes if "embeddings" in note):
        alert(note, "info")
    changes: dict[str, object] = {}
    key, readable = f"embeddings {_key(languages)}", 0
    sides = {"target": languages.bridge.name, "source": language.name}
    for column, (side, name) in zip(st.columns(2, gap="large"), sides.items(), strict=True):
        with column, session.explaining():
            label = literal(f"{name}: vectors (.vec, .bin), or more text to train them on")
            if files := inputs.ask_files(label, f"{key} {side}", several=True):
                vectors = next(filter(holds_vectors, files), None)
                if vectors and files[1:]:
                    raise InputError("Give one file of vectors, or only text to train them on.")
                changes |= {f"{side}_vectors": vectors, f"{side}_text": () if vectors else files}
                st.caption("Read as vectors." if vectors else "Read as text to train vectors on.")
            elif now:
                used = [getattr(now, f"{side}_vectors"), *getattr(now, f"{side}_text")]
                names = ", ".join(Path(file).name for file in used if file)
                plain(f"In use: {names or 'the text of the corpus'}")
            readable += 1
    state = st.session_state
    picked = state.setdefault(f"{key} picked", {})  # only what this tab chose overrules the file
    state[key] = picked.get("method", (now or EmbeddingSettings()).method)
    st.radio(
        "Mapping",
        METHODS,
        key=key,
        on_change=lambda: picked.update(method=state[key]),
        captions=list(METHODS.values()),
        horizontal=True,
    )

    def change(now: LexiconSettings) -> dict[str, object]:
        return {"embeddings": {**dict(now.embeddings or EmbeddingSettings()), **changes, **picked}}

    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Build the embedding layer", type="primary", disabled=readable < 2):
            _change(languages, change)
            picked.clear()
            for side in sides:
                inputs.clear_files(f"{key} {side}")
            st.rerun()
        if now:
            label = f"the embeddings of {language.name}"
            action = partial(_set, languages, "embeddings", None, removes=label)
            remove_button(label, action, key=f"remove {key}", text="Do without embeddings")


def show_alignment(languages: LanguagePair, settings: LexiconSettings, is_cut: bool) -> None:
    def showing(name: str, value: object) -> dict[str, Any]:
        """A widget shows what is saved, and saves only its own setting, when it is used."""
        st.session_state[key := f"{name} {_key(languages)}"] = value
        return {"key": key, "on_change": lambda: _set(languages, name, st.session_state[key])}

    st.toggle(
        "Cut words into morphs before aligning",
        help="For languages that mark case with suffixes. Markers and prepositions can then "
        "become suffixes, in the form that the stem calls for.",
        **showing("morphs", is_cut),
    )
    st.radio(
        "Aligner",
        get_args(alignment.Aligner),
        help="The first is the best and the fastest. A corpus's own links are used if it has them.",
        horizontal=True,
        **showing("aligner", settings.aligner),
    )


def _set(languages: LanguagePair, name: str, value: object, *, removes: str = "") -> None:
    _change(languages, lambda _: {name: value}, removes=removes)


def _add_dictionary(languages: LanguagePair, dictionary: Dictionary) -> None:
    def change(now: LexiconSettings) -> dict[str, object]:
        return {"dictionaries": list(dict.fromkeys([*now.dictionaries, dictionary]))}

    _change(languages, change)
    st.rerun()


def _remove_dictionary(languages: LanguagePair, dictionary: Dictionary, label: str) -> None:
    def change(now: LexiconSettings) -> dict[str, object]:
        return {"dictionaries": [each for each in now.dictionaries if each != dictionary]}

    _change(languages, change, removes=label)


def _change(
    languages: LanguagePair, change: Callable[[LexiconSettings], dict[str, Any]], removes: str = ""
) -> None:
    language, bridge = (each.code for each in languages)
    change_lexicon(session.workspace(), language, change, bridge=bridge, removes=removes)


def _key(languages: LanguagePair) -> str:
    return " ".join(each.code for each in languages)
