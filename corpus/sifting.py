"""Cleaning that suits some sentence pairs and would harm others, so that a user must ask for it."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from typing import Literal

from corpus.cleaning import Line, fingerprint, left_out
from corpus.misalignment import odd_lengths
from corpus.progress import Progress, silent
from corpus.scripts import in_other_script, usual_script

Filter = Literal["brackets", "repeats", "odd-lengths", "other-script", "untranslated"]
PairTexts = Sequence[Sequence[str]]

BRACKETED = re.compile(r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|\{[^{}]*\}")
_BRACKET = re.compile(r"[()（）\[\]{}]")
_STRANDED = re.compile(r"^[\s,،、.:;]+|[,،、](?=\s*[,،、.。:;؛!?؟])")


def without_brackets(text: str) -> str:
    for _ in range(3 if _BRACKET.search(text) else 0):  # they nest
        text = BRACKETED.sub(" ", text)
    return " ".join(text.split())


def sift(
    lines: Sequence[Line],
    drop: Collection[Filter],
    *,
    what: str = "Training pairs",
    progress: Progress = silent,
) -> list[Line]:
    """The pairs without all that `drop` names. What was left out is noted."""
    kept = [_bare(line) if "brackets" in drop else line for line in lines]
    for kind, reason, find in _FILTERS:
        if kind in drop and (caught := set(find([line.sides for line in kept]))):
            progress(left_out(what, reason, [kept[index].number for index in caught]))
            kept = [line for index, line in enumerate(kept) if index not in caught]
    return kept


def _bare(line: Line) -> Line:
    sides = (_STRANDED.sub("", without_brackets(side)) for side in line.sides)
    return line.reworded([s if any(map(str.isalnum, s)) else "" for s in sides])


def _unclosed(pairs: PairTexts) -> Iterable[int]:
    return (index for index, pair in enumerate(pairs) if any(map(_BRACKET.search, pair)))


def _passages(pairs: PairTexts) -> Iterable[int]:
    """Verses that were translated as one have the whole passage on each of their lines."""
    spellings = [tuple(map(fingerprint, pair)) for pair in pairs]
    for index, (above, here) in enumerate(pairwise(spellings)):
        if above != here and any(a and a == b for a, b in zip(above, here, strict=True)):
            yield from (index, index + 1)


def _repeats(pairs: PairTexts) -> Iterable[int]:
    seen: set[tuple[int, str]] = set()
    for index, pair in enumerate(pairs):
        spellings = set(enumerate(map(fingerprint, pair)))
        if not spellings.isdisjoint(seen):
            yield index
        elif all(pair):
            seen |= spellings


def _other_script(pairs: PairTexts) -> Iterable[int]:
    for side in zip(*pairs, strict=True):
        yield from in_other_script(side, usual_script(side))


def _untranslated(pairs: PairTexts) -> Iterable[int]:
    return (n for n, pair in enumerate(pairs) if is_untranslated(*map(fingerprint, pair)))


def is_untranslated(first: str, second: str) -> bool:
    """By the fingerspellings of the two sides. A number needs no translating."""
    return first == second and any(map(str.isalpha, first))


_FILTERS: tuple[tuple[Filter, str, Callable[[PairTexts], Iterable[int]]], ...] = (
    ("repeats", "a side is shared with the next or the last line", _passages),
    ("repeats", "a side repeats an earlier one", _repeats),
    ("brackets", "a bracket has no partner", _unclosed),
    ("other-script", "a side is in another script", _other_script),
    ("untranslated", "both sides are the same", _untranslated),
    ("odd-lengths", "one side is far longer", odd_lengths),
)
