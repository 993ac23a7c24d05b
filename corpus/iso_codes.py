"""Looking up languages in ISO 639 and CLDR. Both load on first use, to keep commands quick."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel import Locale

_NO_LANGUAGE = ("und", "mis", "mul", "zxx")
_SCRIPT_NAMES = {"Hans": "Han", "Hant": "Han", "Jpan": "Han", "Kore": "Hangul"}
_REMARK = re.compile(r" \(.*\)$")
_APOSTROPHES = re.compile("[’‘ʼʻꞌ`´]")


class Listing(NamedTuple):
    code: str
    """Its two letters if it has such a code, or else its three."""
    name: str


def by_code(code: str) -> Listing | None:
    if len(code) == 2 and code in _cldr().languages:  # the usual case needs no list of thousands
        return Listing(code, _cldr().languages[code])
    if len(code) not in (2, 3) or code in _NO_LANGUAGE:
        return None
    from iso639 import Lang, is_language

    if not is_language(code, ("pt1", "pt2b", "pt3")) or not (found := Lang(code)).pt3:
        return None
    return _listing(found.pt1, found.pt3, found.name)


def by_name(name: str) -> Listing | None:
    """None also for a name that several languages bear, such as Ainu."""
    codes = _codes_by_name().get(_key(name), ()) if name else ()
    return by_code(*codes) if len(codes) == 1 else None


@cache
def all_listings() -> list[Listing]:
    from iso639 import iter_langs

    living = (each for each in iter_langs() if each.pt3 and each.pt3 not in _NO_LANGUAGE)
    return sorted((_listing(n.pt1, n.pt3, n.name) for n in living), key=lambda each: each.name)


def three_letters(code: str) -> str:
    """A listed language's code in ISO 639-3."""
    from iso639 import Lang, is_language

    return Lang(code).pt3 if by_code(code) and is_language(code, ("pt1", "pt3")) else ""


def usual_script(code: str) -> str:
    """Only languages with a code of two letters are sure enough to have a standard spelling."""
    from babel.core import get_global

    likely = get_global("likely_subtags").get(code) if len(code) == 2 else None
    script = str(likely).split("_")[1] if likely else ""
    return _SCRIPT_NAMES.get(script) or str(_cldr().scripts.get(script, ""))


def is_subtag(tag: str) -> bool:
    """Whether it is a script, a region or a private variety, which may follow a code."""
    is_variety = tag.lower() in ("x", "fonipa")
    return is_variety or tag.title() in _cldr().scripts or tag.upper() in _cldr().territories


@cache
def _cldr() -> "Locale":
    from babel import Locale

    return Locale("en")


def _listing(two_letters: str, three: str, name: str) -> Listing:
    """CLDR says Greek where ISO says "Modern Greek (1453-)"."""
    return Listing(two_letters or three, _cldr().languages.get(two_letters, name))


def _key(name: str) -> str:
    if not name.isascii():
        name = _APOSTROPHES.sub("'", unicodedata.normalize("NFC", name))
    return name.casefold()


@cache
def _codes_by_name() -> Mapping[str, set[str]]:
    """A language's own name wins over another's second name."""
    from iso639 import iter_langs

    own, further = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for code, name in all_listings():
        own[_key(name)].add(code)
    for each in iter_langs():
        code = each.pt1 or each.pt3
        for name in (each.name, _REMARK.sub("", each.name), *each.other_names()) if code else ():
            further[_key(name)].add(code)
    for code, name in _cldr().languages.items():
        further.setdefault(_key(name), {code})
    return further | own
