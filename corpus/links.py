"""Word links in the Pharaoh format: `0-1 2-0`, one sentence pair a line."""

import re
from collections.abc import Iterable, Iterator, Sequence, Sized
from difflib import SequenceMatcher
from pathlib import Path

from corpus.cleaning import name_lines
from corpus.errors import InputError
from corpus.progress import Note, Progress, silent
from corpus.text import read_lines

Links = list[tuple[int, int]]

_LINK = re.compile(r"(\d{1,9})([-?pP])(\d{1,9})")
_TOLERATED_SHARE = 0.05
_LINES_TO_TELL = 3  # in fewer, both first words may be unlinked by chance


def parse_links(line: str, marks: str = "-") -> Links:
    """The sure links of one line, sorted and without repeats. `?` and `p` mark possible ones."""
    links = set()
    for item in line.split():
        if (found := _LINK.fullmatch(item)) is None:
            raise InputError(f"'{item[:40]}' is not a link. Write two word positions, as in 0-2.")
        if found[2] in marks:
            links.add((int(found[1]), int(found[3])))
    return sorted(links)


def format_links(links: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{i}-{j}" for i, j in links)


def swap_links(links: Iterable[tuple[int, int]]) -> Links:
    """The same links, seen from the other language."""
    return sorted((j, i) for i, j in links)


def moved_links(links: Links, old: Sequence[str], new: Sequence[str]) -> Links:
    """Links whose first side counted the tokens `old`, for the same text cut into `new`.

    A link goes to each token that shares a character with its own. Separators are in one only.
    """
    if old == new:
        return links
    owners = [[at for at, token in enumerate(cut) for _ in token] for cut in (old, new)]
    same = SequenceMatcher(None, "".join(old), "".join(new), autojunk=False).get_matching_blocks()
    heirs = {(owners[0][a + n], owners[1][b + n]) for a, b, size in same for n in range(size)}
    return sorted({(heir, j) for i, j in links for was, heir in heirs if was == i})


def read_links(path: Path, *, encoding: str = "utf-8") -> Iterator[Links]:
    return parse_link_lines(read_lines(path, encoding=encoding, held=True), path)


def read_links_for(
    pairs: Sequence[tuple[Sized, Sized]],
    path: Path,
    *,
    sides: tuple[str, str] = ("the language", "the bridge"),
    lines: Sequence[str] | None = None,
    encoding: str = "utf-8",
    progress: Progress = silent,
) -> list[Links]:
    """Read the sure links of tokenised `pairs`, check that they fit, and say how they were read.

    The file may count from 0 or from 1, and name either of the `sides` first: the reading that fits
    far better is taken. A few links outside their sentence are dropped; many are refused.
    `lines` are the file's, if the caller has read them: a pipe can be read only once.
    """
    lines = list(read_lines(path, encoding=encoding, held=True) if lines is None else lines)
    while len(lines) > len(pairs) and not lines[-1].strip():
        lines.pop()
    given = list(parse_link_lines(lines, path))
    if len(lines) != len(pairs):
        counts = f"has {len(lines):,} lines for {len(pairs):,} sentence pairs"
        raise InputError(f"{counts}. Give one line of links for each pair.", path)
    marked = (line if re.search("[?pP]", line) else "" for line in lines)
    possible = list(parse_link_lines(marked, path, "?pP"))
    if any(possible) and not any(given):
        raise InputError("all its links are marked as only possible. Write sure ones as 0-2.", path)
    if start := _first_position([*given, *possible], pairs, path):
        given = [[(i - 1, j - 1) for i, j in links] for links in given]
    readings = {False: given, True: [swap_links(links) for links in given]}
    misfits = {way: _misfits(pairs, reading) for way, reading in readings.items()}
    swapped = len(misfits[True]) < len(misfits[False]) / 2
    if len(bad := misfits[swapped]) > max(1, _TOLERATED_SHARE * len(pairs)):
        raise InputError(
            f"a link points past the end of its sentence, here and in {len(bad) - 1:,} more lines. "
            "Both sides must count from 0, or both from 1, over the text as it is tokenised here.",
            path,
            bad[0],
        )
    order = f"{sides[swapped]} first" + ", as they fit only when swapped" * swapped
    progress(Note(f"{path.name}: read links that count from {start}, with {order}."))
    if count := sum(map(len, possible)):
        progress(Note(f"{path.name}: left out {count:,} links that are marked as only possible."))
    if bad:
        dropped = f"dropped links that point past their sentence ({name_lines(bad)})"
        progress(Note(f"{path.name}: {dropped}."))
    return [_inside(pair, links) for pair, links in zip(pairs, readings[swapped], strict=True)]


def parse_link_lines(lines: Iterable[str], path: Path, marks: str = "-") -> Iterator[Links]:
    for number, line in enumerate(lines, 1):
        try:
            yield parse_links(line, marks)
        except InputError as error:
            raise InputError(error.message, path, number) from None


def _first_position(given: list[Links], pairs: Sequence[tuple[Sized, Sized]], path: Path) -> int:
    """A file counts from 1 if neither side ever has a 0."""
    if not any(given) or any(0 in link for links in given for link in links):
        return 0
    if sum(map(bool, given)) < _LINES_TO_TELL and not _misfits(pairs, given[: len(pairs)]):
        cause = "too few lines have links to tell whether they count from 0 or from 1."
        raise InputError(f"{cause} Count from 0, and link a sentence's first word.", path)
    return 1


def _inside(pair: tuple[Sized, Sized], links: Links) -> Links:
    return [(i, j) for i, j in links if i < len(pair[0]) and j < len(pair[1])]


def _misfits(pairs: Sequence[tuple[Sized, Sized]], reading: Sequence[Links]) -> list[int]:
    rows = enumerate(zip(pairs, reading, strict=True), 1)
    return [number for number, (pair, links) in rows if _inside(pair, links) != links]
