"""Finding numbers among tokens, and learning which of them the pairs write as words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from corpus.ngrams import Pair

# Tokens are joined by spaces here. 14:35, 7/24 and 10 000 are one number each, and U2 is a name.
_NUMBER = re.compile(r"(?<![^\s$#+-])\d+(?:(?:[.,]| [:/] | (?=\d{3}(?!\d)))\d+)*", re.ASCII)
_WELL_KNOWN = 3
_MOSTLY = 2 / 3
_OWN_SHARE = 0.3  # of the uses of a word such as "five" that must stand opposite its number


class Number(NamedTuple):
    start: int
    end: int
    """The tokens that it takes."""
    before: str
    text: str
    after: str
    """What else those tokens hold, as in 20th."""

    @property
    def digits(self) -> str:
        return digits_of(self.text)

    def written(self, text: str) -> str:
        return self.before + text + self.after


def numbers_in(words: Sequence[str]) -> Iterator[Number]:
    """In folded words, whose digits are ASCII. A token holds one at most: 1990-95 is one."""
    at = 0
    while at < len(words):
        text = " ".join(words[at : at + 12]) if any(map(str.isdigit, words[at])) else ""
        found = _NUMBER.search(text)
        if not found or " " in text[: found.start()]:
            at += 1
            continue
        rest = text[found.end() :].partition(" ")[0]
        more = len(rest.rstrip("".join(c for c in rest if not c.isdigit())))
        number, end = found[0] + rest[:more], at + found[0].count(" ") + 1
        yield Number(at, end, text[: found.start()], number, rest[more:])
        at = end


def digits_of(number: str) -> str:
    """Languages differ in the marks that they put between digits."""
    return "".join(filter(str.isdigit, number))


@dataclass(frozen=True)
class Numbers:
    copied: list[str] = field(default_factory=list)
    """Those that the pairs copy often enough for a model to learn, the commonest first."""
    words: dict[str, list[str]] = field(default_factory=dict)
    """The words that the pairs have for some, such as five and fifth."""
    spelled: list[str] = field(default_factory=list)
    """Those that are mostly written as such a word."""
    idiomatic: list[str] = field(default_factory=list)
    """Those that often have no word of their own, as 1 in "an hour"."""

    def is_known(self, number: str) -> bool:
        return number in self.copied or number in self.spelled

    def stand_ins(self, number: str) -> list[str]:
        """The most alike first, since a year and a price want different words around them."""
        shape = _shape(number)
        fitting = (each for each in self.copied if (each == "1") == (number == "1"))
        return sorted(fitting, key=lambda each: -SequenceMatcher(a=shape, b=_shape(each)).ratio())


def learn_numbers(pairs: Sequence[Pair]) -> Numbers:
    seen, copies = Counter[str](), Counter[str]()
    opposite = defaultdict[str, list[set[str]]](list)
    uses = Counter[str]()
    for source, target in pairs:
        uses.update(set(target))
        own = {each.text for each in numbers_in(source)}
        theirs = {each.digits for each in numbers_in(target)} if own else set()
        for number in sorted(own):
            seen[number] += 1
            if digits_of(number) in theirs:
                copies[number] += 1
            else:
                opposite[number].append(set(target))
    found = Numbers()
    for number, count in seen.most_common():
        together = Counter(word for target in opposite[number] for word in sorted(target))
        words = [
            word
            for word, times in together.most_common()
            if times > 1 and times >= _OWN_SHARE * uses[word] and word.isalpha()
        ]
        if words:
            found.words[number] = words
        if count < _WELL_KNOWN:
            continue
        as_words = sum(not target.isdisjoint(words) for target in opposite[number])
        if copies[number] >= _MOSTLY * count:
            found.copied.append(number)
        elif as_words >= _MOSTLY * count:
            found.spelled.append(number)
        elif copies[number] < (1 - _MOSTLY) * count and count > _WELL_KNOWN:
            found.idiomatic.append(number)
    return found


def _shape(number: str) -> str:
    return re.sub(r"\d", "0", number)
