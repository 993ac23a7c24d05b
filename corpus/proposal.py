"""Proposing a language's settings from its text, so that it need be in no list."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import regex

from corpus import orthography
from corpus.languages import BRIDGES, Language, LanguagePair
from corpus.scripts import sample, usual_script
from corpus.suffixes import alternations, has_many_forms
from corpus.tokenise import Tokeniser

_WORD = regex.compile(r"\p{L}+")
_LINES_FOR_A_CAPITAL = 200  # rarer than this, capitals are slips
_TELLING_WORDS = 3


def proposed_language(
    languages: LanguagePair,
    pairs: Sequence[Sequence[str]],
    text: Sequence[str] = (),
    stated: Mapping[str, Any] | None = None,
) -> Language:
    """The language as its (language, bridge) `pairs` and further `text` show it.

    What the user has `stated` stays. So does what is noted of a listed language's suffixes.
    """
    stated = stated or {}
    pairs = sample(pairs, orthography.LINES_READ)
    lines = [*(pair[0] for pair in pairs), *sample(text, orthography.LINES_READ)]
    language = proposed_spelling(languages.language, lines, stated)
    own, bridge = Tokeniser(language), Tokeniser(languages.bridge)
    # Syllables and single characters are no words, but then they also have no suffixes.
    both = ((_words(own, pair[0]), _words(bridge, pair[1])) for pair in sample(pairs, 1000))
    language = replace(
        language, suffixing=language.suffixing or has_many_forms(both, bridge.language.suffixing)
    ).changed(stated)
    if language.suffixing and not language.alternations:
        found = alternations(word for line in lines for word in _words(own, line))
        language = replace(language, alternations=found)
    return language.changed(stated)


def proposed_spelling(
    language: Language, lines: Sequence[str], stated: Mapping[str, Any] | None = None
) -> Language:
    """All that one side's text can tell: its script, casing, letters and separators."""
    lines = sample(lines, orthography.LINES_READ)
    with_capitals = sum(line != line.lower() for line in lines)
    found = replace(
        language,
        script=usual_script(lines) or language.script,
        capitals=with_capitals * _LINES_FOR_A_CAPITAL >= len(lines),
        dotless_i=language.dotless_i or _has_dotless_i(" ".join(lines)),
    )
    if language.code not in BRIDGES.split():  # there, a parser has settled what a word is
        found = orthography.proposed(found.changed(stated or {}), lines)
    return found.changed(stated or {})


def with_spelling(language: Language, lines: Iterable[str]) -> tuple[Language, Iterator[str]]:
    """`proposed_spelling` from the start of a text that is read only once, and its lines."""
    start = list(islice(rest := iter(lines), orthography.LINES_READ))
    return proposed_spelling(language, start), chain(start, rest)


def _words(tokeniser: Tokeniser, line: str) -> list[str]:
    return [word for word in tokeniser.words(line[:2000]) if _WORD.search(word)]


def _has_dotless_i(text: str) -> bool:
    """Whether ı and i are two letters, whose capitals are I and İ."""
    if "ı" not in text or "i" not in text:
        return False
    words = Counter(_WORD.findall(text))
    rests = [word[1:].lower() for word in words if word[0] == "I"]
    signs = sum(word[0] == "İ" for word in words) + sum(f"ı{rest}" in words for rest in rests)
    against = sum(f"i{rest}" in words for rest in rests)
    if signs + against >= _TELLING_WORDS:
        return signs > against
    # With no capitals to go by, both must be common. Some spellings drop the dot under an accent.
    bare = len(regex.findall(r"ı(?!\p{M})", text))
    return min(bare, text.count("i")) * 100 > len(text) and signs >= against
