"""Word links in the Pharaoh format: `0-1 2-0`, counted from 0, one sentence pair a line."""

import re
from collections.abc import Iterable, Iterator, Sequence, Sized
from pathlib import Path

from corpus.errors import InputError
from corpus.progress import Note, Progress, silent
from corpus.text import read_lines

Links = list[tuple[int, int]]

_LINK = re.compile(r"(\d{1,9})[-?pP](\d{1,9})")  # `?` and `p` mark links that are only possible
_TOLERATED_SHARE = 0.05


def parse_links(line: str) -> Links:
    """The links of one line, sorted and without repeats."""
    links = set()
    for item in line.split():
        if (found := _LINK.fullmatch(item)) is None:
            raise InputError(f"'{item[:40]}' is not a link. Write two word positions, as in 0-2.")
        links.add((int(found[1]), int(found[2])))
    return sorted(links)


def format_links(links: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{i}-{j}" for i, j in links)


def swap_links(links: Iterable[tuple[int, int]]) -> Links:
    """The same links, seen from the other language."""
    return sorted((j, i) for i, j in links)


def read_links(path: Path, *, encoding: str = "utf-8") -> Iterator[Links]:
    for number, line in enumerate(read_lines(path, encoding=encoding, held=True), 1):
        try:
            yield parse_links(line)
        except InputError as error:
            raise InputError(error.message, path, number) from None


def read_links_for(
    pairs: Sequence[tuple[Sized, Sized]],
    path: Path,
    *,
    sides: tuple[str, str] = ("the other language", "English"),
    encoding: str = "utf-8",
    progress: Progress = silent,
) -> list[Links]:
    """Read the links of tokenised `pairs`, and check that they fit them.

    The file may name either language first: the reading that fits far better is taken. A few
    links that point outside their sentence are dropped with a note; many are refused.
    """
    given = list(read_links(path, encoding=encoding))
    while len(given) > len(pairs) and not given[-1]:
        given.pop()
    if len(given) != len(pairs):
        counts = f"has {len(given):,} lines for {len(pairs):,} sentence pairs"
        raise InputError(f"{counts}. Give one line of links for each pair.", path)
    readings = {False: given, True: [swap_links(links) for links in given]}
    misfits = {way: _misfits(pairs, reading) for way, reading in readings.items()}
    swapped = len(misfits[True]) < len(misfits[False]) / 2
    if swapped:
        progress(Note(f"{path}: read with the languages swapped, {sides[1]} first."))
    if bad := misfits[swapped]:
        if len(bad) > max(1, _TOLERATED_SHARE * len(pairs)):
            raise InputError(
                f"a link points past the end of its sentence, here and in {len(bad) - 1:,} more "
                "lines. Links count from 0, and the text must be tokenised as it was for them.",
                path,
                bad[0],
            )
        lines = ", ".join(map(str, bad[:10]))
        progress(Note(f"{path}: dropped links that point past their sentence (line {lines})."))
    return [_inside(pair, links) for pair, links in zip(pairs, readings[swapped], strict=True)]


def _inside(pair: tuple[Sized, Sized], links: Links) -> Links:
    return [(i, j) for i, j in links if i < len(pair[0]) and j < len(pair[1])]


def _misfits(pairs: Sequence[tuple[Sized, Sized]], reading: Sequence[Links]) -> list[int]:
    rows = enumerate(zip(pairs, reading, strict=True), 1)
    return [number for number, (pair, links) in rows if _inside(pair, links) != links]
