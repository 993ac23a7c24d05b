"""Telling whether a text is in a given bridge language, and which one it is in."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import regex

from corpus.languages import BRIDGES, Language, find_language
from corpus.library_data import library_data
from corpus.scripts import SCRIPTS, main_script, suits

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_COMMONEST, _FEWEST_WORDS = 40, 15
_OWN_SHARE, _CLEAR_LEAD = 0.45, 0.12


def bridge_likeness(text: str, bridge: Language) -> float:
    """From 0 to 2: the share of words in the bridge's letters, plus that of its function words."""
    spelt, common = _spelling(bridge.code, bridge.script), _function_words(bridge.code)
    words = Counter(_WORD.findall(text.lower()))
    hits = sum(n * (bool(spelt.fullmatch(word)) + (word in common)) for word, n in words.items())
    return hits / max(1, words.total())


def reads_as(text: str, bridge: Language) -> bool:
    """Whether many of the text's commonest words are function words of the bridge."""
    return _function_share(_commonest(text), bridge.code) >= _OWN_SHARE


def likely_bridge(text: str, stated: str = "") -> Language | None:
    """The language that the text is clearly in, of those with a parser and the `stated` one."""
    script, words = main_script(text), _commonest(text)
    if script == "Han":
        return find_language("ja" if _KANA.search(text) else "zh")
    codes = sorted({*BRIDGES.split(), *[stated] * bool(_function_words(stated))})
    rivals = [code for code in codes if script and suits(script, find_language(code))]
    if len(rivals) == 1:
        return find_language(rivals[0])
    if not rivals or len(words) < _FEWEST_WORDS:
        return None
    *_, (second, _), (best, code) = sorted((_function_share(words, n), n) for n in rivals)
    return find_language(code) if best >= max(_OWN_SHARE, second + _CLEAR_LEAD) else None


def unstated_bridge(
    samples: Sequence[str], language: Language, bridge: Language
) -> Language | None:
    """The language with a parser that one side is in, where neither is in the stated bridge."""
    own, other = (likely_bridge(text, bridge.code) for text in samples)
    # The language may well be written in Hangul or Greek, so there the script tells nothing.
    found = [each.code for each in (other, own and reads_as(samples[0], own) and own) if each]
    others = [code for code in found if code != language.code]
    return find_language(others[0]) if others and bridge.code not in found else None


def is_swapped(samples: Sequence[str], bridge: Language) -> bool:
    """Whether the first side is the bridge's. In prose, letters alone do not decide."""
    first, second = (bridge_likeness(text, bridge) for text in samples)
    is_prose = all(text.count(" ") > 2 * (text.count("\n") + 100) for text in samples)
    has_its_script = suits(main_script(samples[1]), bridge)
    return first > second + 0.1 and (
        reads_as(samples[0], bridge) or not (is_prose and has_its_script)
    )


def _commonest(text: str) -> list[str]:
    counts = Counter(word for word in _WORD.findall(text.lower()) if word[1:])
    return [word for word, _ in counts.most_common(_COMMONEST)]


def _function_share(words: list[str], code: str) -> float:
    return len(_function_words(code).intersection(words)) / max(1, len(words))


@cache
def _function_words(code: str) -> frozenset[str]:
    """spaCy's stop words, read without the seconds that it takes to import spaCy.

    A single letter is a word in too many languages to tell anything.
    """
    if not code.isalpha():
        return frozenset()
    words = library_data("spacy", f"lang/{code}/stop_words.py").get("STOP_WORDS", ())
    return frozenset(word for word in words if word[1:])


@cache
def _spelling(code: str, script: str) -> regex.Pattern[str]:
    """A Latin alphabet is known by the letters that the language's own words and names use."""
    from babel import Locale, localedata

    if script != "Latin" or not localedata.exists(code):
        own = rf"\p{{{script}}}" if script in SCRIPTS else r"\p{L}"
        kana = r"\p{Hiragana}\p{Katakana}ー" * (code == "ja")
        return regex.compile(rf"[{own}{kana}\p{{M}}]+")
    names = Counter("".join(Locale(code).territories.values()).lower())
    used = {letter for letter, count in names.items() if count > 2}.union(*_function_words(code))
    return regex.compile(f"[a-z{''.join(filter(str.isalpha, used))}]+")
