"""What we know of languages. One that is not listed works too, with general defaults."""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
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
    accented: str = ""
    """Its Latin letters beyond ASCII. With `common_words`, they tell which side is the bridge."""
    common_words: str = ""
    letters: str = ""
    """Marks that are letters here, such as the apostrophe of a glottal stop."""
    separators: str = ""
    """Marks that stand between words as a space does."""

    @property
    def splits_clitics(self) -> bool:
        """Unless it is a letter, an apostrophe starts English clitics and Turkish suffixes."""
        return (self.code == "en" or self.dotless_i) and "'" not in self.letters


class LanguagePair(NamedTuple):
    language: Language
    """The one with little text."""
    bridge: Language
    """The one with plenty of text and a parser."""


DEFAULT_BRIDGE = "en"

_LISTED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
LANGUAGES = tuple(
    Language(code, **entry | {key: tuple(v) for key, v in entry.items() if isinstance(v, list)})
    for code, entry in _LISTED.items()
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
