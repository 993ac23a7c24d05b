"""What stays of a sentence however it is cased, cut or marked up: its letters and digits."""

import html
import re
import unicodedata

import regex

from corpus.apostrophes import APOSTROPHES
from corpus.scripts import UNSPACED
from corpus.unicode import ascii_digits, normalise

_SPACED_ENTITY = re.compile(r"& ?(?:amp ?; ?)*(# ?[xX]?[0-9a-fA-F]{1,6}|[a-zA-Z]{2,8}) ?;")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,80}>|-[LR][RSC]B-|-[lr][rsc]b-")
_JOINER = re.compile(r"@@ ?| ##| (?=n't\b)| ?' ?(?=(?:s|t|m|d|re|ve|ll)\b)")
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")  # some shapes count as letters, and others not
_ACCENTED = re.compile("[\u00c0-\u04ff\u1e00-\u1fff]")
_ACCENT = re.compile("[\u0300-\u036f]")
_LETTERS = r"\p{L}\p{N}\p{M}"
_SIGNS = regex.compile(f"[^{_LETTERS}]+")
_ASCII_SIGNS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_WORD = regex.compile(rf"(?V1)[[{_LETTERS}]--[{UNSPACED}]]+|[{_LETTERS}]\p{{M}}*")
_UNSPACED = regex.compile(f"[{UNSPACED}]")


def spelling_of(text: str) -> str:
    """Its letters and digits, without case."""
    if text.isascii():
        return text.encode().lower().translate(None, _ASCII_SIGNS).decode()
    return _SIGNS.sub("", text.replace(" ", "").casefold())


def words_of(text: str) -> list[str]:
    """Its spelling, cut into words. In a script without spaces, each letter is one."""
    return _WORD.findall(text.casefold())


def size_in_words(words: list[str]) -> float:
    """About how many words of a spaced script with short words would say as much."""
    spelling = "".join(words)
    return max(len(words) - 0.6 * len(_UNSPACED.findall(spelling)), len(spelling) / 6)


def plain(line: str) -> str:
    """A line without escapes, markup, subword marks and accents."""
    # Few lines hold any of these, and `in` is far quicker than a pattern.
    if "&" in line:
        line = html.unescape(_SPACED_ENTITY.sub(_entity, line))
    if not (line := normalise(line)).isascii():
        line = _APOSTROPHE.sub("'", line)
    if "<" in line or "B-" in line or "b-" in line:
        line = _MARKUP.sub(" ", line)
    if "'" in line or "@" in line or "#" in line:
        line = _JOINER.sub("", line)
    if line.isascii():
        return line
    if _ACCENTED.search(line):
        bare = _ACCENT.sub("", unicodedata.normalize("NFD", line))
        line = unicodedata.normalize("NFC", bare).replace("ı", "i")
    return ascii_digits(line)


def _entity(found: re.Match[str]) -> str:
    entity = f"&{found[1].replace(' ', '')};"
    return found[0] if html.unescape(entity).endswith(";") else entity
