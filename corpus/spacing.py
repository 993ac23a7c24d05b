"""Joining tokens into running text, with the spaces that a language's own text has."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import regex

from corpus.apostrophes import APOSTROPHES, has_apostrophe
from corpus.scripts import UNSPACED
from corpus.unicode import visible

SPACE_TOKEN = "␣"
"""Among a language's letters, it makes a token of each space between signs."""
SPACE_IN_UNSPACED = regex.compile(rf"(?<=[{UNSPACED}]) +(?=[{UNSPACED}])")
WORD, NUMBER, SIGN, CLITIC = "<word>", "<number>", "<sign>", "<clitic>"
"""A sign is a word of a script that has no spaces."""
OPENS, CLOSES = "<opens>", "<closes>"
_QUOTES = "\"'"
_SIGN = regex.compile(f"[{UNSPACED}ー]")
_WIDE_MARK = regex.compile("[\u3001-\u303f\uff01-\uff60・]")
_SPACE_TOKENS = regex.compile(f" ?{SPACE_TOKEN} ?")
_CLITIC = regex.compile("['’]|n['’]t$")
_CLOSERS = set(".,;:!?%…،؛؟۔।॥።፣፤፥፦፧։՝།။၊។")
_OPENERS = set("¿¡„")


class Boundary(NamedTuple):
    """Between two tokens: the kinds of the two on each side, and the nearest themselves."""

    before: str
    left: str
    right: str
    after: str
    left_word: str
    right_word: str

    def contexts(self) -> tuple[str, ...]:
        """From the narrowest to the widest."""
        before, left, right, after, left_word, right_word = self
        return (
            f"{left_word} {left} {right_word} {right}",
            f"{left_word} | {right}",
            f"{left} | {right_word}",
            f"{before} {left} _ {right}",
            f"{left} _ {right} {after}",
            f"{left} {right}",
        )


_BETWEEN_WORDS = Boundary(WORD, WORD, WORD, WORD, WORD, WORD)
_LEAST_GAIN = (1, 3, 3, 2, 2, 1)
"""For each of those contexts, how many gaps it must mend to be kept."""


@dataclass(frozen=True)
class Spacing:
    """Without any `gaps`, it follows the conventions that most languages share."""

    gaps: dict[str, str] = field(default_factory=dict)
    """What stands between two tokens, by their context. The narrowest context that is here wins."""
    letters: str = ""
    separators: str = ""
    """The first stands between two words, in place of a space."""
    is_latin: bool = False
    """A word that is copied from a script without spaces then keeps those around it."""

    def join(self, tokens: Sequence[str]) -> str:
        pieces = list(tokens[:1])
        for token, boundary in zip(tokens[1:], self._boundaries(tokens), strict=True):
            known = (self.gaps[context] for context in boundary.contexts() if context in self.gaps)
            pieces += next(known, self._convention(boundary)), token
        text = "".join(pieces)
        return _SPACE_TOKENS.sub(" ", text).strip() if SPACE_TOKEN in tokens else text

    def learned(self, lines: Iterable[tuple[Sequence[str], Sequence[str]]]) -> "Spacing":
        """From each line's tokens and the gaps between them."""
        counts = Counter[tuple[Boundary, str]]()
        for tokens, gaps in lines:
            counts.update(zip(self._boundaries(tokens), gaps, strict=True))
        seen = defaultdict[Boundary, Counter[str]](Counter)
        for (boundary, gap), count in counts.items():
            seen[boundary][gap] = count
        # From the widest context to the narrowest, keep only what mends the guess so far.
        guesses = {each: self._convention(each) for each in seen}
        contexts, found = {each: each.contexts() for each in seen}, {}
        for level, least_gain in reversed(list(enumerate(_LEAST_GAIN))):
            wrong = {contexts[b][level] for b, gap in counts if gap != guesses[b]}
            groups = defaultdict(list)
            for each in seen:
                if (context := contexts[each][level]) in wrong:
                    groups[context].append(each)
            for context, group in groups.items():
                total = Counter[str]()
                for each in group:
                    total.update(seen[each])
                [(gap, right)] = total.most_common(1)
                if right - sum(seen[each][guesses[each]] for each in group) >= least_gain:
                    found[context] = gap
                    guesses |= dict.fromkeys(group, gap)
        return replace(self, gaps=found)

    def _boundaries(self, tokens: Sequence[str]) -> Iterator[Boundary]:
        kinds = ["", *_with_quotes_paired([_kind(token, self.letters) for token in tokens]), ""]
        for at in range(1, len(tokens)):
            if kinds[at] == kinds[at + 1] == WORD and not self.separators:
                yield _BETWEEN_WORDS  # by far the commonest, and no word changes it
            else:
                before, left, right, after = kinds[at - 1 : at + 3]
                words = tokens[at - 1].lower(), tokens[at].lower()
                yield Boundary(before, left, right, after, *words)

    def _convention(self, boundary: Boundary) -> str:
        before, left, right, after = boundary[:4]
        if (NUMBER, ":", NUMBER) in ((before, left, right), (left, right, after)):
            return ""
        if {left, right} <= {WORD, NUMBER}:
            return self.separators[:1] or " "
        closes = right in (CLITIC, *_CLOSERS) or right.endswith(CLOSES) or _is(right, "Pe Pf")
        opens = left in _OPENERS or left.endswith(OPENS) or _is(left, "Ps Pi")
        opens = opens or (right == NUMBER and _is(left, "Sc"))
        separates = left in self.separators or set(right) <= set(self.separators)
        wide = any(kind == SIGN or _WIDE_MARK.match(kind) for kind in (left, right))
        is_tight = closes or opens or separates or set(right) == {"."}
        return "" if is_tight or (wide and not self.is_latin) else " "


@lru_cache(maxsize=1 << 16)
def _kind(token: str, letters: str) -> str:
    """A mark is a kind of its own."""
    token = visible(token) or token
    if _SIGN.match(token):
        return SIGN
    if token[0].isdigit():
        return NUMBER
    if not any(map(str.isalnum, token)):
        return WORD if set(token) <= set(letters) - {*APOSTROPHES, SPACE_TOKEN} else token
    return CLITIC if _CLITIC.match(token) and not has_apostrophe(letters) else WORD


def _with_quotes_paired(kinds: list[str]) -> list[str]:
    """A straight quotation mark opens and closes in turn, unless it opened on an earlier line."""
    for quote in _QUOTES:
        places = [at for at, kind in enumerate(kinds) if kind == quote]
        began_before = len(places) % 2 and _closes_alone(kinds, places[0])
        for number, at in enumerate(places, began_before):
            kinds[at] = quote + (CLOSES if number % 2 else OPENS)
    return kinds


def _closes_alone(kinds: list[str], at: int) -> bool:
    return at > 0 and (at == len(kinds) - 1 or kinds[at + 1] in _CLOSERS or kinds[at - 1] in ".!?")


def _is(kind: str, categories: str) -> bool:
    return len(kind) == 1 and unicodedata.category(kind) in categories
