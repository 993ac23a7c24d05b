"""Telling whether a line gives away a dev or test sentence, however it was cut or written.

Lines are compared by their spelling. Cutting a line into words is slow, so that is done only once
its spelling has matched, to see whether the match is long enough to be no chance.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

from ahocorasick_rs import AhoCorasick

from corpus.sifting import BRACKETED
from corpus.spelling import plain, size_in_words, spelling_of, words_of

# How many words a match needs.
_PART_WORDS = 3  # a line that is part of a held-out one
_SENTENCE_WORDS = 4  # one of a line's sentences
_INSIDE_WORDS = 5  # a held-out line in the middle of other words
_INSIDE_LETTERS = 6
_PART_SHARE = 0.4  # a half, give or take a word
_MOST_SHARING = 3  # a part of more held-out lines than this is a formula, and tells of none

# The marks . ? ! end a sentence only before a space, a closing mark or a capital.
_SENTENCE_END = re.compile(r"[.?!。？！؟۔।॥።\t|](?:(?<![.?!])|(?=[\s\"”»)A-Z]))")
_NUMBER = re.compile(r"\W*(?:\w{1,6}[ _](?=\d+:\d))?[a-zA-Z]?\d[\d:.]*")


class LeakFilter:
    """Dev and test sentences, of either language. `line in held_out` spots a leak."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._numbers = defaultdict[str, list[int]](list)
        """For each spelling, the held-out lines that have it."""
        self._sentences = defaultdict[str, set[str]](set)
        """For each sentence, the spellings that it is a sentence of."""
        self._anchors = defaultdict[str, list[str]](list)
        """For each stretch of 4, 8, 16 ... letters, the spellings that hold it."""
        for number, line in enumerate(lines):
            for text in {(whole := plain(line)), _without_asides(whole)}:
                self._add(text, number)
        self._search = AhoCorasick(each for each in self._numbers if len(each) >= _INSIDE_LETTERS)

    def __contains__(self, line: object) -> bool:
        return bool(self._matches(str(line)))

    def given_away(self, line: str) -> set[int]:
        """The indices of the held-out lines that `line` is, holds, or is a good part of."""
        return {number for spelling in self._matches(line) for number in self._numbers[spelling]}

    def _add(self, text: str, number: int) -> None:
        if not (spelling := spelling_of(text)):
            return
        for sentence, part in _sentences(text):
            if len(part) >= _PART_SHARE * len(spelling) or _size(sentence) >= _PART_WORDS:
                self._sentences[part].add(spelling)
        if spelling not in self._numbers:
            for anchor in _anchors_in(words_of(text)):
                self._anchors[anchor].append(spelling)
        self._numbers[spelling].append(number)

    def _matches(self, line: str) -> list[str]:
        """The held-out spellings that a line gives away."""
        if not (held := self._numbers):
            return []
        spelling = spelling_of(text := plain(line))
        found = self._holding(text, spelling, 0) + self._inside(text, spelling)
        for trimmed in _without_number(text), _without_asides(text):
            if trimmed != text and (rest := spelling_of(trimmed)) in held:
                found.append(rest)
        if len(sentences := _sentences(text)) > 1:
            if all(part in held or part.isdigit() for _, part in sentences):
                found += (part for _, part in sentences if part in held)
            for sentence, part in sentences:
                found += self._holding(sentence, part, _SENTENCE_WORDS)
        return found

    def _holding(self, text: str, part: str, fewest_words: int) -> list[str]:
        """Those that `text`, spelt `part`, is the whole of, a sentence of, or a good part of."""
        width, anchors = _anchor_width(len(part)), self._anchors
        head, tail = part[:width], part[-width:]
        if not (
            head in anchors or tail in anchors or part in self._numbers or part in self._sentences
        ):
            return []
        if (size := _size(text)) < fewest_words:
            return []
        wholes = set(self._sentences.get(part, ()))
        if size >= _PART_WORDS:
            near = *anchors.get(head, ()), *anchors.get(tail, ())
            wholes.update(whole for whole in near if _is_good_part(part, whole))
        same = [part] if part in self._numbers else []
        return same if len(wholes) > _MOST_SHARING else [*same, *wholes]

    def _inside(self, text: str, spelling: str) -> list[str]:
        """Those within `text`: long ones that are whole words of it, and two that are all of it."""
        if not (places := self._search.find_matches_as_indexes(spelling, overlapping=True)):
            return []
        starts, found = _starts(words := words_of(text)), list[str]()
        for _, start, end in places:
            if start == 0 and spelling[end:] in self._numbers:
                found += spelling[:end], spelling[end:]
            first, last = bisect_left(starts, start), bisect_left(starts, end)
            is_whole = (starts[first], starts[last]) == (start, end)
            if is_whole and size_in_words(words[first:last]) >= _INSIDE_WORDS:
                found.append(spelling[start:end])
        return found


def _without_number(text: str) -> str:
    return text[number.end() :] if (number := _NUMBER.match(text)) else text


def _without_asides(text: str) -> str:
    bare = BRACKETED.sub(" ", text)
    return bare if 2 * len(bare) > len(text) else text


def _is_good_part(part: str, whole: str) -> bool:
    """`Page 1` is no part of `Page 12`."""
    if len(part) < _PART_SHARE * len(whole) or (start := whole.find(part)) < 0:
        return False
    cuts = start, start + len(part)
    return not any(0 < cut < len(whole) and whole[cut - 1 : cut + 1].isdigit() for cut in cuts)


def _sentences(text: str) -> list[tuple[str, str]]:
    """Each with its spelling, if the text has an end of a sentence inside it."""
    parts = _SENTENCE_END.split(text.rstrip(" .?!。？！؟۔"))
    return [(each, part) for each in parts if (part := spelling_of(each))] if parts[1:] else []


def _size(text: str) -> float:
    return size_in_words(words_of(text))


def _starts(words: list[str]) -> list[int]:
    """Where each word starts in the spelling, and where the last ends."""
    return list(accumulate(map(len, words), initial=0))


def _anchors_in(words: list[str]) -> set[str]:
    """The stretches with which a good part of this line may begin or end."""
    spelling, starts, anchors = "".join(words), _starts(words), set[str]()
    shortest = _anchor_width(max(4, int(_PART_SHARE * len(spelling))))
    for width in shortest, 2 * shortest, 4 * shortest:
        if (last := len(spelling) - width) >= 0:
            # A long line's parts are looked for at fewer places, so that its index stays in scale.
            places = starts[: bisect_left(starts, last) : 1 + len(words) // 400]
            anchors.update([spelling[at : at + width] for at in (*places, last)])
    return anchors


def _anchor_width(length: int) -> int:
    """The largest power of two that fits."""
    return 1 << length.bit_length() >> 1
