"""The one place where spellings that look alike become the same string."""

import re
import unicodedata

# Ligatures, Arabic presentation forms, full-width letters and digits, half-width kana. Full NFKC
# would go too far: it rewrites Japanese punctuation and turns 10² into 102.
_VARIANT = (
    "[\ufb00-\ufb06\ufb50-\ufdf9\ufe80-\ufefc\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\uff61-\uff9f]"
)
_VARIANTS = re.compile(f"{_VARIANT}{_VARIANT}*")  # `re` skips ahead to a class, but not to a `+`
# Soft hyphen, tatweel, direction marks, word joiner, byte-order mark. The zero-width joiner and
# non-joiner stay, since they are spelling in Persian, Urdu and Hindi.
INVISIBLE = re.compile("[\xad\u0640\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_MOSES_ESCAPES = {
    "&amp;": "&",
    "&apos;": "'",
    "&quot;": '"',
    "&lt;": "<",
    "&gt;": ">",
    "&#91;": "[",
    "&#93;": "]",
    "&#124;": "|",
}
_ESCAPE = re.compile("|".join(_MOSES_ESCAPES))


def normalise(text: str) -> str:
    """NFC, without presentation forms, invisible marks or Moses's escapes."""
    if (text := visible(text)).isascii():
        return text
    text = _VARIANTS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


def visible(text: str) -> str:
    """Without what is no part of its spelling: invisible marks, and Moses's escapes."""
    text = unescaped(text)
    return text if text.isascii() else INVISIBLE.sub("", text)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: _MOSES_ESCAPES[found[0]], text) if "&" in text else text


def ascii_digits(text: str) -> str:
    """Numbers written the same in both languages are ones that a model can learn to copy."""
    return _OTHER_DIGIT.sub(lambda found: str(int(found[0])), text)
