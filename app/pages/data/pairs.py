"""Asking for sentence pairs, in a table or in two files, and showing how they read."""

from pathlib import Path

import streamlit as st

from app.pages import inputs
from app.pages.display import show_lines
from app.pages.text import alert, literal
from corpus.cleaning import Line
from corpus.errors import InputError
from corpus.languages import find_language
from corpus.scripts import english_likeness, looks_tokenised
from corpus.tables.table import read_table
from experiment.text.sources import Pairs, read_pairs, read_text
from reorder.formats.files import tree_format
from runtime.cache import fingerprint

PREVIEW_ROWS = 6
FORMATS = (
    "One table (xlsx, CSV, TSV, ||| pairs or TMX), or two files with a sentence on each line. "
    "The English one may be a treebank (.conllu, .ptb, TIGER .xml). Text may be gzipped."
)


def ask_pairs(label: str, key: str, typed: str | None) -> tuple[Pairs, list[Line]] | None:
    files = inputs.ask_files(label, key, several=True, paths=2)
    if len(files) > 2:
        raise InputError(f"Give one table or two files, not {len(files)}.")
    if files and not typed:
        alert("Now choose the language above.", "info")
    if not files or not typed:
        return None
    language = find_language(typed)
    if files[1:]:
        pairs = _two_files(files, f"{key} {files}")
    elif reading := inputs.ask_table(files[0], language, key, read_table):
        pairs = Pairs(table=files[0], **dict(reading))
    else:
        return None
    lines = _lines(pairs, language.code, fingerprint(pairs))
    show_lines(lines[:PREVIEW_ROWS], [language.name, "English"])
    st.caption(f"{len(lines):,} pairs")
    return pairs, lines


def _two_files(files: list[Path], key: str) -> Pairs:
    with (row := st.container(horizontal=True, vertical_alignment="bottom")):
        encoding = inputs.ask_encoding(f"{key} encoding")

    def likeness(file: Path) -> float:
        start = zip(read_text(file, encoding), range(200), strict=False)
        return english_likeness(" ".join(line.sides[0] for line, _ in start))

    source, target = sorted(files, key=lambda file: (bool(tree_format(file)), likeness(file)))
    if row.toggle("Swap sides", key=f"{key} swapped"):
        source, target = target, source
    row.caption(literal(f"English is {target.name}"))
    return Pairs(source=source, target=target, encoding=encoding)


def all_tokenised(lines: list[Line]) -> bool:
    return all(looks_tokenised([line.sides[side] for line in lines]) for side in (0, 1))


@st.cache_resource(max_entries=4, show_spinner="Reading the pairs")
def _lines(_pairs: Pairs, language: str, content: str) -> list[Line]:
    return list(read_pairs(_pairs, language))
