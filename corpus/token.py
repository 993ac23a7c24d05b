"""The annotated word that `reorder` makes and `lexicon` reads."""

from typing import Literal, NamedTuple

INSERTED = "inserted"
"""The relation of a word that a rule put in, such as a case marker."""

Side = Literal["", "previous", "next"]
"""The neighbour that an affix or a clitic is written onto."""


class Token(NamedTuple):
    word: str
    lemma: str = ""
    tag: str = ""
    relation: str = ""
    joins: Side = ""

    @property
    def is_affix(self) -> bool:
        """Whether a rule put it in, joined to another word."""
        return bool(self.joins) and self.relation == INSERTED


def is_marker(word: str) -> bool:
    """Markers such as `_va0` stand for a particle that the lexicon chooses."""
    return len(word) > 1 and word[0] == "_"


def is_word(token: str) -> bool:
    """False for punctuation."""
    return any(map(str.isalnum, token))
