"""Finding numbers among tokens, and learning which of them the pairs write as words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import ne
from typing import NamedTuple

from corpus.ngrams import Pair

# Tokens are joined by spaces here. 14:35, 7/24 and 10 000 are one number each, and U2 is a name.
_NUMBER = re.compile(r"(?<![^\s$#+-])\d+(?:(?:[.,]| [:/] | (?=\d{3}(?!\d)))\d+)*", re.ASCII)
_FEWEST_COPIES, _FEWEST_SPELLED, _FEWEST_IDIOMS = 2, 3, 8
_YEAR = re.compile(r"(1\d|20)\d\d")
_MOSTLY = 2 / 3
_LEAST_DICE = 0.15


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
    spelled: dict[str, list[str]] = field(default_factory=dict)
    """Those that are mostly written as words, with these words, such as five and fifth."""
    idiomatic: list[str] = field(default_factory=list)
    """Those that often have no word of their own, as 1 in "an hour"."""

    def is_known(self, number: str) -> bool:
        return number in self.copied or number in self.spelled

    def stand_ins(self, number: str) -> list[str]:
        """The most alike first, since a year and a price want different words around them."""
        fitting = (each for each in self.copied if (each == "1") == (number == "1"))
        return sorted(fitting, key=lambda each: list(map(ne, _shapes(each), _shapes(number))))


def learn_numbers(pairs: Sequence[Pair]) -> Numbers:
    seen, uses = Counter[str](), Counter[str]()
    opposite = defaultdict[str, list[Sequence[str]]](list)  # the targets that lack a number
    for source, target in {" ".join(pair[0]): pair for pair in pairs}.values():
        uses.update(set(target))
        own = dict.fromkeys(each.text for each in numbers_in(source))
        theirs = {each.digits for each in numbers_in(target)} if own else set()
        seen.update(own.keys())
        for number in (each for each in own if digits_of(each) not in theirs):
            opposite[number].append(target)
    found = Numbers()
    for number, count in seen.most_common():
        copies, words = count - len(opposite[number]), _words_for(opposite[number], uses)
        if copies >= max(_FEWEST_COPIES, _MOSTLY * count):
            found.copied.append(number)
        elif words.total() >= max(_FEWEST_SPELLED, _MOSTLY * count):
            found.spelled[number] = list(words)
        elif len(opposite[number]) >= max(_FEWEST_IDIOMS, _MOSTLY * count):
            found.idiomatic.append(number)
    return found


def _words_for(targets: Sequence[Sequence[str]], uses: Counter[str]) -> Counter[str]:
    """Each sentence names the word that goes best with the number, by Dice's coefficient."""
    together = Counter(word for each in targets for word in dict.fromkeys(each))
    dice = {word: 2 * n / (uses[word] + len(targets)) for word, n in together.items() if n > 1}
    best = (max(each, key=lambda word: dice.get(word, 0), default="") for each in targets)
    named = Counter(word for word in best if word.isalpha() and dice.get(word, 0) > _LEAST_DICE)
    return Counter({word: count for word, count in named.items() if count > 1})


def _shapes(number: str) -> tuple[bool, str, str]:
    """From the broadest to the narrowest."""
    return bool(_YEAR.fullmatch(number)), re.sub(r"\d+", "0", number), re.sub(r"\d", "0", number)
