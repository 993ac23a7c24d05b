"""Telling whether a line gives away a dev or test sentence, however it was cut or written."""

import html
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

import regex

from corpus.tokenise import UNSPACED
from corpus.unicode import ascii_digits, normalise

# How many words a match needs, so that it is no chance.
_PART_WORDS = 3  # a line that is part of a held-out one
_SENTENCE_WORDS = 4  # one of a line's sentences
_INSIDE_WORDS = 5  # a held-out line in the middle of other words
_PART_SHARE = 0.4  # a half, give or take a word
_MOST_SHARING = 3  # a part of more held-out lines than this is a formula, and tells of none
_ANCHOR = 6

_SPACED_ENTITY = re.compile(r"& ?(?:amp ?; ?)*(# ?[xX]?[0-9a-fA-F]{1,6}|[a-zA-Z]{2,8}) ?;")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,80}>|-[LR][RSC]B-|-[lr][rsc]b-")
_JOINER = re.compile(r"@@ ?| ##| (?=n['’]t\b)| ?['’] ?(?=(?:s|t|m|d|re|ve|ll)\b)")
_SIGN_OF_MARKUP = re.compile("[-<@#'’]")
_ACCENTED = re.compile("[\u00c0-\u04ff\u1e00-\u1fff]")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = regex.compile(
    rf"(?V1)[[{UNSPACED}]&&[\p{{L}}\p{{N}}]]\p{{M}}*|[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]+"
)
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_SPACES_FOR_SIGNS = bytes(byte if chr(byte).isalnum() else 32 for byte in range(256))
_SENTENCE_END = re.compile(r"[.?!]+(?=[\s\"”»)]|[A-Z])|[。？！؟۔।॥።\t|]")
_NUMBER = re.compile(r"\W*(?:\w{1,6}[ _](?=\d+:\d))?[a-zA-Z]?\d[\d:.]*")
_OPENING = re.compile(r"[(（\[{]")
_BRACKETED = re.compile(r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|\{[^{}]*\}")

PlainWords = list[str]


class LeakFilter:
    """Dev and test sentences, of either language. `line in held_out` spots a leak.

    Lines are compared by their letters and digits alone, so tokenisation does not matter.
    """

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._numbers: dict[str, list[int]] = {}
        """The held-out lines that have each spelling."""
        self._sentences: dict[str, set[str]] = {}
        """The spellings that each sentence is one of."""
        self._anchors: dict[str, list[str]] = {}
        """The spellings that hold each stretch of 4, 8, 16 ... letters."""
        self._lengths: dict[str, set[int]] = {}
        """Of the spellings with each beginning."""
        for number, line in enumerate(lines):
            for text in {(plain := _plain(line)), _without_asides(plain)}:
                self._add(text, number)

    def __contains__(self, line: object) -> bool:
        return bool(self._matches(str(line)))

    def given_away(self, line: str) -> set[int]:
        """The indices of the held-out lines that `line` is, holds, or is a good part of."""
        return {number for spelling in self._matches(line) for number in self._numbers[spelling]}

    def _add(self, text: str, number: int) -> None:
        words = _words(text)
        if not (spelling := "".join(words)):
            return
        self._numbers.setdefault(spelling, []).append(number)
        for sentence in _sentences(text):
            part = "".join(sentence)
            if _size(sentence) >= _PART_WORDS or len(part) >= _PART_SHARE * len(spelling):
                self._sentences.setdefault(part, set()).add(spelling)
        if len(self._numbers[spelling]) > 1:
            return
        self._lengths.setdefault(spelling[:_ANCHOR], set()).add(len(spelling))
        shortest = _anchor_width(max(4, int(_PART_SHARE * len(spelling))))
        for width in (w for w in (shortest, 2 * shortest, 4 * shortest) if w <= len(spelling)):
            last = len(spelling) - width
            # A long line's parts are looked for at fewer places, so that its index stays in scale.
            starts = [at for at in _starts(words) if at < last][:: 1 + len(words) // 400]
            for anchor in {spelling[at : at + width] for at in (*starts, last)}:
                self._anchors.setdefault(anchor, []).append(spelling)

    def _matches(self, line: str) -> list[str]:
        if not self._numbers:
            return []
        words = _words(text := _plain(line))
        found = self._holding(words, 0) + self._inside(words)
        for trimmed in _without_number(text), _without_asides(text):
            if trimmed != text and (spelling := "".join(_words(trimmed))) in self._numbers:
                found.append(spelling)
        if len(sentences := _sentences(text)) > 1:
            spellings = ["".join(sentence) for sentence in sentences]
            if all(each in self._numbers or each.isdigit() for each in spellings):
                found += filter(self._numbers.__contains__, spellings)
            for sentence in sentences:
                found += self._holding(sentence, _SENTENCE_WORDS)
        return found

    def _holding(self, words: PlainWords, fewest: int) -> list[str]:
        """The held-out lines that `words` are the whole of, a sentence of, or a good part of."""
        part, anchors = "".join(words), self._anchors
        width = _anchor_width(len(part))
        near = [*anchors.get(part[:width], ()), *anchors.get(part[-width:], ())]
        if not (near or part in self._numbers or part in self._sentences):
            return []
        wholes = {whole for whole in near if part in whole and _is_good_part(part, whole)}
        if (size := _size(words)) < fewest:
            return []
        wholes = self._sentences.get(part, set()).union(wholes if size >= _PART_WORDS else ())
        return [part] * (part in self._numbers) + [*wholes] * (len(wholes) <= _MOST_SHARING)

    def _inside(self, words: PlainWords) -> list[str]:
        """The held-out lines within `words`: long ones, and any two that make up all of them."""
        text, starts, found = "".join(words), _starts(words), list[str]()
        lengths = self._lengths
        for at in [at for at in starts if text[at : at + _ANCHOR] in lengths]:
            for length in lengths[text[at : at + _ANCHOR]]:
                if (inner := text[at : at + length]) not in self._numbers:
                    continue
                if not at and text[length:] in self._numbers:
                    found += inner, text[length:]
                first, last = bisect_left(starts, at), bisect_left(starts, at + length)
                is_whole = starts[last : last + 1] == [at + length]
                if is_whole and _size(words[first:last]) >= _INSIDE_WORDS:
                    found.append(inner)
        return found


def _plain(line: str) -> str:
    """A line without escapes, markup, subword marks and accents."""
    if "&" in line:
        line = html.unescape(_SPACED_ENTITY.sub(_entity, line))
    line = normalise(line)
    if _SIGN_OF_MARKUP.search(line):
        line = _JOINER.sub("", _MARKUP.sub(" ", line))
    if line.isascii():
        return line
    if _ACCENTED.search(line):
        line = _ACCENT.sub("", unicodedata.normalize("NFD", line)).replace("ı", "i")
    return ascii_digits(unicodedata.normalize("NFC", line))


def _without_number(text: str) -> str:
    return text[number.end() :] if (number := _NUMBER.match(text)) else text


def _without_asides(text: str) -> str:
    bare = _BRACKETED.sub(" ", text) if _OPENING.search(text) else text
    return bare if 2 * len(bare) > len(text) else text


def _is_good_part(part: str, whole: str) -> bool:
    """`Page 1` is no part of `Page 12`."""
    if len(part) < _PART_SHARE * len(whole) or (start := whole.find(part)) < 0:
        return False
    cuts = start, start + len(part)
    return not any(0 < cut < len(whole) and whole[cut - 1 : cut + 1].isdigit() for cut in cuts)


def _entity(found: re.Match[str]) -> str:
    entity = f"&{found[1].replace(' ', '')};"
    return found[0] if html.unescape(entity).endswith(";") else entity


def _words(text: str) -> PlainWords:
    """In a script without spaces, each letter counts as a word."""
    if text.isascii():
        return text.encode().lower().translate(_SPACES_FOR_SIGNS).decode().split()
    words: PlainWords = _WORD.findall(text.casefold())
    return words


def _sentences(text: str) -> list[PlainWords]:
    parts = _SENTENCE_END.split(text.rstrip(" .?!。？！؟۔"))
    return [words for part in parts if (words := _words(part))] if parts[1:] else []


def _starts(words: PlainWords) -> list[int]:
    """Where each word starts among the letters, and where the last ends."""
    return list(accumulate(map(len, words), initial=0))


def _size(words: PlainWords) -> float:
    """About as many spaced words as say this much."""
    text = "".join(words)
    return max(len(words) - 0.6 * len(_UNSPACED.findall(text)), len(text) / 6)


def _anchor_width(length: int) -> int:
    """The largest power of two that fits."""
    return 1 << length.bit_length() >> 1
