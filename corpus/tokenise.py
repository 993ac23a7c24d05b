"""Lines to tokens and back: Moses-style for spaced scripts, MeCab for Japanese."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

import regex

from corpus.languages import Language, LanguagePair, find_language
from corpus.unicode import ascii_digits, normalise

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""Scripts that put no spaces between words, as the inside of a character class."""

_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}_\u200c\u200d]--[{UNSPACED}]]"
_SIGN = r"\p{Regional_Indicator}{2}|\S(?:[\p{M}\p{Emoji_Modifier}]|\u200d\S?)*"  # with its marks
_WIDE = rf"[{UNSPACED}ー\u3001-\u303f\uff01-\uff60・]"
# Japanese segmenters make a token of the ideographic space, and word links count it.
_WIDE_SPACE_TOKEN = regex.compile(r"(?<= )\u3000+(?= )")
_SPACE_BESIDE_GUILLEMET = regex.compile(r"(?<=«) | (?=»)")
_SPACE_IN_UNSPACED = regex.compile(rf"(?<={_WIDE}) | (?={_WIDE})")
_SHORT_UNSPACED = regex.compile(rf"{_WIDE}{{2,20}}")
_SPACE_BEFORE_CLOSER = regex.compile(r" (?=[،؛؟۔।॥።፣]|'\p{L})")
_SPACE_BEFORE_STOP = regex.compile(r" (?=[،؛؟۔।॥።፣])")
_WORDS_REMEMBERED = 1 << 16
_MECAB_PART = 1000  # characters; its time grows with their square, and a very long line crashes it


@dataclass(frozen=True)
class Tokeniser:
    language: Language
    tokenized: bool = False
    """The text is tokenised already, so it is split at spaces and nowhere else."""

    @property
    def name(self) -> str:
        """For signatures and cache keys."""
        if self.tokenized:
            return "spaces"
        return "mecab-ipadic" if self.language.code == "ja" else f"moses-{self.language.code}"

    def split(self, line: str) -> list[str]:
        """The tokens of a line, with their case kept. None is empty or holds a space."""
        if self.tokenized:
            return (_WIDE_SPACE_TOKEN.sub("␣", line) if "\u3000" in line else line).split()
        return _splitter(self.language)(normalise(line).replace("\u200b", " "))

    def fold(self, tokens: Iterable[str]) -> list[str]:
        """The forms that models and lexicons see: normalised and lower-cased, one for one."""
        return list(map(_folder(self.language.dotless_i), tokens))

    def words(self, line: str) -> list[str]:
        """Split, then fold."""
        return self.fold(self.split(line))

    def join(self, tokens: Sequence[str]) -> str:
        """Tokens as running text."""
        code = self.language.code
        text = _detokeniser(code).detokenize(tokens, unescape=False)
        if code not in ("de", "fr"):
            text = _SPACE_BESIDE_GUILLEMET.sub("", text)
        closer = _SPACE_BEFORE_CLOSER if self.language.dotless_i else _SPACE_BEFORE_STOP
        text = closer.sub("", text)
        # In spaced text, a word copied from an unspaced language keeps its spaces.
        return text if self.language.script == "Latin" else _SPACE_IN_UNSPACED.sub("", text)


class Tokenisers(NamedTuple):
    language: Tokeniser
    bridge: Tokeniser

    @property
    def languages(self) -> LanguagePair:
        return LanguagePair(self.language.language, self.bridge.language)


def recut(tokens: Iterable[str], known: Container[str]) -> list[str]:
    """Cut unknown words of unspaced scripts into known ones, as another segmenter may have."""

    def pieces(token: str) -> list[str] | None:
        if token in known:
            return [token]
        ends = range(len(token) - 1, 0, -1)
        end = next((end for end in ends if token[:end] in known), None)
        return [token[:end], *rest] if end and (rest := pieces(token[end:])) else None

    cut = ((_SHORT_UNSPACED.fullmatch(token) and pieces(token)) or [token] for token in tokens)
    return [piece for each in cut for piece in each]


def tokeniser(language: str, *, tokenized: bool = False) -> Tokeniser:
    """The tokeniser for a language code or name. An unknown one gets the general rules."""
    return Tokeniser(find_language(language), tokenized)


@cache
def _folder(dotless_i: bool) -> Callable[[str], str]:
    @lru_cache(maxsize=_WORDS_REMEMBERED)
    def fold(token: str) -> str:
        word = ascii_digits(normalise(token)).replace("’", "'")
        if dotless_i:
            word = word.replace("I", "ı")
        return word.replace("İ", "i").lower() or token

    return fold


@cache
def _splitter(language: Language) -> Callable[[str], list[str]]:
    return _mecab() if language.code == "ja" else _moses_style(language)


def _mecab() -> Callable[[str], list[str]]:
    from threading import Lock

    import fugashi
    import ipadic

    tagger = fugashi.GenericTagger(f"{ipadic.MECAB_ARGS} -Owakati")
    one_at_a_time = Lock()  # a tagger has one lattice, and pages run in threads

    def split(line: str) -> list[str]:
        text = " ".join(line.split())
        parts = (text[start : start + _MECAB_PART] for start in range(0, len(text), _MECAB_PART))
        with one_at_a_time:
            return [token for part in parts for token in tagger.parse(part).split()]

    return split


def _moses_style(language: Language) -> Callable[[str], list[str]]:
    """Moses's conventions in one pattern. Unlike Moses, it keeps every script's marks whole."""
    from sacremoses.corpus import NonbreakingPrefixes

    prefixes, code = NonbreakingPrefixes(), language.code
    listed = prefixes.words(code) if code in prefixes.available_langs else ()
    abbreviations = {word.lower() if len(word) > 1 else word for word in listed if "#" not in word}
    abbreviations -= {"no", "art"}
    # An apostrophe starts a clitic in English and a suffix in Turkish. Elsewhere it is a letter.
    splits = code == "en" or language.dotless_i
    inner = "[-.]" if splits else "[-.'’]"
    clitic = rf"(?<={_LETTER})['’]{_LETTER}+|['’](?i:s|t|m|d|re|ve|ll)\b|" if splits else ""
    pattern = regex.compile(
        rf"(?V1){_LETTER}+(?:(?:{inner}|(?<=\d),(?=\d)){_LETTER}+)*(?:\.(?!\.))?"
        rf"|{clitic}\.{{2,}}|-{{2,}}|{_SIGN}"
    )

    @lru_cache(maxsize=_WORDS_REMEMBERED)
    def pieces(between_spaces: str) -> tuple[str, ...]:
        return tuple(pattern.findall(between_spaces))

    def keeps_its_dot(word: str, following: str) -> bool:
        if len(word) == 1 and not following:  # "So do I." ends with no initial
            return False
        return (
            (word.lower() if len(word) > 1 else word) in abbreviations
            or ("." in word and word.replace(".", "").isalpha())
            or following[:1].islower()
        )

    def split(line: str) -> list[str]:
        found = list(chain.from_iterable(map(pieces, line.split())))
        tokens, done = [], 0
        for at in [at for at, token in enumerate(found) if token[-1] == "."]:
            word = found[at][:-1]
            if word.strip(".") and not keeps_its_dot(word, "".join(found[at + 1 : at + 2])):
                tokens += [*found[done:at], word, "."]
                done = at + 1
        return tokens + found[done:]

    return split


@cache
def _detokeniser(code: str) -> Any:
    from sacremoses import MosesDetokenizer

    return MosesDetokenizer(code)
