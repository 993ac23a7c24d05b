"""Asking which tiers of interlinear text hold the text, morphs, glosses and translation."""

from pathlib import Path

import streamlit as st

from app.pages import inputs
from app.pages.text import alert
from corpus.fieldwork.interlinear import open_interlinear
from corpus.fieldwork.tiers import ROLES, Role, Tiers, choose_tiers
from corpus.languages import LanguagePair
from experiment.text.markers import Markers
from experiment.text.sources import Pairs
from runtime.cache import fingerprint

MOST_OFFERED = 100


def ask_tiers(file: Path, languages: LanguagePair, key: str) -> Pairs | None:
    """None while the text or the translation is not chosen. Answers belong to this file alone."""
    key = f"{key} {file} {fingerprint(file)}"
    with st.container(horizontal=True):
        encoding = inputs.ask_encoding(f"{key} encoding")
        guess, labels = inputs.read_once(_offered, file, languages, encoding)
        chosen = {
            role: st.selectbox(
                role.title(),
                names := [*labels[role]],
                names.index(guess[role]),
                labels[role].__getitem__,
                key=f"{key} {encoding} {guess} {role}",
                width=170,
            )
            for role in ROLES
        }
    if not (chosen["text"] and chosen["translation"]):
        alert("Choose the tiers that hold the text and its translation.", "info")
        return None
    return Pairs(table=file, encoding=encoding, markers=Markers.model_validate(chosen))


def _offered(
    path: Path, languages: LanguagePair, encoding: str
) -> tuple[Tiers, dict[Role, dict[str, str]]]:
    file = open_interlinear(path, encoding)
    guess = choose_tiers(file, path, languages, {})
    names = {role: [*[*file.tiers(role)][:MOST_OFFERED], guess[role]] for role in ROLES}
    labels = {role: {n: file.label(n) for n in names[role]} | {"": "None"} for role in ROLES}
    return guess, labels
