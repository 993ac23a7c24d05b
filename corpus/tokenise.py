"""Lines to tokens and back.

Splitting keeps every letter as it was typed. Only folding makes spellings alike.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from corpus.apostrophes import APOSTROPHES, has_apostrophe
from corpus.contractions import Contractions, contractions_of
from corpus.languages import Language, LanguagePair, find_language
from corpus.scripts import UNSPACED
from corpus.spacing import SPACE_IN_UNSPACED, SPACE_TOKEN, Spacing
from corpus.splitters import WORDS_REMEMBERED, splitter
from corpus.unicode import INVISIBLE, ascii_digits, normalise, unescaped

_WIDE = rf"[{UNSPACED}ー\u3001-\u303f\uff01-\uff60・]"
# Japanese segmenters make a token of the ideographic space, and word links count it.
_WIDE_SPACE_TOKEN = regex.compile(r"(?<= )\u3000+(?= )")
_SHORT_UNSPACED = regex.compile(rf"{_WIDE}{{2,20}}")
_SPACES = regex.compile(r"\s+")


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
            return (_WIDE_SPACE_TOKEN.sub(SPACE_TOKEN, line) if "\u3000" in line else line).split()
        line, split = self._spelt_out(line).replace("\u200b", " "), splitter(self.language)
        if line.isascii() or not INVISIBLE.search(line):
            return split(line)
        return list(_with_invisible_marks(split(INVISIBLE.sub("", line)), line))

    def gaps(self, line: str, tokens: Sequence[str]) -> list[str]:
        """What stands between the tokens that `written` gave for a line."""
        text, at, found = self._spelt_out(line), 0, []
        for token in tokens:
            start = text.index(token, at)
            found.append(text[at:start] if start - at < 2 else _SPACES.sub(" ", text[at:start]))
            at = start + len(token)
        return found[1:]

    def fold(self, tokens: Iterable[str]) -> list[str]:
        """The forms that models and lexicons see: normalised and lower-cased, one for one."""
        apostrophes = APOSTROPHES if has_apostrophe(self.language.letters) else "’"
        return list(map(_folder(self.language.dotless_i, apostrophes), tokens))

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
        return Spacing({}, language.letters, language.separators, language.script == "Latin")

    def join(self, tokens: Sequence[str]) -> str:
        return self.spacing.join(self.contractions.join(tokens))

    def _spelt_out(self, line: str) -> str:
        line = unescaped(line)
        has_token = SPACE_TOKEN in self.language.letters
        return SPACE_IN_UNSPACED.sub(SPACE_TOKEN, line) if has_token else line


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
def _folder(dotless_i: bool, apostrophes: str) -> Callable[[str], str]:
    alike = str.maketrans(dict.fromkeys(apostrophes, "'"))

    @lru_cache(maxsize=WORDS_REMEMBERED)
    def fold(token: str) -> str:
        word = ascii_digits(normalise(token))
        if word != "‘":  # alone, it opens a quotation
            word = word.translate(alike)
        if dotless_i:
            word = word.replace("I", "ı")
        return word.replace("İ", "i").lower() or token

    return fold


def _with_invisible_marks(tokens: Sequence[str], line: str) -> Iterator[str]:
    """Each token of a line that was cut without them, with those in and beside it."""
    places = [-1, *(at for at, char in enumerate(line) if not INVISIBLE.match(char)), len(line)]
    text, seen, end = INVISIBLE.sub("", line), 0, 0
    for token in tokens:
        found = text.index(token, seen)
        seen = found + len(token)
        start, end = max(end, places[found] + 1), places[seen + 1]
        yield line[start:end]
