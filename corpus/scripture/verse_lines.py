"""Files in which each line opens with its reference, such as `GEN 1:1` or `01001001`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from corpus.errors import InputError
from corpus.limits import check_length
from corpus.ranges import is_range
from corpus.scripture.references import (
    BOOKS,
    VERSE_NUMBERS,
    Faults,
    Reference,
    Verse,
    book_code,
    verse_at,
)
from corpus.scripture.usfm import without_markup

_NAMED = re.compile(
    r"(?P<book>(?:[1-4][\s._]?)?[^\s\d.:]{1,25}+(?:[^\S\t][^\s\d.:]{1,15}+){0,3}\d?)(?:\. ?|\s++)"
    rf"(?P<chapter>\d{{1,3}})[:.]{VERSE_NUMBERS}(?:\s+|$)"
)
_NUMBERED = re.compile(r"(0?[1-9]|[1-9]\d)([01]\d\d)([01]\d\d)(?:\s+|$)")
_TITLE_LINES = 3
_COMMENT = "#"


def has_references(opening: Sequence[str]) -> bool:
    """Whether the first lines of a file are verses of one language, and so not a table's rows."""
    lines = [line for line in opening if line.strip() and not line.startswith(_COMMENT)]
    found = [_verse(line, 0) for line in lines]
    verses = [verse for verse in found if verse]
    if not any(found[: _TITLE_LINES + 1]) or 20 * len(verses) < len(lines):
        return False
    if 2 * sum("\t" in verse.text or "|||" in verse.text for verse in verses) >= len(verses):
        return False
    # A time of day or a number looks like a reference too, but the next does not follow it.
    places = [verse.reference for verse in verses]
    follow = sum(a[:2] == b[:2] and a.last + 1 == b.first for a, b in pairwise(places))
    is_named = len(verses) == len(lines) and all(place.book in BOOKS for place in places)
    return is_named or 2 * follow >= max(len(places), 1 + (len(verses) < len(lines)) * 3)


def line_verses(lines: Iterable[str], path: Path, faults: Faults) -> Iterator[Verse]:
    """A line with no reference continues the verse above it, and `<range>` extends that verse."""
    verse, pieces, size = None, list[str](), 0

    def finished() -> Iterator[Verse]:
        if verse:
            yield verse._replace(text=without_markup(" ".join(pieces), verse.reference, faults))

    for number, line in enumerate(lines, 1):
        found = _verse(line, number)
        if found and is_range(found.text):
            if not verse or verse.reference[:2] != found.reference[:2]:
                found = found._replace(text="")
            else:
                last = max(verse.reference.last, found.reference.last)
                verse = verse._replace(reference=verse.reference._replace(last=last))
                continue
        if found:
            yield from finished()
            verse, pieces, size = found, [found.text], 0
        elif verse and line.strip() and not line.startswith(_COMMENT):
            if _is_mistyped(line, verse.reference.book):
                cause = "this reference cannot be read. Write it as the others are, as in GEN 1:1."
                raise InputError(cause, path, number)
            pieces.append(line)
            faults["a line with no reference is joined to the verse above"].append(verse.reference)
            check_length(size := size + len(line), path, verse.line)
    yield from finished()


def _verse(line: str, number: int) -> Verse | None:
    line = line.lstrip()
    if found := _NUMBERED.match(line):
        book, chapter, verse = map(int, found.groups())
        code = BOOKS[book - 1] if book <= len(BOOKS) else f"book {book}"
        return Verse(Reference(code, chapter, verse, verse), number, line[found.end() :].rstrip())
    if found := _NAMED.match(line):
        text = line[found.end() :].rstrip()
        return verse_at(book_code(found["book"]), int(found["chapter"]), found, number, text)
    return None


def _is_mistyped(line: str, book: str) -> bool:
    return bool(re.match(rf"\s*(?:{re.escape(book)}\s*\d|\d{{6,}}\t)", line))
