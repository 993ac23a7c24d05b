"""Parsing what stands in parentheses by itself, since it throws the parser off the sentence."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from reorder.tree import NO_NODE, Word

OPENING = Word("(", "(", "-LRB-", "PUNCT")
CLOSING = Word(")", ")", "-RRB-", "PUNCT")


class Arc(NamedTuple):
    word: Word
    governor: int
    relation: str


ArcParser = Callable[[list[list[str]]], list[list[Arc]]]


def parse_around_asides(sentences: list[list[str]], parse: ArcParser) -> list[list[Arc]]:
    """Each aside hangs, with its brackets, from the word before it, as an apposition."""
    asides = [list(_asides(words)) for words in sentences]
    parts = [
        [_outside(len(words), spans), *(range(span.start + 1, span.stop - 1) for span in spans)]
        for words, spans in zip(sentences, asides, strict=True)
    ]
    pairs = zip(sentences, parts, strict=True)
    parsed = iter(parse([[words[at] for at in part] for words, own in pairs for part in own]))
    return [
        _joined(own, spans, [next(parsed) for _ in own]) if spans else next(parsed)
        for own, spans in zip(parts, asides, strict=True)
    ]


def _asides(words: Sequence[str]) -> Iterator[range]:
    """The outermost pairs of parentheses that follow a word and hold one."""
    depth = start = 0
    for at, word in enumerate(words):
        if word == "(":
            start, depth = (start if depth else at), depth + 1
        elif word == ")" and depth and (depth := depth - 1) == 0 and 0 < start < at - 1:
            yield range(start, at + 1)


def _outside(size: int, spans: Sequence[range]) -> Sequence[int]:
    inside = {at for span in spans for at in span}
    return [at for at in range(size) if at not in inside]


def _joined(parts: list[Sequence[int]], spans: list[range], parsed: list[list[Arc]]) -> list[Arc]:
    arcs: dict[int, Arc] = {}

    def place(part: Sequence[int], found: list[Arc], root: tuple[int, str]) -> None:
        for at, (word, governor, relation) in zip(part, found, strict=True):
            arcs[at] = Arc(word, *(root if governor == NO_NODE else (part[governor], relation)))

    place(parts[0], parsed[0], (NO_NODE, "root"))
    for part, span, found in zip(parts[1:], spans, parsed[1:], strict=True):
        host = span.start - 1
        if arcs[host].relation == "punct":
            host = arcs[host].governor
        place(part, found, (host, "appos"))
        arcs[span[0]], arcs[span[-1]] = Arc(OPENING, host, "punct"), Arc(CLOSING, host, "punct")
    return [arcs[at] for at in range(len(arcs))]
