"""How a morph shows that it joins its neighbour: `ev +de` is `evde`, and `r+ oq` is `roq`."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from corpus.languages import Language

_MARKS = "+-=~\u203f"


@dataclass(frozen=True)
class Affixes:
    mark: str = _MARKS[0]
    letters: str = ""
    """The marks that are letters, and so may begin a suffix or end a prefix."""

    def is_suffix(self, morph: str) -> bool:
        return morph[:1] == self.mark and self._is_letter(morph[1:2])

    def is_prefix(self, morph: str) -> bool:
        if morph[-1:] != self.mark or not (last := morph[-2:-1]):
            return False
        return self._is_letter(last) or bool(unicodedata.combining(last))

    def is_affix(self, morph: str) -> bool:
        return self.is_suffix(morph) or self.is_prefix(morph)

    def bare(self, morph: str) -> str:
        return morph.strip(self.mark) if self.is_affix(morph) else morph

    def joined(self, morphs: str) -> str:
        """Spaced morphs as words, with each affix joined to its stem."""
        return morphs.replace(f" {self.mark}", "").replace(f"{self.mark} ", "")

    def suffixes_after(self, position: int, morphs: Sequence[str]) -> list[int]:
        later = range(position + 1, len(morphs))
        return list(takewhile(lambda j: self.is_suffix(morphs[j]), later))

    def prefixes_before(self, position: int, morphs: Sequence[str]) -> list[int]:
        """The nearest first."""
        return list(takewhile(lambda j: self.is_prefix(morphs[j]), reversed(range(position))))

    def _is_letter(self, char: str) -> bool:
        return char.isalpha() or (bool(char) and char in self.letters)


USUAL_AFFIXES = Affixes()
NO_AFFIXES = Affixes("\n")
"""For text that was not cut into morphs. No token holds this mark."""


@cache
def affixes_of(language: Language) -> Affixes:
    """The mark is `+`, unless that is a letter, as in Wixarika. Then it is the next that is not."""
    letters = language.letters.replace("’", "'")  # as words are folded
    return Affixes(next((mark for mark in _MARKS if mark not in letters), _MARKS[-1]), letters)
