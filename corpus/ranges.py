"""Verses that were translated as one, which Bible corpora mark with `<range>` on later lines."""

from collections.abc import Iterable

from corpus.cleaning import Line, name_lines
from corpus.progress import Note, Progress, silent

_MARKS = {"<range>", "&lt;range&gt;", "< range >", "&lt; range &gt;"}


def is_range(side: str) -> bool:
    return side.strip() in _MARKS


def merge_ranges(lines: Iterable[Line], what: str, progress: Progress = silent) -> list[Line]:
    """A pair in which either side is `<range>` joins the pair above it."""
    passages, marked = list[list[Line]](), list[int]()
    for line in lines:
        if continues := any(map(is_range, line.sides)):
            marked.append(line.number)
        if continues and passages:
            passages[-1].append(line)
        elif not continues:
            passages.append([line])
    if marked:
        joined = f"joined {len(marked):,} to the pair above where a side is <range>"
        progress(Note(f"{what}: {joined} ({name_lines(marked)})."))
    return [_joined(passage) if passage[1:] else passage[0] for passage in passages]


def _joined(passage: list[Line]) -> Line:
    sides = zip(*(line.sides for line in passage), strict=True)
    return passage[0].reworded(
        [" ".join(text for text in side if not is_range(text)).strip() for side in sides]
    )
