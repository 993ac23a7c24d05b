"""Names that an English parser would break apart: `Mt . Fuji`, `Vasco da Gama`, `J . Smith`."""

import re
from collections.abc import Callable, Sequence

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


def parse_with_short_names(
    parse: ArcParser, is_common: Callable[[str], bool], sentences: list[list[str]]
) -> list[list[Arc]]:
    """Such a name is shown as its last word alone, on which the others then depend."""
    hidden = [_last_words(words, is_common) for words in sentences]
    results = []
    parsed = parse_without(parse, sentences, hidden)
    for words, arcs, own in zip(sentences, parsed, hidden, strict=True):
        for at, last in own.items():
            labels = "NNP", "PROPN", "Number=Sing", arcs[last].word.entity
            arcs[at] = Arc(Word(words[at], words[at], *labels), last, "compound")
        results.append(in_order(arcs))
    return results


def _last_words(words: Sequence[str], is_common: Callable[[str], bool]) -> dict[int, int]:
    """For each earlier word of a long name, the position of that name's last word."""
    kinds = "".join([_KINDS.get(word) or ("N" if word[0].isupper() else " ") for word in words])
    if kinds.startswith("N") and is_common(words[0].lower()):
        kinds = f" {kinds[1:]}"
    names = (range(*found.span()) for found in _LONG_NAME.finditer(kinds))
    return {at: name[-1] for name in names for at in name[:-1]}
