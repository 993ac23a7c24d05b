"""Telling which words take a capital inside a sentence: a logistic regression over word counts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from corpus.regression import fit
from corpus.scripts import sample

_FOLDS = 10
_MOST_EXAMPLES = 20_000
_SURE = 5  # a word that was seen so often, and never with a capital, takes none
_RARE = 3
_PART = re.compile(r"(?<=[^-])(?=-\w)")
_USUAL_WEIGHTS = {"is new": -2.0} | {
    f"{clue} {fifths}/5 of {sureness}": 1.6 * fifths - 4
    for clue, fifths, sureness in product(("is", "like"), range(6), (1, 2, 3))
}
"""Until examples say otherwise, a word is cased as it mostly was, and a new one is lower."""
_SELDOM_AN_ACRONYM = {"": -1.0}


class Sentence(NamedTuple):
    words: Sequence[str]
    """Folded."""
    forms: Sequence[str | None]
    """As written. None where the place decides the case, or the word has none."""


@dataclass(frozen=True)
class Capitals:
    """With nothing learned, it expects no capital."""

    counts: dict[str, tuple[int, int]] = field(default_factory=dict)
    """How often a word had a capital and how often not: alone, without accents, and in pairs."""
    weights: dict[str, float] = field(default_factory=_USUAL_WEIGHTS.copy)
    """Of each clue, for a capital."""
    acronym_weights: dict[str, float] = field(default_factory=_SELDOM_AN_ACRONYM.copy)
    """For capitals throughout, in a word that has one."""

    def odds(self, words: Sequence[str], at: int) -> float:
        """The log odds that a word has a capital."""
        if _is_surely_lower(self.count(words[at])):
            return -float("inf")
        return sum(self.weights.get(clue, 0) for clue in _clues(words, at, self.count))

    def is_acronym(self, word: str) -> bool:
        return sum(self.acronym_weights.get(clue, 0) for clue in _acronym_clues(word)) > 0

    def count(self, key: str) -> tuple[int, int]:
        return self.counts.get(key, (0, 0))


def learn_capitals(sentences: Sequence[Sentence]) -> Capitals:
    """Each example is judged by the counts of the other parts of the text, as new text will be."""
    written = (pair for words, forms in sentences for pair in zip(words, forms, strict=True))
    named = {word for word, form in written if form and not form.islower()}
    size = len(sentences) // _FOLDS + 1
    folds = [sentences[start : start + size] for start in range(0, len(sentences), size)]
    counted = [_counted(fold, named) for fold in folds]
    capital, lower = (_total(each[side] for each in counted) for side in (0, 1))
    examples, acronyms = [], {}
    for fold, (own_capital, own_lower) in zip(folds, counted, strict=True):

        @lru_cache(maxsize=1 << 16)
        def elsewhere(key: str, own: _Counts = (own_capital, own_lower)) -> tuple[int, int]:
            return capital[key] - own[0][key], lower[key] - own[1][key]

        places = [
            (words, at, form)
            for words, forms in sample(fold, _MOST_EXAMPLES // _FOLDS // 4)
            for at, form in enumerate(forms)
            if form and not _is_surely_lower(elsewhere(words[at]))
        ]
        for words, at, form in sample(places, _MOST_EXAMPLES // _FOLDS):
            examples.append((_clues(words, at, elsewhere), not form.islower()))
            if not form.islower() and capital[words[at]] < 10 * _RARE and len(form) > 1:
                acronyms[words[at]] = form.isupper()

    def is_needed(key: str) -> bool:
        word, _, other = key.partition(" ")
        return not other or key in capital or not _seldom_has_one(capital[word], lower[word])

    return Capitals(
        {key: (capital[key], lower[key]) for key in filter(is_needed, {**capital, **lower})},
        fit(examples, _USUAL_WEIGHTS),
        fit(
            [(_acronym_clues(word), is_one) for word, is_one in acronyms.items()],
            _SELDOM_AN_ACRONYM,
        ),
    )


def parts_of(word: str) -> Sequence[str]:
    """Each part of Troost-Ekong has a case of its own."""
    return _PART.split(word) if "-" in word else (word,)


@lru_cache(maxsize=1 << 16)
def bare(word: str) -> str:
    """Without accents, tone marks and hyphens, in which spellings of a name differ most."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", word)))


_Counts = tuple[Counter[str], Counter[str]]


def _counted(sentences: Sequence[Sentence], named: set[str]) -> _Counts:
    """With a capital, and without. Pairs are counted only for words that ever have one."""
    capital, lower = list[str](), list[str]()
    for words, forms in sentences:
        for at, form in enumerate(forms):
            if form:
                keys = lower if form.islower() else capital
                keys += _keys(words, at) if words[at] in named else words[at : at + 1]
    counts = Counter(capital), Counter(lower)
    for each in counts:
        for word, count in list(each.items()):
            if " " not in word and (plain := bare(word)) != word:
                each[f"~{plain}"] += count
    return counts


def _total(counts: Iterable[Counter[str]]) -> Counter[str]:
    total = Counter[str]()
    for each in counts:
        total.update(each)
    return total


def _keys(words: Sequence[str], at: int) -> tuple[str, str, str]:
    word = words[at]
    return word, f"{word} after {_word(words, at - 1)}", f"{word} before {_word(words, at + 1)}"


def _word(words: Sequence[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _is_surely_lower(count: tuple[int, int]) -> bool:
    return count[1] >= _SURE and not count[0]


def _seldom_has_one(capital: int, lower: int) -> bool:
    """Most pairs of a text are those of such words, and only the few with a capital are kept."""
    return 10 * capital < lower


def _clues(words: Sequence[str], at: int, count: Callable[[str], tuple[int, int]]) -> list[str]:
    def habit(word: str) -> str:
        return _habit(*count(word)) if bare(word) else word

    (word, *pairs), (capital, lower) = _keys(words, at), count(words[at])
    before, after = _word(words, at - 1), _word(words, at + 1)
    own, left, right = habit(word), habit(before), habit(after)
    clues = ["", f"is {own}", f"after {before}", f"before {after}", f"part {word[0] == '-'}"]
    clues += f"left {left}", f"right {right}", f"{own} left {left}", f"{own} right {right}"
    for side, together in enumerate(map(count, pairs) if capital else ()):
        is_telling = together[0] or not _seldom_has_one(capital, lower)
        clues.append(f"pair {side} {_habit(*together) if is_telling else 'as usual'}")
    if capital + lower < _RARE:
        alike = map(sum, zip(count(bare(word)), count(f"~{bare(word)}"), strict=True))
        clues += f"like {_habit(*alike)}", f"rare after {before}", f"accents {word.isascii()}"
        clues += _letter_groups(word, (2, 3, 4))
    return clues


@lru_cache(maxsize=1 << 12)
def _habit(capital: int, lower: int) -> str:
    """Two counts, roughly: the fifths of the time that had a capital, and how sure that is."""
    if not (seen := capital + lower):
        return "new"
    return f"{round(5 * capital / seen)}/5 of {min(seen.bit_length(), 3)}"


def _acronym_clues(word: str) -> list[str]:
    return ["", f"length {min(len(word), 7)}", *_letter_groups(word, (1, 2))]


def _letter_groups(word: str, sizes: Sequence[int]) -> Iterator[str]:
    marked = f"<{word[:30]}>"
    return (marked[at : at + size] for size in sizes for at in range(len(marked) - size + 1))
