"""Noticing markup that is left in what is otherwise plain text."""

import re
from collections.abc import Iterable, Iterator

from corpus.cleaning import Line, name_lines
from corpus.progress import Note, Progress

_MARKUP = re.compile(r"</\w+>|<br ?/?>|(?<!\S)\\[a-z]{1,4}\d? |\\\+?[a-z]{1,4}\*")


def noting_markup(lines: Iterable[Line], what: str, progress: Progress) -> Iterator[Line]:
    """Yield the lines as they are, since a sentence may really be about `<b>` or `\\v`."""
    numbers, example = [], ""
    for line in lines:
        for side in line.sides:
            if ("\\" in side or "<" in side) and (found := _MARKUP.search(side)):
                numbers.append(line.number)
                example = example or found[0].strip()
                break
        yield line
    if numbers:
        cause = f"markup such as {example} is read as text ({name_lines(numbers)})."
        progress(Note(f"{what}: {cause} Remove it if it is not meant."))
