"""An English parser does better on a sentence without its parentheses, and with a stop."""

from collections.abc import Iterator, Sequence

from reorder.parsers.arcs import Arc, ArcParser, Marks, hung, in_order, placed, positions_without
from reorder.tree import NO_NODE, Word

_BRACKETS = Word("(", "(", "-LRB-", "PUNCT"), Word(")", ")", "-RRB-", "PUNCT")


def parse_around_asides(parse: ArcParser, sentences: list[list[str]]) -> list[list[Arc]]:
    """An aside is parsed by itself, and becomes an apposition to the word before it."""
    asides = [list(_asides(words)) for words in sentences]
    parts = [
        [
            positions_without(
                len(words), {at for start, end in own for at in range(start, end + 1)}
            ),
            *(range(start + 1, end) for start, end in own),
        ]
        for words, own in zip(sentences, asides, strict=True)
    ]
    pairs = zip(sentences, parts, strict=True)
    parsed = iter(parse([[words[at] for at in part] for words, own in pairs for part in own]))
    results = []
    for (main, *inner), own in zip(parts, asides, strict=True):
        arcs = placed(main, next(parsed), NO_NODE, "root")
        for part, marks in zip(inner, own, strict=True):
            before = marks[0] - 1
            host = arcs[before].governor if arcs[before].relation == "punct" else before
            arcs |= placed(part, next(parsed), host, "appos") | hung(marks, _BRACKETS, host)
        results.append(in_order(arcs))
    return results


def parse_with_full_stops(parse: ArcParser, sentences: list[list[str]]) -> list[list[Arc]]:
    """Headings and asides lack the full stop that tells the parser where a sentence ends."""
    parsed = parse([[*words, "."] if words[-1][-1].isalnum() else words for words in sentences])
    return [
        [arc._replace(governor=NO_NODE) if arc.governor == len(words) else arc for arc in arcs][
            : len(words)
        ]
        for words, arcs in zip(sentences, parsed, strict=True)
    ]


def _asides(words: Sequence[str]) -> Iterator[Marks]:
    """The outermost pairs of parentheses that follow a word and hold one."""
    depth = start = 0
    for at, word in enumerate(words):
        if word == "(":
            start, depth = (start if depth else at), depth + 1
        elif word == ")" and depth and (depth := depth - 1) == 0 and 0 < start < at - 1:
            yield start, at
