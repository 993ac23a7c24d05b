"""Telling whether a line gives away a dev or test sentence, however it was cut or written."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain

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
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = regex.compile(
    rf"(?V1)[[{UNSPACED}]&&[\p{{L}}\p{{N}}]]\p{{M}}*|[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]+"
)
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_SPACES_FOR_SIGNS = bytes(byte if chr(byte).isalnum() else 32 for byte in range(256))
_SENTENCE_END = re.compile(r"[.?!]+(?=[\s\"”»)]|[A-Z])|[。？！؟۔।॥።\t|]")
_NUMBER = re.compile(r"^\W*(?:\w{1,6}[ _](?=\d+:\d))?[a-zA-Z]?\d[\d:.]*")
_BRACKETED = re.compile(r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|\{[^{}]*\}")

Words = list[str]


class HeldOut:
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
        return any(self._matches(str(line)))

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

    def _matches(self, line: str) -> Iterator[str]:
        if not self._numbers:
            return
        words = _words(text := _plain(line))
        yield from self._holding(words, 0)
        yield from self._inside(words)
        for trimmed in {_NUMBER.sub("", text), _without_asides(text)} - {text}:
            yield from {"".join(_words(trimmed))} & self._numbers.keys()
        if len(sentences := _sentences(text)) > 1:
            spellings = ["".join(sentence) for sentence in sentences]
            if all(each in self._numbers or each.isdigit() for each in spellings):
                yield from filter(self._numbers.__contains__, spellings)
            for sentence in sentences:
                yield from self._holding(sentence, _SENTENCE_WORDS)

    def _holding(self, words: Words, fewest: int) -> Iterator[str]:
        """The held-out lines that `words` are the whole of, a sentence of, or a good part of."""
        part = "".join(words)
        if part in self._numbers and _size(words) >= fewest:
            yield part
        width, wholes = _anchor_width(len(part)), set[str]()
        found = chain(self._anchors.get(part[:width], ()), self._anchors.get(part[-width:], ()))
        for whole in found:
            if _is_good_part(part, whole) and _size(words) >= max(fewest, _PART_WORDS):
                wholes.add(whole)
        if part in self._sentences and _size(words) >= fewest:
            wholes |= self._sentences[part]
        if len(wholes) <= _MOST_SHARING:
            yield from wholes

    def _inside(self, words: Words) -> Iterator[str]:
        """The held-out lines within `words`: long ones, and any two that make up all of them."""
        text, starts = "".join(words), _starts(words)
        for first, at in enumerate(starts):
            for length in self._lengths.get(text[at : at + _ANCHOR], ()):
                if (found := text[at : at + length]) not in self._numbers:
                    continue
                if not at and text[length:] in self._numbers:
                    yield from (found, text[length:])
                ends = starts[first + 1 : first + 1 + length]
                if at + length in ends:
                    own = words[first : first + 1 + ends.index(at + length)]
                    if _size(own) >= _INSIDE_WORDS:
                        yield found


def _plain(line: str) -> str:
    """A line without escapes, markup, subword marks and accents."""
    if "&" in line:
        line = html.unescape(_SPACED_ENTITY.sub(_entity, line))
    line = _JOINER.sub("", _MARKUP.sub(" ", normalise(line)))
    if line.isascii():
        return line
    line = _ACCENT.sub("", unicodedata.normalize("NFD", ascii_digits(line))).replace("ı", "i")
    return unicodedata.normalize("NFC", line)


def _without_asides(text: str) -> str:
    bare = _BRACKETED.sub(" ", text)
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


def _words(text: str) -> Words:
    """In a script without spaces, each letter counts as a word."""
    if text.isascii():
        return text.encode().lower().translate(_SPACES_FOR_SIGNS).decode().split()
    words: Words = _WORD.findall(text.casefold())
    return words


def _sentences(text: str) -> list[Words]:
    parts = _SENTENCE_END.split(text.rstrip(" .?!。？！؟۔"))
    return [words for part in parts if (words := _words(part))] if parts[1:] else []


def _starts(words: Words) -> list[int]:
    """Where each word starts among the letters, and where the last ends."""
    return list(accumulate(map(len, words), initial=0))


def _size(words: Words) -> float:
    """About as many English words as say this much."""
    text = "".join(words)
    return max(len(words) - 0.6 * len(_UNSPACED.findall(text)), len(text) / 6)


def _anchor_width(length: int) -> int:
    return 1 << max(0, length.bit_length() - 1)
