"""Quotation marks in English: a parser is misled by those around a term, and scatters the rest."""

from collections.abc import Iterator, Sequence

from reorder.parsers.arcs import Arc, ArcParser, Marks, hung, in_order, parse_without
from reorder.tree import Word

MAX_TERM_LENGTH = 9  # longer quotations are clauses, and their marks help the parser

_QUOTES = Word('"', '"', "``", "PUNCT"), Word('"', '"', "''", "PUNCT")
_NOT_PLURALS = frozenset({"as", "is", "was", "has", "his", "its", "this", "means", "says"})


def parse_without_quotes(parse: ArcParser, sentences: list[list[str]]) -> list[list[Arc]]:
    """A pair of marks hangs from the head of what it encloses. Those around a term are hidden."""
    quotations = [[*_single_quoted(words), *_double_quoted(words)] for words in sentences]
    hidden = [
        {at for start, end in own if _is_term(words[start + 1 : end]) for at in (start, end)}
        for words, own in zip(sentences, quotations, strict=True)
    ]
    results = []
    for arcs, own in zip(parse_without(parse, sentences, hidden), quotations, strict=True):
        for marks in own:
            heads = _heads_between(marks, arcs)
            if marks[0] not in arcs:
                arcs |= hung(marks, _QUOTES, heads[-1] if heads else marks[0] + 1)
            elif len(heads) == 1 and all(arc.governor not in marks for arc in arcs.values()):
                arcs |= hung(marks, _QUOTES, heads[0])
        results.append(in_order(arcs))
    return results


def _double_quoted(words: Sequence[str]) -> Iterator[Marks]:
    marks = [at for at, word in enumerate(words) if word == '"']
    if len(marks) % 2 and marks[0] == 0 and marks[-1] < len(words) - 1:
        del marks[0]  # it is closed in a later sentence
    return zip(marks[::2], marks[1::2], strict=False)


def _single_quoted(words: Sequence[str]) -> Iterator[Marks]:
    """After a plural, the mark is a possessive unless a quotation is open."""
    start = None
    for at in (at for at, word in enumerate(words) if word == "'"):
        before = words[at - 1].lower() if at else ""
        if start is not None:
            yield start, at
            start = None
        elif not before.endswith("s") or before in _NOT_PLURALS:
            start = at


def _is_term(inner: Sequence[str]) -> bool:
    return 0 < len(inner) <= MAX_TERM_LENGTH and inner[0][0].isalnum()


def _heads_between(marks: Marks, arcs: dict[int, Arc]) -> list[int]:
    inner = range(marks[0] + 1, marks[1])
    words = (at for at in inner if at in arcs and arcs[at].relation != "punct")
    return [at for at in words if arcs[at].governor not in inner]
