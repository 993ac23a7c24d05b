"""Putting a sentence's inline markup into its translation.

Each piece of markup is one character here, of those that Unicode keeps for a program's own use.
The marks keep their order, so what was well nested stays so.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import accumulate

import regex

from corpus.scripts import UNSPACED

Glosses = Callable[[str], str]
"""Gives words that may translate those of a phrase."""


class Mark(StrEnum):
    OPEN = "\ufdd0"
    """Starts a span, such as bold type or a link."""
    CLOSE = "\ufdd1"
    NOTE = "\ufdd2"
    """Clings to the word before it, as a footnote does."""
    WORD = "\ufdd3"
    """Stands for a word that is not translated, such as code or an address."""


MARKS = "".join(Mark)
ANY_MARK = regex.compile(f"([{MARKS}])")

_TOKEN = regex.compile(
    rf"(\s*)((?=[{UNSPACED}])\X|[^\W{UNSPACED}]+(?:[-'’.:,/][^\W{UNSPACED}]+)*|\X)"
)
_STARTS_A_WORD = regex.compile(r"[\w\p{Ps}\p{Pi}]")
_STEM = 5  # letters that two forms of a word are taken to share
_MOST_STEPS = 1_000_000


def no_glosses(phrase: str) -> str:
    return ""


def nesting(marks: str) -> int:
    return marks.count(Mark.OPEN) - marks.count(Mark.CLOSE)


def with_marks(source: str, translation: str, glosses: Glosses) -> str:
    """The translation with the marks of `source`, each span around the words that match it."""
    parts = ANY_MARK.split(source)
    stretches, marks = parts[::2], parts[1::2]
    if not marks:
        return translation
    tokens: list[tuple[str, str]] = _TOKEN.findall(translation)
    if len(tokens) * len(marks) > _MOST_STEPS:
        return translation + "".join(marks)
    owners = _owners(stretches, marks, tokens, glosses)
    written, done = list[str](), 0
    for (space, token), owner in zip(tokens, owners, strict=True):
        written += [_spaced(marks[done:owner], space, token, is_first=not written), token]
        done = owner
    return "".join([*written, _spaced(marks[done:], "", "", is_first=False)])


def _spaced(marks: Sequence[str], space: str, following: str, *, is_first: bool) -> str:
    """The marks between two tokens. A space stands outside spans, and on both sides of a word."""
    written = "".join(marks)
    if Mark.WORD in written:
        space = "" if is_first else " "
        written = regex.sub(
            f"({Mark.WORD}{Mark.CLOSE}*)(?=[{Mark.WORD}{Mark.OPEN}])", r"\1 ", written
        )
        written += " " if _STARTS_A_WORD.match(following) and written[-1] != Mark.OPEN else ""
    clinging = len(written) - len(written.lstrip(Mark.CLOSE + Mark.NOTE))
    return written[:clinging] + space + written[clinging:]


def _owners(
    stretches: list[str], marks: list[str], tokens: list[tuple[str, str]], glosses: Glosses
) -> list[int]:
    """For each token, the stretch between marks that it goes to: the best path that never returns.

    A token is drawn to a stretch that has its like, and a little to one at its own place.
    """
    depths = list(accumulate(map(nesting, marks), initial=0))
    is_span = [d > min(depths) and bool(s.strip()) for d, s in zip(depths, stretches, strict=True)]
    likes = [{_stem(t) for _, t in _TOKEN.findall(f"{s} {glosses(s)}")} for s in stretches]
    edges = list(accumulate(map(len, stretches), initial=0))
    best, steps = [0.0] + [-1e9] * len(marks), []
    for index, (space, token) in enumerate(tokens):
        place, is_word = edges[-1] * (index + 0.5) / len(tokens), token[0].isalnum()
        came_from, scores, entry, origin = [], [], -1e9, 0
        for at, stay in enumerate(best):
            # Markdown cannot open a span on a mark that clings to a word.
            enter = entry - (20 if is_span[at] and index and not (space or is_word) else 0)
            gain = -max(edges[at] - place, place - edges[at + 1], 0) / edges[-1]
            if _stem(token) in likes[at]:
                gain += 4 if is_span[at] else 1
            elif is_span[at]:
                gain -= 0.5 if is_word else 2
            starts = stay < enter or (not index and at > 0)
            scores.append((enter if starts else stay) + gain)
            came_from.append(origin if starts else at)
            entry -= 10 * is_span[at]  # for a span that is left empty
            if (left := stay - (10 * is_span[at] if not index else 0)) > entry:
                entry, origin = left, at
        best = scores
        steps.append(came_from)
    owner = max(range(len(best)), key=lambda at: best[at] - 10 * sum(is_span[at + 1 :]))
    owners = []
    for came_from in reversed(steps):
        owners.append(owner)
        owner = came_from[owner]
    return owners[::-1]


def _stem(token: str) -> str:
    return regex.split("['’]", token.casefold())[0][:_STEM] or token
