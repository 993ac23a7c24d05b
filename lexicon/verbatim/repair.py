"""Putting a sentence's numbers and names into what a model wrote for it."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from lexicon.verbatim.numbers import Number, digits_of, numbers_in

_LONGEST_SUFFIX = 6


class Kept(NamedTuple):
    """A number or a name, which the translation must have."""

    start: int
    end: int
    """Among the source's tokens."""
    is_number: bool
    translation: str
    """As the target writes it, with spaces between its tokens."""
    folded: str
    variants: Sequence[str] = ()
    """Words that would do as well, such as five for 5."""
    stand_in: str = ""
    """What the model is to read in its place, if that is anything else."""
    stand_in_translation: str = ""


class Draft:
    """A translation under repair. It keeps a slot for each token that the model wrote."""

    def __init__(self, words: Sequence[str], ordinary: Container[str]) -> None:
        """No `ordinary` word is a name with a suffix: tomorrow is not Tom's."""
        self.slots = list(words) or [""]
        self._ordinary = ordinary
        self._numbers = {each.start: each for each in numbers_in(words)}
        inside = {at for each in self._numbers.values() for at in range(each.start + 1, each.end)}
        self._open = [at for at in range(len(words)) if at not in inside]

    def replace(self, kept: Kept, old: str, new: str) -> bool:
        """Wherever the draft has the number or name `old`. Those slots are then settled."""
        found = [at for at in self._open if self._holds(at, old, kept.is_number)]
        for at in found:
            is_repeated = at - 1 in found
            self._settle(at, "" if is_repeated else new, len(old))
        return bool(found)

    def has(self, kept: Kept) -> bool:
        forms = kept.folded.split() if not kept.is_number else [kept.folded]
        places = [[at for at in self._open if self._holds(at, f, kept.is_number)] for f in forms]
        if not all(places):
            places = [[at for at in self._open if self.slots[at] in kept.variants]]
        settled = {at for each in places for at in each}
        self._open = [at for at in self._open if at not in settled]
        return bool(settled)

    def replace_stray(self, kept: Kept, words: Container[str], place: float) -> bool:
        """The nearest number or name that the source lacks. `words` are of its kind."""
        strays = [
            at
            for at in self._open
            if self.slots[at] in words or (kept.is_number and at in self._numbers)
        ]
        if strays:
            at = min(strays, key=lambda at: abs(at - place * len(self.slots)))
            self._settle(at, kept.folded, len(self.slots[at]))
        return bool(strays)

    def insert(
        self, kept: Kept, source: Sequence[str], lookup: Callable[[str], str | None]
    ) -> None:
        """Beside the translation of a neighbour, or else as far along as it was in the source."""
        slots = self.slots
        for neighbour, follows in ((kept.end, False), (kept.start - 1, True)):
            word = "".join(source[max(0, neighbour) : neighbour + 1])
            theirs = (word.isalpha() and lookup(word)) or ""
            if found := [at for at, slot in enumerate(slots) if slot in theirs.split()]:
                return self._add(found[-follows], kept.folded, follows)
        end = max((at + 1 for at, slot in enumerate(slots) if slot[:1].isalnum()), default=0)
        at = round(end * kept.start / max(1, len(source) - 1))
        return self._add(max(0, min(at, end) - 1), kept.folded, follows=at > 0)

    def _holds(self, at: int, text: str, is_number: bool) -> bool:
        if is_number:
            return at in self._numbers and self._numbers[at].digits == digits_of(text) != ""
        word = self.slots[at]
        has_suffix = 2 < len(text) >= len(word) - _LONGEST_SUFFIX and word not in self._ordinary
        return word == text or (has_suffix and word.startswith(text))

    def _settle(self, at: int, text: str, letters: int) -> None:
        number = self._numbers.get(at) or Number(at, at + 1, "", "", self.slots[at][letters:])
        self.slots[at : number.end] = [text and number.written(text)] + [""] * (number.end - at - 1)
        self._open.remove(at)

    def _add(self, at: int, text: str, follows: bool) -> None:
        self.slots[at] = (
            f"{self.slots[at]} {text}" if follows else f"{text} {self.slots[at]}"
        ).strip()
        self._open = [each for each in self._open if each != at]
