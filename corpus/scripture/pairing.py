"""Pairing two translations of scripture by their references."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log
from pathlib import Path
from statistics import pstdev
from typing import NamedTuple

from corpus.cleaning import Line
from corpus.errors import InputError
from corpus.progress import Note, Progress, silent
from corpus.scripture.books import read_verses
from corpus.scripture.references import Faults, Reference, Verse, name_some

Sides = tuple[list[Verse], list[Verse]]

_VERSES_TO_TELL_A_SHIFT = 6


class _Passage(NamedTuple):
    """The fewest verses that start and end together on both sides."""

    reference: Reference
    sides: Sides


def pair_verses(
    first: Path, second: Path, *, encoding: str = "utf-8", progress: Progress = silent
) -> list[Line]:
    """Verses that either side joins are joined on both. A pair has the line of `first`'s verse."""
    paths, faults = (first, second), Faults(list)
    texts = [read_verses(path, encoding=encoding, progress=progress) for path in paths]
    lines, joined, shifted = list[Line](), list[Reference](), list[str]()
    for (book, number), chapter in _chapters(texts, paths, progress).items():
        if _is_shifted(chapter):
            shifted.append(f"{book} {number}")
            continue
        for reference, sides in _passages(chapter):
            found = zip(sides, paths, strict=True)
            if fault := next(filter(None, (_fault(*each, reference) for each in found)), None):
                faults[fault].append(reference)
                continue
            # Several verses may share a line, but no two pairs share a number.
            line = max(sides[0][0].line, lines[-1].number + 1 if lines else 0)
            lines.append(Line(line, tuple(" ".join(v.text for v in side) for side in sides)))
            joined += [reference] * (reference.last > reference.first)
    what = " and ".join(path.name for path in paths)
    progress(Note(f"{what}: made {len(lines):,} pairs, verse by verse."))
    if joined:
        progress(Note(f"{what}: joined the verses that a side has as one ({name_some(joined)})."))
    for fault, references in faults.items():
        progress(
            Note(f"{what}: left out {len(references):,} where {fault} ({name_some(references)}).")
        )
    if shifted:
        cause = "left out the chapters whose verses they number differently"
        progress(Note(f"{what}: {cause} ({name_some(shifted)})."))
    if not lines:
        spans = (f"{verses[0].reference} to {verses[-1].reference}" for verses in texts)
        has = ", and ".join(f"{p.name} has {span}" for p, span in zip(paths, spans, strict=True))
        raise InputError(f"No verse can be paired: {has}. Give the same verses, once on each side.")
    return lines


def _chapters(
    texts: Sequence[list[Verse]], paths: Sequence[Path], progress: Progress
) -> dict[tuple[str, int], Sides]:
    """Those of the books that both sides have."""
    books = [dict.fromkeys(verse.reference.book for verse in verses) for verses in texts]
    names = [[book for book in own if book] for own in books]
    # A lone book that is not named can only be the other side's.
    unnamed = next(iter(names[0] + names[1]), "") if max(map(len, books)) == 1 else ""
    shared = {book or unnamed for book in books[0]} & {book or unnamed for book in books[1]}
    if not shared:
        held = [name_some(own) or "no book that \\id names" for own in names]
        has = f"{paths[0]} has {held[0]}, but {paths[1]} has {held[1]}"
        raise InputError(f"These are different books: {has}. Give the same books on both sides.")
    for path, own in zip(paths, names, strict=True):
        if alone := [book for book in own if book not in shared]:
            progress(
                Note(f"{path.name}: left out the books that only it has ({name_some(alone)}).")
            )
    chapters = defaultdict[tuple[str, int], Sides](lambda: ([], []))
    for side, verses in enumerate(texts):
        for verse in verses:
            if verse.text and (book := verse.reference.book or unnamed) in shared:
                chapters[book, verse.reference.chapter][side].append(verse)
    return chapters


def _passages(chapter: Sides) -> Iterator[_Passage]:
    verses = [(verse, side) for side, own in enumerate(chapter) for verse in own]
    passage, seen = None, set[tuple[Reference, str, int]]()
    for verse, side in sorted(verses, key=lambda each: each[0].reference.first):
        if (verse.reference, verse.text, side) in seen:  # as when a book was given twice
            continue
        seen.add((verse.reference, verse.text, side))
        if passage and verse.reference.first > passage.reference.last:
            yield passage
            passage = None
        passage = passage or _Passage(verse.reference, ([], []))
        passage.sides[side].append(verse)
        if verse.reference.last > passage.reference.last:
            passage = _Passage(passage.reference._replace(last=verse.reference.last), passage.sides)
    if passage:
        yield passage


def _fault(verses: Sequence[Verse], path: Path, whole: Reference) -> str | None:
    """Why one side's verses do not make up the passage, if they do not."""
    reached, in_parts = whole.first - 1, False
    for verse in verses:
        if verse.reference.first > reached + 1:
            break
        if verse.reference.first <= reached and not (verse.is_part or in_parts):
            return f"{path.name} gives a verse's number twice"
        reached, in_parts = max(reached, verse.reference.last), verse.is_part
    return f"{path.name} lacks a verse" if reached < whole.last else None


def _is_shifted(chapter: Sides) -> bool:
    """Whether the sides end at different numbers, and their lengths match far better if moved.

    Some Bibles count a psalm's title as a verse, or start a chapter a few verses later.
    """
    ends = [max((verse.reference.last for verse in side), default=0) for side in chapter]
    if ends[0] == ends[1]:
        return False
    ours, theirs = ({v.reference[2:]: log(len(v.text)) for v in side} for side in chapter)

    def spread(shift: int) -> float | None:
        moved = ((size, theirs.get((a + shift, b + shift))) for (a, b), size in ours.items())
        ratios = [size - other for size, other in moved if other is not None]
        return pstdev(ratios) if len(ratios) >= _VERSES_TO_TELL_A_SHIFT else None

    shifts = {-2, -1, 1, 2, ends[1] - ends[0]}
    as_given = spread(0) or 0
    return any(moved is not None and 2 * moved < as_given for moved in map(spread, shifts))
