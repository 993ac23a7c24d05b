"""Asking for sentence pairs, in a table or in two files, and showing how they read."""

from pathlib import Path

import streamlit as st

from app.pages import inputs
from app.pages.data.tiers import ask_tiers
from app.pages.display import show_lines
from app.pages.text import alert, literal
from corpus.errors import InputError
from corpus.kinds import Kind, kind_of
from corpus.languages import Language, LanguagePair
from corpus.tables.table import read_table
from experiment.text.sources import Pairs
from workbench.corpus_import import PairsPreview, bridge_last

PREVIEW_ROWS = 6


def show_formats(bridge: Language) -> None:
    formats = (
        "One table (xlsx, CSV, TSV, ||| pairs, TMX, JSON lines) or interlinear text (Toolbox, "
        ".flextext). Or two files: text with a sentence on each line, or scripture (USFM, a zip of "
        f"its books, a verse on each line). The {bridge.name} one may be a treebank (.conllu, "
        ".ptb, TIGER .xml). Text may be gzipped."
    )
    st.caption(literal(formats))


def ask_pairs(label: str, key: str, languages: LanguagePair | None) -> PairsPreview | None:
    return preview_pairs(ask_pair_files(label, key), key, languages)


def ask_pair_files(label: str, key: str) -> list[Path]:
    return inputs.ask_files(label, key, several=True, paths=2)


def preview_pairs(
    files: list[Path], key: str, languages: LanguagePair | None
) -> PairsPreview | None:
    if len(files) > 2:
        raise InputError(
            f"Give one table or two files, not {len(files)}. "
            "For several books of scripture, give a zip or a folder for each language."
        )
    if files and not languages:
        alert("Now choose the language above.", "info")
    if not files or not languages:
        return None
    pairs: Pairs | None
    if files[1:]:
        pairs = _two_files(files, f"{key} {files}", languages.bridge)
    elif kind_of(files[0]) is Kind.INTERLINEAR:
        pairs = ask_tiers(files[0], languages, key)
    else:
        reading = inputs.ask_table(files[0], languages, key, read_table)
        pairs = Pairs(table=files[0], **dict(reading)) if reading else None
    if not pairs:
        return None
    preview = inputs.read_once(PairsPreview.read, pairs, languages)
    for note in preview.notes if files[1:] or pairs.markers else ():  # a table's are shown above
        inputs.show_note(note)
    show_lines(preview.lines[:PREVIEW_ROWS], [each.name for each in languages])
    st.caption(f"{len(preview.lines):,} pairs")
    return preview


def _two_files(files: list[Path], key: str, bridge: Language) -> Pairs:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        encoding = inputs.ask_encoding(f"{key} encoding")
        source, target = bridge_last(files, encoding, bridge)
        if st.toggle("Swap sides", key=f"{key} swapped"):
            source, target = target, source
        st.caption(literal(f"{bridge.name} is {target.name}"))
    return Pairs(source=source, target=target, encoding=encoding)
