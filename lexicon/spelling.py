"""Putting translations together into words, so that suffixes join their stems."""

from collections.abc import Sequence

from corpus.token import Token
from lexicon.entries import SUFFIX, Entry, Origin, is_suffix
from lexicon.morphology import Morphology

# Beginnings of Penn and universal tags.
_VERB = ("V",)
_NAME = ("NNP", "PROPN")
_NEVER_A_SUFFIX = ("PRP", "PRON", "D", "N", "J", "ADJ", "W", "CD")


class Spelling:
    """A pseudo-source sentence as it grows."""

    def __init__(self, morphology: Morphology | None) -> None:
        self.words: list[str] = []
        self._morphology = morphology
        self._after_name = False
        self._last_suffix = ""

    def fitting(self, tokens: Sequence[Token], choices: Sequence[Entry]) -> Sequence[Entry]:
        """Leave out suffixes where there is nothing for them to join.

        "I" and "my" are often linked to a personal ending, but their host has not come yet.
        """
        if not self._morphology or (
            self._has_host and not tokens[0].tag.startswith(_NEVER_A_SUFFIX)
        ):
            return choices
        return [entry for entry in choices if not is_suffix(entry.translation)]

    def add(self, tokens: Sequence[Token], entry: Entry) -> None:
        if not self._morphology:
            self.words += [
                word.removeprefix(SUFFIX) if is_suffix(word) else word
                for word in entry.translation.split()
            ]
            return
        tag, before = tokens[0].tag, len(self.words)
        for morph in entry.translation.split():
            if is_suffix(morph):
                self._join(morph, self._morphology)
            else:
                self.words.append(morph)
                self._last_suffix = ""
                self._after_name = tag.startswith(_NAME) or morph[-1].isdigit()
        if (
            len(self.words) > before
            and tag.startswith(_VERB)
            and entry.origin not in (Origin.LINKS, Origin.COPY)
        ):
            self.words[-1] = self._morphology.stem_of(self.words[-1])

    @property
    def _has_host(self) -> bool:
        return bool(self.words) and any(map(str.isalnum, self.words[-1][-2:]))

    def _join(self, suffix: str, morphology: Morphology) -> None:
        if suffix == self._last_suffix:  # the noun's own entry had the case already
            return
        self._last_suffix, host = suffix, self.words[-1]
        letters = morphology.form_after(host, suffix).removeprefix(SUFFIX)
        if self._after_name and morphology.language.dotless_i:
            self.words.append(f"'{letters}")  # Ankara'da, as the tokeniser cuts it
        elif self._after_name and self.words[-1].isascii() and not letters.isascii():
            self.words.append(letters)  # what is copied stays a token that the model can copy
        else:
            self.words[-1] += letters
        self._after_name = False
