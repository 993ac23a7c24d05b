"""A lexicon's entries, and the TSV file that holds them."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.languages import DEFAULT_BRIDGE, LanguagePair, find_language
from corpus.text import read_lines

NAME_TAGS = ("NNP", "PROPN")

UNSTATED = LanguagePair(find_language("und"), find_language(DEFAULT_BRIDGE))
"""The languages of entries that do not name theirs."""


class Origin(StrEnum):
    """The layers of a lexicon. An earlier one overrules a later one."""

    EDIT = "edit"
    LINKS = "links"
    GLOSSES = "glosses"
    DICTIONARY = "dictionary"
    EMBEDDINGS = "embeddings"
    COPY = "copy"


class Entry(NamedTuple):
    """One way to translate a word, a phrase or a marker. Sides are folded tokens, spaced."""

    bridge: str
    translation: str
    """Empty where the word is to be left out."""
    origin: Origin
    weight: float = 1
    """How often it was linked or glossed, or else its standing among the entries of its layer."""
    relation: str = ""
    """The bridge word's dependency label where it was linked, if that was known."""
    source: str = ""
    """The name of the dictionary."""


def write_entries(path: Path, entries: Iterable[Entry], languages: LanguagePair = UNSTATED) -> None:
    header = "\t".join((languages.bridge.name.lower(), *Entry._fields[1:]))
    rows = ("\t".join((*e[:3], f"{e.weight:.10g}", e.relation, e.source)) for e in entries)
    write_lines(path, (header, *rows))


def read_entries(path: Path) -> Iterator[Entry]:
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip() or (number == 1 and "\ttranslation\torigin" in line):
            continue
        try:
            bridge, translation, origin, weight, *labels = line.split("\t")
            entry = Entry(bridge, translation, Origin(origin), float(weight), *labels)
            if not bridge or not 0 < entry.weight < float("inf"):
                raise ValueError
        except (ValueError, TypeError):
            needs = f"a word, its translation, origin ({', '.join(Origin)}) and a positive weight"
            cause = f"this is not a lexicon entry. It needs {needs}, with tabs between them."
            raise InputError(cause, path, number) from None
        yield entry
