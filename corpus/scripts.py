"""Telling what script a text is in, and whether it looks like English."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import regex

from corpus.languages import Language

RIGHT_TO_LEFT = ("Arabic", "Hebrew", "Thaana", "Syriac", "Nko")

_SCRIPTS = (
    "Latin", "Han", "Hiragana", "Katakana", "Hangul", "Arabic", "Cyrillic", "Devanagari",
    "Greek", "Hebrew", "Armenian", "Georgian", "Bengali", "Gurmukhi", "Gujarati", "Oriya",
    "Tamil", "Telugu", "Kannada", "Malayalam", "Sinhala", "Thai", "Lao", "Tibetan", "Myanmar",
    "Khmer", "Mongolian", "Ethiopic", "Cherokee", "Canadian_Aboriginal", "Thaana", "Syriac",
    "Tifinagh", "Nko",
)  # fmt: skip
_COUNTED_AS = {"Hiragana": "Han", "Katakana": "Han"}
_COMMON_ENGLISH = {
    "the", "of", "and", "to", "is", "was", "you", "that", "it", "he", "she", "for", "with",
    "his", "her", "they", "this", "have", "has", "are", "not", "be", "at", "from", "by", "we",
    "what", "my", "your", "will", "can", "there", "i",
}  # fmt: skip


def main_script(text: str) -> str:
    """The script of most letters, with kana counted as Han. Empty if there are no letters."""
    if text.isascii():
        return "Latin" if text.lower() != text.upper() else ""
    counts = Counter(map(_script, text))
    del counts[""]
    # Latin names and acronyms are common in any script, and take many letters to write.
    counts["Latin"] //= 3
    return max(counts, key=counts.__getitem__) if any(map(str.isalpha, text)) else ""


def sample(lines: Sequence[str]) -> Sequence[str]:
    """A few thousand lines from all over a text: enough to tell what kind it is."""
    return lines[:: max(1, len(lines) // 2000)]


def usual_script(lines: Sequence[str]) -> str:
    return main_script(" ".join(sample(lines)))


def suits(script: str, language: Language) -> bool:
    return not script or not language.script or script == language.script


def english_likeness(text: str) -> float:
    """From 0 to 2: the share of words in plain ASCII, plus that of the commonest English words."""
    words = regex.findall(r"[\p{L}\p{M}]+", text.lower())
    hits = sum(word.isascii() + (word in _COMMON_ENGLISH) for word in words)
    return hits / max(1, len(words))


@cache
def _script(char: str) -> str:
    if not char.isalpha():
        return ""
    name = next((name for name in _SCRIPTS if regex.match(rf"\p{{scx={name}}}", char)), "Other")
    return _COUNTED_AS.get(name, name)
