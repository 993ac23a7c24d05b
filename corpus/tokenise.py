"""Lines to tokens and back: Moses-style for spaced scripts, MeCab for Japanese.

Splitting keeps every letter as it was typed. Only folding makes spellings alike.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, islice
from typing import NamedTuple

import regex

from corpus.contractions import Contractions, contractions_of
from corpus.languages import Language, LanguagePair, find_language
from corpus.scripts import UNSPACED
from corpus.spacing import Spacing
from corpus.unicode import ascii_digits, normalise, visible

_SIGN = r"\p{Regional_Indicator}{2}|\S(?:[\p{M}\p{Emoji_Modifier}]|\u200d\S?)*"  # with its marks
_WIDE = rf"[{UNSPACED}ー\u3001-\u303f\uff01-\uff60・]"
# Japanese segmenters make a token of the ideographic space, and word links count it.
_WIDE_SPACE_TOKEN = regex.compile(r"(?<= )\u3000+(?= )")
_SHORT_UNSPACED = regex.compile(rf"{_WIDE}{{2,20}}")
_SPACES = regex.compile(r"\s+")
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
        return self.contractions.split(self.written(line))

    def written(self, line: str) -> list[str]:
        """The tokens as they stand in the line, before any contraction is cut."""
        if self.tokenized:
            return (_WIDE_SPACE_TOKEN.sub("␣", line) if "\u3000" in line else line).split()
        return _splitter(self.language)(visible(line).replace("\u200b", " "))

    def gaps(self, line: str, tokens: Sequence[str]) -> list[str]:
        """What stands between the tokens that `written` gave for a line."""
        text, at, found = visible(line), 0, []
        for token in tokens:
            start = text.index(token, at)
            found.append(text[at:start] if start - at < 2 else _SPACES.sub(" ", text[at:start]))
            at = start + len(token)
        return found[1:]

    def fold(self, tokens: Iterable[str]) -> list[str]:
        """The forms that models and lexicons see: normalised and lower-cased, one for one."""
        return list(map(_folder(self.language.dotless_i), tokens))

    def words(self, line: str) -> list[str]:
        """Split, then fold."""
        return self.fold(self.split(line))

    @property
    def contractions(self) -> Contractions:
        is_cut = self.language.contractions and not self.tokenized
        return contractions_of(self.language.code if is_cut else "")

    @property
    def spacing(self) -> Spacing:
        """The usual conventions, for when no text is at hand to learn from."""
        language = self.language
        return Spacing(
            {}, language.letters, language.separators[:1] or " ", language.script == "Latin"
        )

    def join(self, tokens: Sequence[str]) -> str:
        return self.spacing.join(self.contractions.join(tokens))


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
        # MeCab knows only normalised words. Its cuts hold for the text if that is as long.
        known = plain if len(plain := normalise(text)) == len(text) else text
        parts = (known[start : start + _MECAB_PART] for start in range(0, len(text), _MECAB_PART))
        with one_at_a_time:
            tokens = [token for part in parts for token in tagger.parse(part).split()]
        if known == text:
            return tokens
        letters = iter(text.replace(" ", ""))
        return ["".join(islice(letters, len(token))) for token in tokens]

    return split


def _moses_style(language: Language) -> Callable[[str], list[str]]:
    """Moses's conventions in one pattern. Unlike Moses, it keeps every script's marks whole."""
    from sacremoses.corpus import NonbreakingPrefixes

    prefixes, code = NonbreakingPrefixes(), language.code
    listed = prefixes.words(code) if code in prefixes.available_langs else ()
    abbreviations = {word.lower() if len(word) > 1 else word for word in listed if "#" not in word}
    abbreviations -= {"no", "art"}
    marks = language.letters + "'’" * any(
        mark in language.letters for mark in "'’"
    )  # they fold alike
    own = "".join(f"\\U{ord(mark):08x}" for mark in marks)
    letter = rf"[[[\p{{L}}\p{{N}}\p{{M}}_\u200c\u200d]--[{UNSPACED}]]{own}]"
    inner, clitic = "[-.'’]", ""
    if language.splits_clitics:
        inner, clitic = "[-.]", rf"(?<={letter})['’]{letter}+|['’](?i:s|t|m|d|re|ve|ll)\b|"
    pattern = regex.compile(
        rf"(?V1){letter}+(?:(?:{inner}|(?<=\d),(?=\d)){letter}+)*(?:\.(?!\.))?"
        rf"|{clitic}\.{{2,}}|-{{2,}}|፡፡|{_SIGN}"
    )
    # One that ends a line, or stands before another mark, could not be put back.
    separator = regex.compile(
        rf"(?V1)(?<={letter}) ?(?:{'|'.join(map(regex.escape, language.separators))})(?= ?{letter})"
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
        line = separator.sub(" ", line) if language.separators else line
        found = list(chain.from_iterable(map(pieces, line.split())))
        tokens, done = [], 0
        for at in [at for at, token in enumerate(found) if token[-1] == "." not in marks]:
            word = found[at][:-1]
            if word.strip(".") and not keeps_its_dot(word, "".join(found[at + 1 : at + 2])):
                tokens += [*found[done:at], word, "."]
                done = at + 1
        return tokens + found[done:]

    return split
