"""Names that an English parser would break apart: `Mt . Fuji`, `Vasco da Gama`, `Shin 'ichi`."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from reorder.parsers.arcs import Arc, ArcParser, in_order, parse_without
from reorder.tree import Word

_TITLES = "mr mrs ms dr st mt prof gen sen rep gov rev"
_PARTICLES = "al bin da de del della den der di du el ibn la le no van von"
_INITIALS = "abcdefghjklmnopqrstuvwxyz"  # "I" ends sentences
_KINDS = {
    **dict.fromkeys([*_TITLES.split(), *map(str.title, [*_TITLES.split(), *_INITIALS])], "t"),
    **dict.fromkeys(_PARTICLES.split(), "p"),
    ".": ".",
}
# Over one letter for each word: a title or initial, a particle, or a capitalised name.
_LONG_NAME = re.compile(r"(?:t\.|[tN]+p+)+N")
_NAME_ENDING = re.compile(r"'(?!(?:s|t|d|m|ll|re|ve|em|am|til|cause)$)[a-z]+")


def parse_with_short_names(
    parse: ArcParser, is_common: Callable[[str], bool], sentences: list[list[str]]
) -> list[list[Arc]]:
    """Such a name is shown as one of its words, on which the others then depend."""
    hidden = [_hosts(words, is_common) for words in sentences]
    results = []
    parsed = parse_without(parse, sentences, hidden)
    for words, arcs, own in zip(sentences, parsed, hidden, strict=True):
        for at, host in own.items():
            word = Word(words[at], words[at], "NNP", "PROPN", "Number=Sing", arcs[host].word.entity)
            arcs[at] = Arc(word, host, "compound" if at < host else "dep")
        results.append(in_order(arcs))
    return results


def _hosts(words: Sequence[str], is_common: Callable[[str], bool]) -> dict[int, int]:
    """For each word to hide, the position of the word that stands for its name."""
    kinds = "".join([_KINDS.get(word) or ("N" if word[0].isupper() else " ") for word in words])
    if kinds.startswith("N") and is_common(words[0].lower()):
        kinds = f" {kinds[1:]}"
    names = (range(*found.span()) for found in _LONG_NAME.finditer(kinds))
    hosts = {at: name[-1] for name in names for at in name[:-1]}
    for at, (before, word) in enumerate(pairwise(words), 1):
        if word[0] == "'" and before.isalpha() and _NAME_ENDING.fullmatch(word):
            hosts[at] = at - 1
    return hosts
