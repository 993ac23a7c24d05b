"""Hiding from an English parser what throws it off: parentheses, and quotes around a term."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from reorder.tree import NO_NODE, Word

MAX_TERM_LENGTH = 9  # longer quotations are clauses, and their marks help the parser

_BRACKETS = Word("(", "(", "-LRB-", "PUNCT"), Word(")", ")", "-RRB-", "PUNCT")
_QUOTES = Word('"', '"', "``", "PUNCT"), Word('"', '"', "''", "PUNCT")


class Arc(NamedTuple):
    word: Word
    governor: int
    relation: str


ArcParser = Callable[[list[list[str]]], list[list[Arc]]]
_Marks = tuple[int, int]  # the positions of an opening mark and its closing one


def parse_around_asides(parse: ArcParser, sentences: list[list[str]]) -> list[list[Arc]]:
    """An aside is parsed by itself, and becomes an apposition to the word before it."""
    asides = [list(_asides(words)) for words in sentences]
    parts = [
        [
            _without(len(words), {at for start, end in own for at in range(start, end + 1)}),
            *(range(start + 1, end) for start, end in own),
        ]
        for words, own in zip(sentences, asides, strict=True)
    ]
    pairs = zip(sentences, parts, strict=True)
    parsed = iter(parse([[words[at] for at in part] for words, own in pairs for part in own]))
    results = []
    for (main, *inner), own in zip(parts, asides, strict=True):
        arcs = _placed(main, next(parsed), NO_NODE, "root")
        for part, marks in zip(inner, own, strict=True):
            before = marks[0] - 1
            host = arcs[before].governor if arcs[before].relation == "punct" else before
            arcs |= _placed(part, next(parsed), host, "appos") | _hung(marks, _BRACKETS, host)
        results.append([arcs[at] for at in range(len(arcs))])
    return results


def parse_without_quotes(parse: ArcParser, sentences: list[list[str]]) -> list[list[Arc]]:
    """The marks around a quoted term are left out, and then hang from the term's head."""
    terms = [_terms(words) for words in sentences]
    kept = [
        _without(len(words), {at for marks in own for at in marks})
        for words, own in zip(sentences, terms, strict=True)
    ]
    parsed = parse(
        [[words[at] for at in part] for words, part in zip(sentences, kept, strict=True)]
    )
    results = []
    for part, own, found in zip(kept, terms, parsed, strict=True):
        arcs = _placed(part, found, NO_NODE, "root")
        for start, end in own:
            heads = [at for at in range(start + 1, end) if not start < arcs[at].governor < end]
            arcs |= _hung((start, end), _QUOTES, heads[-1])
        results.append([arcs[at] for at in range(len(arcs))])
    return results


def _asides(words: Sequence[str]) -> Iterator[_Marks]:
    """The outermost pairs of parentheses that follow a word and hold one."""
    depth = start = 0
    for at, word in enumerate(words):
        if word == "(":
            start, depth = (start if depth else at), depth + 1
        elif word == ")" and depth and (depth := depth - 1) == 0 and 0 < start < at - 1:
            yield start, at


def _terms(words: Sequence[str]) -> list[_Marks]:
    marks = [at for at, word in enumerate(words) if word == '"']
    return [
        (start, end)
        for start, end in zip(marks[::2], marks[1::2], strict=False)
        if 0 < end - start - 1 <= MAX_TERM_LENGTH and words[end - 1] not in (",", ".", "?", "!")
    ]


def _without(size: int, hidden: set[int]) -> Sequence[int]:
    return [at for at in range(size) if at not in hidden] if hidden else range(size)


def _placed(part: Sequence[int], found: list[Arc], host: int, relation: str) -> dict[int, Arc]:
    """The arcs of some of a sentence's words, by their positions in the whole."""
    if host == NO_NODE and isinstance(part, range):
        return dict(enumerate(found))
    return {
        at: Arc(word, host, relation) if governor == NO_NODE else Arc(word, part[governor], label)
        for at, (word, governor, label) in zip(part, found, strict=True)
    }


def _hung(marks: _Marks, words: tuple[Word, Word], host: int) -> dict[int, Arc]:
    return {at: Arc(word, host, "punct") for at, word in zip(marks, words, strict=True)}
