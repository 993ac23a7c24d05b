"""The one reader for all text: line for line, streaming, plain or gzipped."""

import gzip
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, zip_longest
from pathlib import Path

import webencodings

from corpus.errors import InputError

MAX_LINE_LENGTH = 1_000_000
STANDARD_INPUT = Path("-")

_NAME_THE_ENCODING = (
    "Save the file as UTF-8, or name its encoding (such as shift_jis, windows-1252 or utf-16) "
    "with --encoding or the `encoding` setting."
)


def read_lines(path: Path, *, encoding: str = "utf-8") -> Iterator[str]:
    """Yield the lines of a file without their ends. A byte-order mark overrides `encoding`.

    Only a line feed ends a line, so that parallel files stay in step. A carriage return does so
    only in a file that has no line feeds, as some spreadsheets on macOS save it.
    """
    count, rest, end = 0, "", ""
    try:
        pieces, _ = webencodings.iter_decode(read_blocks(path), _lookup(encoding), "strict")
        for piece in pieces:
            rest += piece
            end = end or ("\r" if "\n" not in piece and "\r" in piece else "\n")
            *lines, rest = rest.split(end)
            for line in lines:
                count += 1
                yield _checked(line, path, count)
            _checked(rest, path, count + 1)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "ignore")
        cause = f"this is not valid {error.encoding} text. {_NAME_THE_ENCODING}"
        raise InputError(cause, path, count + before.count(end or "\n") + 1) from None
    if rest:
        yield _checked(rest, path, count + 1)


def read_whole(path: Path, *, encoding: str = "utf-8") -> str:
    """A file's text, with a line feed after every line."""
    return "".join(f"{line}\n" for line in read_lines(path, encoding=encoding))


def read_parallel(*paths: Path, encoding: str = "utf-8") -> Iterator[tuple[str, ...]]:
    """Yield the lines of several files in step. Files of unequal length are refused.

    Blank lines at the end of a longer file, which editors add, do not count.
    """
    rows = zip_longest(*(read_lines(path, encoding=encoding) for path in paths))
    for shared, row in enumerate(rows):
        if None in row:
            counts, blank = [shared] * len(paths), True
            for longer in chain([row], rows):
                counts = [n + (line is not None) for n, line in zip(counts, longer, strict=True)]
                blank = blank and not any(line and line.strip() for line in longer)
            if blank:
                return
            sizes = ", ".join(f"{path} has {n:,}" for path, n in zip(paths, counts, strict=True))
            raise InputError(f"These files must have the same number of lines, but {sizes}.")
        yield row


def _lookup(label: str) -> webencodings.Encoding:
    if (encoding := webencodings.lookup(label)) is None:
        raise InputError(f"'{label}' is not a known encoding. {_NAME_THE_ENCODING}")
    return encoding


def read_blocks(path: Path) -> Iterator[bytes]:
    """The bytes of a file, unpacked. For formats that name their own encoding, as XML does."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with (
            nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else opener(path, "rb") as file
        ):
            while block := file.read(MAX_LINE_LENGTH):
                yield block
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError("this gzip file is damaged. Fetch or pack it again.", path) from None
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}). Check the path.", path) from None


def _checked(line: str, path: Path, number: int) -> str:
    if "\0" in line:
        raise InputError(f"a NUL byte, so this is not text. {_NAME_THE_ENCODING}", path, number)
    if len(line) > MAX_LINE_LENGTH:
        cause = f"longer than {MAX_LINE_LENGTH:,} characters. Put one sentence on each line."
        raise InputError(cause, path, number)
    # Files that were joined end to end keep a byte-order mark at each seam.
    return line.rstrip("\r").removeprefix("\ufeff")
