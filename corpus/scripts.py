"""Telling a text's script and direction, and whether it looks tokenised."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import TypeVar

import regex

from corpus.languages import Language

T = TypeVar("T")

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""Scripts that put no spaces between words, as the inside of a character class."""
SCRIPTS = (
    "Latin", "Han", "Hiragana", "Katakana", "Hangul", "Arabic", "Cyrillic", "Devanagari",
    "Greek", "Hebrew", "Armenian", "Georgian", "Bengali", "Gurmukhi", "Gujarati", "Oriya",
    "Tamil", "Telugu", "Kannada", "Malayalam", "Sinhala", "Thai", "Lao", "Tibetan", "Myanmar",
    "Khmer", "Mongolian", "Ethiopic", "Cherokee", "Canadian_Aboriginal", "Thaana", "Syriac",
    "Tifinagh", "Nko",
)  # fmt: skip
_COUNTED_AS = {"Hiragana": "Han", "Katakana": "Han"}


def main_script(text: str) -> str:
    """The script of most letters, with kana counted as Han. Empty if there are no letters."""
    if text.isascii():
        return "Latin" if text.lower() != text.upper() else ""
    counts = Counter(map(_script, text))
    del counts[""]
    # Latin names and acronyms are common in any script, and take many letters to write.
    counts["Latin"] //= 3
    return max(counts, key=counts.__getitem__) if any(map(str.isalpha, text)) else ""


def in_other_script(lines: Sequence[str], script: str) -> list[int]:
    """The indices of the lines whose letters are mostly not of this script."""
    # Such a line needs a foreign letter, and most lines have none.
    chars = set("".join(n for n in lines if script != "Latin" or not n.isascii()))
    if not (foreign := [char for char in chars if _script(char) not in ("", script)]):
        return []
    search = re.compile(f"[{''.join(foreign)}]").search
    return [
        n for n, line in enumerate(lines) if search(line) and main_script(line) not in ("", script)
    ]


def sample(lines: Sequence[T], size: int = 2000) -> Sequence[T]:
    """Lines from all over a text: enough to tell what kind it is."""
    return lines[:: len(lines) // size + 1]


def usual_script(lines: Sequence[str]) -> str:
    return main_script(" ".join(sample(lines)))


def is_right_to_left(lines: Sequence[str]) -> bool:
    directions = Counter(map(unicodedata.bidirectional, "".join(sample(lines, 200))))
    return directions["R"] + directions["AL"] > directions["L"]


def looks_tokenised(lines: Sequence[str]) -> bool | None:
    """Whether sentences' last marks stand alone. None where too few have one, or it is mixed."""
    ends = [line.rstrip()[-2:] for line in sample(lines)]
    apart = [end[0].isspace() for end in ends if len(end) == 2 and end[1] in ".?!。؟।۔"]
    if len(apart) * 4 < len(ends) or not apart or 0.5 < fmean(apart) <= 0.8:
        return None
    return fmean(apart) > 0.8


def suits(script: str, language: Language) -> bool:
    return not script or language.script not in SCRIPTS or script == language.script


@cache
def _script(char: str) -> str:
    if not char.isalpha():
        return ""
    name = str(found.lastgroup) if (found := _script_pattern().match(char)) else "Other"
    return _COUNTED_AS.get(name, name)


@cache
def _script_pattern() -> regex.Pattern[str]:
    return regex.compile("|".join(rf"(?P<{name}>\p{{scx={name}}})" for name in SCRIPTS))
