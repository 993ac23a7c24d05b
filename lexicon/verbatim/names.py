"""Telling which words of a source sentence are names, and how the target writes them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from corpus.openings import Openings
from corpus.scripts import sample
from lexicon.sounds import consonants
from lexicon.verbatim.counterparts import script_of
from lexicon.verbatim.transliteration import Transliteration

INSIDE, OPENING, CASELESS = "inside", "opening", "caseless"
"""Where a word stands with a capital, or that its script has none."""

USUAL_WEIGHTS = {INSIDE: 2.0, OPENING: -1.0, CASELESS: -3.0, "before a suffix": 2.0}
USUAL_WEIGHTS |= {"beside a capital": 1.5, "opening, stem known": -2.0}
USUAL_WEIGHTS |= {"opening, a name in the target": 3.0}
# A model cannot translate a new word that has no known stem, so little is lost by copying it.
_LEAST_ODDS = {INSIDE: -1.5, OPENING: -3.5, CASELESS: 0.0}
_OPENS = Openings(dict.fromkeys(["<start>", *'.?!:…“«„¿¡"—–'], True))
_WELL_KNOWN, _FEWEST_STEMS = 3, 5
_ALIKE = 0.75


class Sentence(NamedTuple):
    forms: Sequence[str]
    words: Sequence[str]
    """Folded."""


class KnownName(NamedTuple):
    form: str
    translation: str
    """As the target writes it."""
    times: int
    bare: int
    """How many of those times the target adds no suffix."""


@dataclass(frozen=True)
class Names:
    script: str = ""
    """The target's."""
    known: dict[str, KnownName] = field(default_factory=dict)
    """The commonest first."""
    words: dict[str, int] = field(default_factory=dict)
    """How often the source has each of its other words."""
    capitalised: list[str] = field(default_factory=list)
    """Those of them that take a capital inside a sentence, such as Monday."""
    takes_suffixes: bool = False
    """The source adds some to its names, without a mark between them."""
    target_names: list[str] = field(default_factory=list)
    """Those that text in the target has, the commonest first."""
    weights: dict[str, float] = field(default_factory=USUAL_WEIGHTS.copy)
    transliteration: Transliteration = field(default_factory=Transliteration)

    def within(self, sentence: Sentence) -> Iterator[int]:
        for at, place in possible_names(sentence) if self.words else ():
            word = sentence.words[at]
            if word in self.known:
                yield at
            elif self.is_new(word, place, own_uses=0):
                odds = sum(self.weights.get(clue, 0) for clue in self.clues(sentence, at, place))
                if odds > _LEAST_ODDS[place] or self._is_foreign(word):
                    yield at

    def is_well_known(self, word: str) -> bool:
        return word in self.known and self.known[word].times >= _WELL_KNOWN

    def translation(self, form: str, word: str) -> str:
        if word in self.known:
            return self.known[word].translation
        if script_of(word) != self.script and not (form.isascii() and form.isupper()):
            written = self.transliteration.apply(word)
            return self._as_the_target_spells(written) if written else form
        ends = range(len(form), 3, -1) if self.takes_suffixes else ()
        stems = (
            form[:end] for end in ends if form[end:].lower() in self._endings or not form[end:]
        )
        return next((stem for stem in stems if stem in self._target_names), form)

    def _as_the_target_spells(self, written: str) -> str:
        same_sounds = self._by_sound.get(consonants(written), ())
        alike = {name.lower(): name for name in same_sounds if name[0].lower() == written[0]}
        closest = get_close_matches(written, alike, 1, _ALIKE)
        return alike[closest[0]] if closest else written.title()

    def is_new(self, word: str, place: str, own_uses: int) -> bool:
        if self.words.get(word, 0) <= own_uses:
            return True
        return place == INSIDE and word not in self._capitalised

    def _is_foreign(self, word: str) -> bool:
        """Such as a Latin word in Uyghur, which is on its way into English."""
        return script_of(word) == self.script != self._own_script

    def clues(self, sentence: Sentence, at: int, place: str, own_uses: int = 0) -> list[str]:
        form, word = sentence.forms[at], sentence.words[at]
        before, after = ("".join(sentence.forms[max(0, n) : n + 1]) for n in (at - 1, at + 1))
        shared, marked = self._longest_shared_start(word), f"<{word[:30]}>"
        facts = {
            "before a suffix": after[:1] in ("'", "’") and after[1:2].isalpha(),
            "beside a capital": after[:1].isupper() or (at > 1 and before[:1].isupper()),
            "more capitals": any(map(str.isupper, form[1:])),
            f"{place}, also a word": self.words.get(word, 0) > own_uses,
            f"{place}, stem known": self._has_known_stem(word, shared),
            f"{place}, a name in the target": form in self._target_names,
            f"{place}, {min(shared, 6)} letters known": True,
            f"{place}, {min(len(word), 10) // 2 * 2} letters": True,
            f"{place}, before {after}": True,
            f"{place}, ends in {word[-2:]}": True,
            f"{place}, ends in {word[-3:]}": True,
        }
        pairs = (marked[n : n + 2] for n in range(len(marked) - 1)) if place != INSIDE else ()
        return [place, *(fact for fact, holds in facts.items() if holds), *pairs]

    def _has_known_stem(self, word: str, shared: int) -> bool:
        return shared >= min(6, max(4, len(word))) or any(
            word[cut:] in self._endings and (word[:cut] in self.words or 3 < cut < len(word) - 1)
            for cut in range(3, shared + 1)
        )

    def _longest_shared_start(self, word: str) -> int:
        at = bisect_left(self._sorted, word)
        others = (each for each in self._sorted[max(0, at - 1) : at + 2] if each != word)
        return max((sum(takewhile(bool, map(eq, word, each))) for each in others), default=0)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.words)

    @cached_property
    def _endings(self) -> set[str]:
        """What several of the source's words add to another."""
        cuts = ((word, cut) for word in self.words for cut in range(3, min(len(word), 30)))
        added = Counter(word[cut:] for word, cut in cuts if word[:cut] in self.words)
        return {ending for ending, count in added.items() if count >= _FEWEST_STEMS}

    @cached_property
    def _target_names(self) -> set[str]:
        return set(self.target_names)

    @cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.target_names:
            found.setdefault(consonants(name), []).append(name)
        return found

    @cached_property
    def _capitalised(self) -> set[str]:
        return set(self.capitalised)

    @cached_property
    def _own_script(self) -> str:
        return usual_script(self._sorted)


def possible_names(sentence: Sentence) -> Iterator[tuple[int, str]]:
    """The words that may be names. In a headline, capitals say no more than at an opening."""
    forms = sentence.forms
    openings = _OPENS.within(sentence.words)
    is_headline = len(forms) > 4 and not any(len(form) > 3 and form.islower() for form in forms)
    for at, form in enumerate(forms):
        if not form[0].isalpha() or form.islower() or (len(form) == 1 and form.isascii()):
            continue
        if form.lower() == form.upper():
            yield at, CASELESS
        else:
            yield at, OPENING if at in openings or is_headline else INSIDE


def usual_script(words: Sequence[str]) -> str:
    scripts = Counter(filter(None, map(script_of, sample(words))))
    return max(scripts, key=scripts.__getitem__, default="")
