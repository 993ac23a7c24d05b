"""What we know of languages. One that is not listed works too, with general defaults."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    script: str = ""
    """The usual script, as Unicode names it."""
    suffixing: bool = False
    """Case is a suffix, so words are cut into morphs before they are aligned."""
    dotless_i: bool = False
    citation_endings: tuple[str, ...] = ()
    """What dictionaries add to the stem of a verb."""
    aliases: tuple[str, ...] = ()
    alternations: str = ""
    """Sets of letters between which a suffix varies with its stem, with spaces between sets."""


class LanguagePair(NamedTuple):
    language: Language
    """The one with little text."""
    bridge: Language
    """The one with plenty of text and a parser."""


DEFAULT_BRIDGE = "en"

LANGUAGES = (
    Language("am", "Amharic", "Ethiopic", aliases=("amh",)),
    Language("ar", "Arabic", "Arabic", aliases=("ara",)),
    Language(
        "az",
        "Azerbaijani",
        "Latin",
        True,
        True,
        ("maq", "mək"),
        ("aze",),
        alternations="aə ıiuü qkğ",
    ),
    Language("bn", "Bengali", "Bengali", aliases=("ben",)),
    Language("de", "German", "Latin", aliases=("deu", "ger", "deutsch")),
    Language("en", "English", "Latin", aliases=("eng",)),
    Language("es", "Spanish", "Latin", aliases=("spa", "español")),
    Language("eu", "Basque", "Latin", True, aliases=("eus", "baq")),
    Language("fa", "Persian", "Arabic", aliases=("fas", "per")),
    Language("fi", "Finnish", "Latin", True, aliases=("fin",), alternations="aä oö uy"),
    Language("fr", "French", "Latin", aliases=("fra", "fre", "français")),
    Language("hi", "Hindi", "Devanagari", aliases=("hin", "हिन्दी", "हिंदी")),
    Language("hu", "Hungarian", "Latin", True, aliases=("hun",), alternations="ae áé oö óő uü"),
    Language("ja", "Japanese", "Han", aliases=("jpn", "jp", "日本語")),
    Language("kk", "Kazakh", "Cyrillic", True, aliases=("kaz",), alternations="ае ыі дт қғкг"),
    Language(
        "ko",
        "Korean",
        "Hangul",
        True,
        False,
        ("하다", "다"),
        ("kor", "한국어"),
        alternations="이가 을를 은는 과와",
    ),
    Language("ky", "Kyrgyz", "Cyrillic", True, aliases=("kir",), alternations="аеоө ыиуү дт кг"),
    Language("mn", "Mongolian", "Cyrillic", True, aliases=("mon",), alternations="аэоө уү"),
    Language("qu", "Quechua", "Latin", True, aliases=("que",)),
    Language("ru", "Russian", "Cyrillic", aliases=("rus",)),
    Language("ta", "Tamil", "Tamil", True, aliases=("tam",)),
    Language("te", "Telugu", "Telugu", True, aliases=("tel",)),
    Language("th", "Thai", "Thai", aliases=("tha",)),
    Language(
        "tr",
        "Turkish",
        "Latin",
        True,
        True,
        ("mak", "mek"),
        ("tur", "türkçe"),
        alternations="ae ıiuü dt cç kgğ",
    ),
    Language(
        "ug",
        "Uyghur",
        "Arabic",
        True,
        False,
        ("ماق", "مەك"),
        ("uig", "uighur", "ئۇيغۇرچە"),
        alternations="اە ىۇۈ دت قغكگ",
    ),
    Language("ur", "Urdu", "Arabic", aliases=("urd", "اردو")),
    Language("uz", "Uzbek", "Latin", True, False, ("moq",), ("uzb",), alternations="gkq"),
    Language("zh", "Chinese", "Han", aliases=("zho", "chi", "cmn", "中文")),
)

_BY_LABEL = {
    label: known
    for known in LANGUAGES
    for label in (known.code, known.name.lower(), *known.aliases)
}


@lru_cache(maxsize=1000)
def find_language(label: str) -> Language:
    """The language that a code or name stands for: `ja`, `ja-JP`, `jpn_Jpan` or `Japanese`.

    Any other name is a language of its own. Mon is not `mon`, nor is Chi-Nyanja a kind of `chi`.
    """
    name = label.strip()
    first, *subtags = re.split("[-_]", name)
    code = first.lower() if subtags and _is_tag(first, subtags[0]) else name.lower()
    if len(first) == 3 and first.isascii() and first.istitle():
        reads_as_code = code in _BY_LABEL or code != name.lower()
        return Language(name if reads_as_code else code, name)
    return _BY_LABEL.get(code) or Language(code, name)


def _is_tag(first: str, second: str) -> bool:
    """Whether a script, a region or a private variety follows a language's code or name."""
    from babel import Locale  # commands import this module before they start

    known = Locale("en")
    is_variety = second.lower() in ("x", "fonipa")
    is_subtag = second.title() in known.scripts or second.upper() in known.territories
    return (len(first) <= 3 or first.lower() in _BY_LABEL) and (is_subtag or is_variety)


def old_pair(x):  # type: ignore  # OLD
    return LanguagePair(find_language(x), find_language("en")) if isinstance(x, str) else x  # OLD
