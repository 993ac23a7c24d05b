"""A lexicon's entries, and the TSV file that holds them."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.text import read_lines

SUFFIX = "+"
"""Marks a morph that joins the word before it, as in `ev +de`."""

NAME_TAGS = ("NNP", "PROPN")


class Origin(StrEnum):
    """The layers of a lexicon. An earlier one overrules a later one."""

    EDIT = "edit"
    LINKS = "links"
    DICTIONARY = "dictionary"
    EMBEDDINGS = "embeddings"
    COPY = "copy"


class Entry(NamedTuple):
    """One way to translate a word, a phrase or a marker. Sides are folded tokens, spaced."""

    english: str
    translation: str
    """Empty where the word is to be left out."""
    origin: Origin
    weight: float = 1
    """How often it was linked, or else its standing among the entries of its layer."""
    relation: str = ""
    """The English word's dependency label where it was linked, if that was known."""
    source: str = ""
    """The name of the dictionary."""


def is_marker(word: str) -> bool:
    """Markers such as `_va0` stand for a particle that the lexicon chooses."""
    return len(word) > 1 and word[0] == "_"


def is_suffix(morph: str) -> bool:
    return morph.startswith(SUFFIX) and morph[1:2].isalpha()


def write_entries(path: Path, entries: Iterable[Entry]) -> None:
    rows = (
        "\t".join((e.english, e.translation, e.origin, f"{e.weight:.10g}", e.relation, e.source))
        for e in entries
    )
    write_lines(path, ("\t".join(Entry._fields), *rows))


def read_entries(path: Path) -> Iterator[Entry]:
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip() or (number == 1 and line.startswith("english\ttranslation")):
            continue
        try:
            english, translation, origin, weight, *labels = line.split("\t")
            entry = Entry(english, translation, Origin(origin), float(weight), *labels)
        except (ValueError, TypeError):
            entry = None
        if entry is None or not entry.english or not 0 < entry.weight < float("inf"):
            raise InputError(
                f"this is not a lexicon entry. It needs English, translation, origin "
                f"({', '.join(Origin)}) and a positive weight, with tabs between them.",
                path,
                number,
            )
        yield entry
