"""A language as data, and finding one by its code or name."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from corpus import iso_codes


@dataclass(frozen=True)
class Language:
    code: str
    """Of two letters if ISO 639 has one, or else of three. An unlisted language's is its name."""
    name: str
    script: str = ""
    """As Unicode names it."""
    suffixing: bool = False
    """Words are built of morphs, and so are cut before they are aligned."""
    dotless_i: bool = False
    citation_endings: tuple[str, ...] = ()
    """What dictionaries add to the stem of a verb."""
    alternations: str = ""
    """Sets of letters between which a suffix varies with its stem, with spaces between sets."""
    letters: str = ""
    """Marks that are letters here, such as the apostrophe of a glottal stop."""
    separators: str = ""
    """Marks that stand between words as a space does."""
    capitals: bool = True
    """If not, translations into it are left in lower case."""
    contractions: bool = False
    """Contractions and clitics are cut into their words, as a bridge's are."""

    @property
    def iso(self) -> str:
        """Its code in ISO 639-3, or nothing if it has none."""
        return iso_codes.three_letters(self.code)

    @property
    def splits_clitics(self) -> bool:
        """Unless it is a letter, an apostrophe starts English clitics and Turkish suffixes."""
        return (self.code == "en" or self.dotless_i) and "'" not in self.letters

    @property
    def summary(self) -> str:
        """In a sentence, with the names of marks, since many look alike. Empty if all is usual."""

        def named(marks: str) -> str:
            return ", ".join(f"{n} ({unicodedata.name(n, 'unnamed').lower()})" for n in marks)

        traits = {
            f"has {named(self.letters)} among its letters": self.letters,
            f"has {named(self.separators)} between its words": self.separators,
            "is cut into morphs": self.suffixing,
        }
        said = " and ".join(trait for trait, holds in traits.items() if holds)
        return said and f"{self.name} {said}."

    def changed(self, settings: Mapping[str, Any]) -> "Language":
        endings = tuple(settings.get("citation_endings", self.citation_endings))
        return replace(self, **{**settings, "citation_endings": endings})

    def stored(self) -> dict[str, Any]:
        """For the files of a model or a lexicon, which must keep the tokens they were made with."""
        return asdict(self)


class LanguagePair(NamedTuple):
    language: Language
    """The one with little text."""
    bridge: Language
    """The one with plenty of text and a parser."""


DEFAULT_BRIDGE = "en"
BRIDGES = "ca da de el en es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk zh"
"""The languages that spaCy has a parser for."""

_KNOWN_TO_0_2 = (
    "am ar az bn de en es eu fa fi fr hi hu ja kk ko ky mn qu ru ta te th tr ug ur uz zh"
)
_COMMON = sorted({*BRIDGES.split(), *_KNOWN_TO_0_2.split()})
_NOTED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
ALIASES = {alias: code for code, noted in _NOTED.items() for alias in noted.pop("aliases", ())}


@lru_cache(maxsize=1000)
def find_language(label: str) -> Language:
    """The language that a code or name stands for: `ja`, `ja-JP`, `jpn_Jpan` or `Japanese`.

    Any other name is a language of its own. Mon is not `mon`, nor is Chi-Nyanja a kind of `chi`.
    """
    name = label.strip()
    if listing := _listing(_without_subtags(name)):
        if listing.code in ALIASES:
            return find_language(listing.code)
        code, script = listing.code, iso_codes.usual_script(listing.code)
        return Language(code, listing.name, script).changed(_NOTED.get(code, {}))
    code = _without_subtags(name).lower()
    return Language(name if _listing(code) else code, name)


def stored_language(stored: str | Mapping[str, Any]) -> Language:
    """From `Language.stored`, or from the bare code that version 0.2 stored."""
    return find_language(stored) if isinstance(stored, str) else Language("", "").changed(stored)


def former_code(label: str) -> str:
    """The code that version 0.2 had for a label. Exported files are still named by it."""
    code = find_language(label).code
    return code if code in _KNOWN_TO_0_2.split() else _without_subtags(label.strip()).lower()


@cache
def common_languages() -> dict[str, Language]:
    """By code, the few that a file's name or a column's heading is taken to speak of.

    Among all the thousands, nearly any short word would be the code or name of one.
    """
    return {code: find_language(code) for code in _COMMON}


def _listing(label: str) -> iso_codes.Listing | None:
    code = ALIASES.get(label.lower(), label.lower())
    is_short_name = label.istitle() and label.isascii() and len(label) <= 3
    if is_short_name and label.lower() not in _COMMON:
        return iso_codes.by_name(label)
    could_be_code = len(label) <= 3 and label.isascii() and label.isalpha()
    return iso_codes.by_code(code) or (None if could_be_code else iso_codes.by_name(label))


def _without_subtags(label: str) -> str:
    first, *subtags = re.split("[-_]", label)
    if not (subtags and iso_codes.is_subtag(subtags[0])):
        return label
    is_tag = first.islower() and len(first) <= 3
    return first if is_tag or (_listing(first) and not iso_codes.by_name(label)) else label
