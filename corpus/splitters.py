"""Cutting a line into tokens: Moses-style for spaced scripts, MeCab for Japanese."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import chain, islice, pairwise

import regex

from corpus.apostrophes import APOSTROPHES, has_apostrophe, quotation_marks
from corpus.languages import Language
from corpus.library_data import library_data
from corpus.scripts import UNSPACED
from corpus.spacing import SPACE_TOKEN
from corpus.unicode import normalise

WORDS_REMEMBERED = 1 << 16
_SIGN = r"\p{Regional_Indicator}{2}|\S(?:[\p{M}\p{Emoji_Modifier}]|\u200d\S?)*"  # with its marks
_ANY_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}_\u200c\u200d]--[{UNSPACED}]]"
_MECAB_PART = 1000  # characters; its time grows with their square, and a very long line crashes it


@lru_cache(maxsize=64)
def splitter(language: Language) -> Callable[[str], list[str]]:
    return _mecab() if language.code == "ja" else _moses_style(language)


@cache
def _mecab() -> Callable[[str], list[str]]:
    from threading import Lock

    import fugashi
    import ipadic

    tagger = fugashi.GenericTagger(f"{ipadic.MECAB_ARGS} -Owakati")
    one_at_a_time = Lock()  # a tagger has one lattice, and pages run in threads

    def split(line: str) -> list[str]:
        text = " ".join(line.split())
        # MeCab knows only normalised words. Its cuts hold for the text if that is as long.
        known = plain if len(plain := normalise(text)) == len(text) else text
        parts = (known[start : start + _MECAB_PART] for start in range(0, len(text), _MECAB_PART))
        with one_at_a_time:
            tokens = " ".join(map(tagger.parse, parts)).split()
        if known == text:
            return tokens
        letters = iter(text.replace(" ", ""))
        return ["".join(islice(letters, len(token))) for token in tokens]

    return split


def _moses_style(language: Language) -> Callable[[str], list[str]]:
    """Moses's conventions in one pattern. Unlike Moses, it keeps every script's marks whole."""
    abbreviations, letters = _abbreviations(language.code), language.letters
    apostrophes = APOSTROPHES * has_apostrophe(letters)
    letter = f"[{_ANY_LETTER}{_in_a_class(letters.replace(SPACE_TOKEN, '') + apostrophes)}]"
    inner, clitic = "[-'’]", ""
    if language.splits_clitics and not apostrophes:
        inner, clitic = "-", rf"(?<={letter})['’]{letter}+|['’](?i:s|t|m|d|re|ve|ll)\b|"
    inner += rf"|\.(?={_ANY_LETTER})|(?<=\d),(?=\d)"
    pattern = regex.compile(
        rf"(?V1){letter}+(?:(?:{inner}){letter}+)*(?:\.(?!\.))?|{clitic}\.{{2,}}|-{{2,}}|"
        + "፡፡|" * ("፡" in language.separators)  # as typewriters have the Ethiopic full stop
        + _SIGN
    )
    # One that ends a line, or stands beside another mark, could not be put back, so it is a token.
    between = _in_a_class(language.separators)
    separator = between and regex.compile(rf"(?V1)(?<={letter}) ?[{between}](?= ?{letter})")

    @lru_cache(maxsize=WORDS_REMEMBERED)
    def pieces(between_spaces: str) -> tuple[str, ...]:
        if between_spaces.isascii() and between_spaces.isalnum():
            return (between_spaces,)
        return tuple(pattern.findall(between_spaces))

    def keeps_its_dot(word: str, following: str) -> bool:
        if len(word) == 1 and not following:  # "So do I." ends with no initial
            return False
        return (
            (word.lower() if len(word) > 1 else word) in abbreviations
            or ("." in word and word.replace(".", "").isalpha())
            or (following[:1].islower() and following[0] not in apostrophes)
        )

    def split(line: str) -> list[str]:
        if apostrophes and (quotes := quotation_marks(line, letters)):
            cuts = [0, *chain.from_iterable((at, at + 1) for at in quotes), len(line)]
            line = " ".join(line[start:end] for start, end in pairwise(cuts))
        line = separator.sub(" ", line) if separator else line
        found = list(chain.from_iterable(map(pieces, line.split())))
        if "." in letters or (dot := line.find(".")) < 0:
            return found
        tokens, done = [], 0
        first = len(found) - 1 if dot == len(line) - 1 else 0  # most lines have only a last dot
        for at in [at for at in range(first, len(found)) if found[at][-1] == "."]:
            word = found[at][:-1]
            if word.strip(".") and not keeps_its_dot(word, "".join(found[at + 1 : at + 2])):
                tokens += [*found[done:at], word, "."]
                done = at + 1
        return tokens + found[done:]

    return split


@cache
def _abbreviations(code: str) -> set[str]:
    lists = library_data("sacremoses", "_data_nonbreaking_prefixes.py")["NONBREAKING_PREFIXES"]
    listed = filter(None, map(str.strip, lists.get(f"nonbreaking_prefix.{code}", "").splitlines()))
    found = {word.lower() if len(word) > 1 else word for word in listed if "#" not in word}
    return found - {"no", "art"}


def _in_a_class(marks: str) -> str:
    return "".join(f"\\U{ord(mark):08x}" for mark in marks)
