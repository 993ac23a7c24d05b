"""Joining tokens into running text, with the spaces that a language's own text has."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import regex

from corpus.scripts import UNSPACED

WORD, NUMBER, SIGN, CLITIC = "<word>", "<number>", "<sign>", "<clitic>"
"""A sign is a word of a script that has no spaces."""
OPENS, CLOSES = "<opens>", "<closes>"
_QUOTES = "\"'"
_SIGN = regex.compile(f"[{UNSPACED}ー]")
_WIDE_MARK = regex.compile("[\u3001-\u303f\uff01-\uff60・]")
_CLOSERS = set(".,;:!?%…،؛؟۔।॥።፣፤།")
_OPENERS = set("¿¡$£€„")


@dataclass(frozen=True)
class Spacing:
    """Without any `gaps`, it follows the conventions that most languages share."""

    gaps: dict[str, str] = field(default_factory=dict)
    """What stands between two tokens, by their context. The narrowest context that is here wins."""
    letters: str = ""
    usual: str = " "
    """Between two words."""
    is_latin: bool = False
    """A word that is copied from a script without spaces then keeps those around it."""

    def join(self, tokens: Sequence[str]) -> str:
        pieces = list(tokens[:1])
        for token, (contexts, left, right) in zip(
            tokens[1:], self._boundaries(tokens), strict=True
        ):
            known = (self.gaps[context] for context in contexts if context in self.gaps)
            pieces += next(known, self._convention(left, right)), token
        return "".join(pieces)

    def learned(self, lines: Iterable[tuple[Sequence[str], Sequence[str]]]) -> "Spacing":
        """From each line's tokens and the gaps between them."""
        seen: dict[tuple[tuple[str, ...], str], Counter[str]] = defaultdict(Counter)
        for tokens, gaps in lines:
            for (contexts, left, right), gap in zip(self._boundaries(tokens), gaps, strict=True):
                seen[contexts, self._convention(left, right)][gap] += 1
        # From the widest context to the narrowest, keep only what mends the guess so far.
        guesses = {key: key[1] for key in seen}
        found: dict[str, str] = {}
        for level in reversed(range(_LEVELS)):
            groups = defaultdict(list)
            for key in seen:
                groups[key[0][level]].append(key)
            for context, keys in groups.items():
                counts = sum((seen[key] for key in keys), Counter[str]())
                [(gap, right)] = counts.most_common(1)
                if right - sum(seen[key][guesses[key]] for key in keys) >= _LEAST_GAIN[level]:
                    found[context] = gap
                    guesses |= dict.fromkeys(keys, gap)
        return replace(self, gaps=found)

    def _boundaries(self, tokens: Sequence[str]) -> Iterator[tuple[tuple[str, ...], str, str]]:
        kinds = ["", *_with_quotes_paired([_kind(token, self.letters) for token in tokens]), ""]
        for at in range(1, len(tokens)):
            before, left, right, after = kinds[at - 1 : at + 3]
            if left == right == WORD:  # by far the commonest, and no word changes it
                yield (f"{WORD} {WORD}",) * _LEVELS, left, right
                continue
            contexts = (
                f"{tokens[at - 1].lower()} {left} {tokens[at].lower()} {right}",
                f"{tokens[at - 1].lower()} | {right}",
                f"{left} | {tokens[at].lower()}",
                f"{before} {left} _ {right}",
                f"{left} _ {right} {after}",
                f"{left} {right}",
            )
            yield contexts, left, right

    def _convention(self, left: str, right: str) -> str:
        closes = right in (CLITIC, *_CLOSERS) or right.endswith(CLOSES) or _is(right, "Pe Pf")
        opens = left in _OPENERS or left.endswith(OPENS) or _is(left, "Ps Pi")
        wide = [kind == SIGN or bool(_WIDE_MARK.match(kind)) for kind in (left, right)]
        if closes or opens or set(right) == {"."} or (any(wide) and not self.is_latin):
            return ""
        return self.usual if left == right == WORD else " "


_LEAST_GAIN = (1, 3, 3, 2, 2, 1)
_LEVELS = len(_LEAST_GAIN)


@lru_cache(maxsize=1 << 16)
def _kind(token: str, letters: str) -> str:
    """A mark is a kind of its own."""
    if _SIGN.match(token):
        return SIGN
    if token[0].isdigit():
        return NUMBER
    if token[0].isalpha() or token[0] in letters:
        return WORD
    if not any(map(str.isalnum, token)):
        return token
    return CLITIC if token[0] in "'’" else WORD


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
