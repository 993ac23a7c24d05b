"""The annotated word that `reorder` makes and `lexicon` reads."""

from typing import NamedTuple

INSERTED = "inserted"
"""The relation of a word that a rule put in, such as a case marker."""


class Token(NamedTuple):
    word: str
    lemma: str = ""
    tag: str = ""
    relation: str = ""
