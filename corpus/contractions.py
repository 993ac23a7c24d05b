"""Several words that a bridge writes as one token, cut so that they can be put together again.

`del` is `de el`, `l'eau` is `l' eau`, and `dártelo` is `dar -te -lo`. A hyphen before a word says
that it is written with the one before it. One after it says that it is not, as in `de le- faire`.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Literal, NamedTuple

from corpus.languages import Language

MARK = "-"
_LONGEST = 40  # characters; a longer token is no word, and patterns would be slow on it
_WORDS_REMEMBERED = 1 << 16
_ELIDED = re.compile(r"(\w+['’])(\w.*)")
_SYLLABLE_PEAK = re.compile(r"[iuü]*([aeoáéó])[iu]?|[iuü]?([iuíú])")
_ACCENTED, _PLAIN = (
    str.maketrans("aeiouAEIOU", "áéíóúÁÉÍÓÚ"),
    str.maketrans("áéíóúÁÉÍÓÚ", "aeiouAEIOU"),
)


class Written(NamedTuple):
    """A token as it is written, and how many words it holds."""

    token: str
    size: int = 1
    kind: Literal["word", "contraction", "verb"] = "word"


@dataclass(frozen=True, eq=False)
class Contractions:
    """`contractions.toml` explains the fields. With none, every token is one word."""

    contracted: Mapping[str, str] = field(default_factory=dict)
    elided: str = ""
    whole: str = ""
    hyphenated: str = ""
    enclitics: Sequence[str] = ()
    hosts: str = ""
    accented_hosts: str = ""
    parsed_apart: bool = False
    only_as_bridge: bool = False
    indirect: str = ""
    reflexive: str = ""

    def split(self, tokens: list[str]) -> list[str]:
        """The words in these tokens. `join` gives the tokens back."""
        return [word for words in self.cut(tokens) for word in words] if self.contracted else tokens

    def cut(self, tokens: Sequence[str]) -> Iterator[tuple[str, ...]]:
        """The words of each token."""
        last: tuple[str, ...] = ()
        for token in tokens:
            is_name = token.istitle() and bool(last) and last[-1][0].isalnum()
            words = _words(self, token, is_name)
            if last and self._contraction(last[-1].removesuffix(MARK), words[0]):
                words = (words[0] + MARK, *words[1:])
            yield (last := words)

    def spread(
        self, links: Sequence[tuple[int, int]], tokens: Sequence[str]
    ) -> list[tuple[int, int]]:
        """Links whose second side counts `tokens`, as links to each word of those tokens."""
        starts = [0, *accumulate(map(len, self.cut(tokens)))]
        return [(i, word) for i, j in links for word in range(starts[j], starts[j + 1])]

    def join(self, words: Sequence[str]) -> Sequence[str]:
        if not self.contracted:
            return words
        tokens: list[str] = []
        leans = False
        for token, _, _ in self.written(words):
            if leans and token[0].isalnum():
                tokens[-1] += token
            else:
                tokens.append(token)
            leans = self.is_elided(token)
        return tokens

    def written(self, words: Sequence[str], *, for_parser: bool = False) -> Iterator[Written]:
        """Contractions and verbs with their pronouns as one. Elided words are still apart."""
        at = 0
        while at < len(words):
            word, end = words[at], at + 1
            if word[-1] == MARK and _plain(word[:-1]) in self._second_words:
                word = word[:-1]
            if end < len(words) and (both := self._contraction(word, words[end])):
                found = Written(both, 2, "contraction")
            elif for_parser and self.parsed_apart:
                found = Written(word)
            elif self._is_enclitic(word) or (word[0] == MARK and word in self._second_words):
                found = Written(word[1:])  # a translation may leave it with nothing to lean on
            else:
                while end < len(words) and self._is_enclitic(words[end]) and word[-1].isalpha():
                    end += 1
                found = Written(word)
                if pronouns := words[at + 1 : end]:
                    found = Written(self._with_pronouns(word, pronouns), end - at, "verb")
            at += found.size
            yield found

    def is_part(self, word: str) -> bool:
        """Whether it is a word as `split` leaves it, which a tokeniser would cut again."""
        marked = word != bare(word) and {word, _plain(bare(word))} & self._second_words
        return bool(marked) or self._is_enclitic(word) or self.is_elided(word)

    def respelled(self, token: str, words: Sequence[str]) -> Sequence[str]:
        """The words that a treebank gives for a token, marked as `split` would mark them."""
        if len(own := _words(self, token, False)) == len(words):
            return own
        return [words[0], *(MARK * self._is_enclitic(MARK + word) + word for word in words[1:])]

    def words_of(self, token: str, is_name: bool) -> tuple[str, ...]:
        """A cut counts only if it can be undone."""
        if len(token) > _LONGEST or _pattern(self.whole).fullmatch(_plain(token)):
            return (token,)
        cuts = (cut for cut in self._cuts(token, is_name) if self.join(cut) == [token])
        return next(cuts, (token,))

    def _cuts(self, token: str, is_name: bool) -> Iterator[tuple[str, ...]]:
        if listed := self.contracted.get(_plain(token)):
            first, second = listed.replace("'", token[-1]).split()
            if token.isupper() and len(token) > 1:
                yield first.upper(), second.upper()
            yield first.capitalize() if token[0].isupper() else first, second
        elif (found := _ELIDED.fullmatch(token)) and self.is_elided(found[1]):
            yield *_words(self, found[1], False), *_words(self, found[2], is_name)
        elif self.hyphenated:
            if found := _pattern(rf"(\w+?)((?:-(?:{self.hyphenated}))+)").fullmatch(token):
                pronouns = _pattern(rf"-(?:{self.hyphenated})(?=-|$)").finditer(found[2])
                yield found[1], *(pronoun[0] for pronoun in pronouns)
        elif self.enclitics and not is_name:
            yield from self._verbs(token)

    def _verbs(self, token: str) -> Iterator[tuple[str, ...]]:
        row = _pattern("".join(f"({place})?" for place in self.enclitics))
        for end in range(2, len(token) - 1):
            if found := row.fullmatch(token, end):
                stem, plain = token[:end], token[:end].translate(_PLAIN)
                hosts = [self.hosts, *[self.accented_hosts] * (stem != plain)]
                for verb in plain, stem:
                    if any(_pattern(host).fullmatch(verb) for host in hosts):
                        yield verb, *(MARK + each for each in found.groups() if each)

    def _contraction(self, first: str, second: str) -> str:
        """With a capital on the second word alone, it is part of a name: `de El Salvador`."""
        if not (both := self._by_words.get((first.lower(), _plain(second)), "")):
            return ""
        both = both.replace("'", second[-1])
        if second != second.lower():
            return both.upper() if (first + second).isupper() else ""
        return both.capitalize() if first[0].isupper() else both

    def _with_pronouns(self, verb: str, pronouns: Sequence[str]) -> str:
        if self.hyphenated:
            return "".join([verb, *pronouns])
        peaks = [
            peak.end(peak.lastindex or 0) - 1 for peak in _SYLLABLE_PEAK.finditer(verb.lower())
        ]
        if self.accented_hosts and peaks and verb == verb.translate(_PLAIN):
            after = int(len(peaks) > 1 and verb[-1].lower() in "aeiouns")
            if after + len(pronouns) > 1 and (at := peaks[-1 - after]) < len(verb):
                verb = verb[:at] + verb[at].translate(_ACCENTED) + verb[at + 1 :]
        return "".join([verb, *map(bare, pronouns)])

    def is_elided(self, word: str) -> bool:
        return word[-1] in "'’" and _plain(word) in (*self.elided.split(), *self.contracted)

    def _is_enclitic(self, word: str) -> bool:
        pronouns = self.hyphenated or "|".join(self.enclitics)
        return word[0] == MARK != word and bool(_pattern(pronouns).fullmatch(word, 1))

    @cached_property
    def _second_words(self) -> set[str]:
        return {second for _, second in self._by_words}

    @cached_property
    def _by_words(self) -> dict[tuple[str, ...], str]:
        return {tuple(words.split()): token for token, words in self.contracted.items()}


@cache
def contractions_of(code: str) -> Contractions:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")) if code else {}
    return Contractions(**tables.get(code, {}))


def as_bridge(language: Language) -> Language:
    """`language` with its contractions cut, if it has any."""
    return replace(language, contractions=bool(contractions_of(language.code).contracted))


def as_parsed(language: Language) -> Language:
    """For text of no corpus. German's parsers have a tag for `zum`, and its rules rely on that."""
    return language if contractions_of(language.code).only_as_bridge else as_bridge(language)


def bare(word: str) -> str:
    """A word without the hyphen that says how it is written."""
    return word.strip(MARK) if word.strip(MARK)[:1].isalpha() else word


_words = lru_cache(_WORDS_REMEMBERED)(Contractions.words_of)


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")


@cache
def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.VERBOSE | re.IGNORECASE)
