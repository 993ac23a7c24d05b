"""The one reader for all text: line for line, streaming, plain or gzipped."""

import gzip
import re
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import chain, zip_longest
from pathlib import Path
from typing import BinaryIO

import webencodings

from corpus.errors import InputError
from corpus.files import check_input
from corpus.foreign import refuse_binary
from corpus.languages import find_language
from corpus.limits import check_held, check_length, check_packing, is_overpacked

STANDARD_INPUT = Path("-")
WORKBOOKS = (".xlsx", ".xlsm")
BLOCK = 1 << 20

_OPENING = 1 << 16
_GZIP = b"\x1f\x8b"
_NAME_THE_ENCODING = (
    "Save the file as UTF-8, or name its `encoding`, such as shift_jis, windows-1252 or utf-16."
)


def read_lines(path: Path, *, encoding: str = "utf-8", held: bool = False) -> Iterator[str]:
    """Yield the lines of a file without their ends. A byte-order mark overrides `encoding`.

    Only a line feed ends a line, so that parallel files stay in step. A carriage return does so
    only in a file that has no line feeds, as some spreadsheets on macOS save it. A caller that
    keeps all the lines says `held`, which limits their size. A workbook gives its column of text.
    """
    if format_of(path) in WORKBOOKS:
        from corpus.tables.sentences import read_sentences  # which reads its text files here

        return (text for _, text in read_sentences(path, find_language("")))
    return decoded_lines(read_blocks(path), path, encoding, held=held)


def decoded_lines(
    blocks: Iterable[bytes], path: Path, encoding: str, *, held: bool
) -> Iterator[str]:
    count, size, rest, end = 0, 0, "", ""
    try:
        pieces, _ = webencodings.iter_decode(blocks, _lookup(encoding), "strict")
        for piece in pieces:
            rest += piece
            end = end or ("\r" if "\n" not in piece and "\r" in piece else "\n")
            *lines, rest = rest.split(end)
            if held:
                check_held(count + len(lines), size := size + len(piece), path)
            for line in lines:
                count += 1
                yield _checked(line, path, count)
            _checked(rest, path, count + 1)
    except UnicodeDecodeError as error:
        raise _invalid(error, path, count, end or "\n") from None
    if rest:
        yield _checked(rest, path, count + 1)


def count_lines(path: Path, *, encoding: str = "utf-8") -> int:
    return sum(1 for _ in read_lines(path, encoding=encoding))


def read_whole(path: Path, *, encoding: str = "utf-8") -> str:
    """A file's text, with a line feed after every line."""
    return "".join(f"{line}\n" for line in read_lines(path, encoding=encoding, held=True))


def read_unbroken(path: Path, *, encoding: str = "utf-8") -> str:
    """A file's text as it stands, for a format in which all of it may be on one line."""
    content = bytearray()
    for block in read_blocks(path):
        content += block
        check_held(0, len(content), path)
    try:
        return str(webencodings.decode(bytes(content), _lookup(encoding), "strict")[0])
    except UnicodeDecodeError as error:
        raise _invalid(error, path, 0, "\n") from None


def read_opening(path: Path, *, encoding: str = "utf-8") -> str:
    """Enough of a file to tell its format by. Bytes that are not valid are left to its reader."""
    start = next(read_blocks(path), b"")[:_OPENING]
    return re.sub("\r\n?", "\n", webencodings.decode(start, _lookup(encoding))[0])


def read_parallel(*paths: Path, encoding: str = "utf-8") -> Iterator[tuple[str, ...]]:
    """Yield the lines of several files in step."""
    return in_step([read_lines(path, encoding=encoding, held=True) for path in paths], paths)


def in_step(texts: Sequence[Iterable[str]], paths: Sequence[Path]) -> Iterator[tuple[str, ...]]:
    """Texts of unequal length are refused, but for the blank lines that editors add at the end."""
    rows = zip_longest(*texts)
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
        raise _misread(f"'{label}' is not a known encoding.")
    return encoding


def _invalid(error: UnicodeDecodeError, path: Path, lines_before: int, end: str) -> InputError:
    before = error.object[: error.start].decode(error.encoding, "ignore")
    line = lines_before + before.count(end) + 1
    return _misread(f"this is not valid {error.encoding} text.", path, line)


def _misread(cause: str, path: Path | None = None, line: int | None = None) -> InputError:
    return InputError(f"{cause} {_NAME_THE_ENCODING}", path, line, option="--encoding")


def read_blocks(path: Path) -> Iterator[bytes]:
    """The bytes of a file, unpacked. For formats that name their own encoding, as XML does."""
    check_input(path)
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
            is_packed = path.is_file() and file.read(len(_GZIP)) == _GZIP
            if path.is_file():
                file.seek(0)
            blocks = _unpacked(file, path) if is_packed else iter(lambda: file.read(BLOCK), b"")
            refuse_binary(first := next(blocks, b""), path)
            yield from chain([first] if first else [], blocks)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError("this gzip file is damaged. Fetch or pack it again.", path) from None
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}). Check the path.", path) from None


def format_of(path: Path) -> str:
    """The suffix that tells a file's format, seen through `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _unpacked(file: BinaryIO, path: Path) -> Iterator[bytes]:
    """Suspect blocks wait, so that a refusal comes before any slow work on them."""
    waiting = []
    with gzip.open(file) as unpacking:
        while block := unpacking.read(BLOCK):
            waiting.append(block)
            check_packing(file.tell(), unpacking.tell(), path)
            if not is_overpacked(file.tell(), unpacking.tell()):
                yield from waiting
                waiting.clear()
    yield from waiting


def _checked(line: str, path: Path, number: int) -> str:
    if "\0" in line:
        raise _misread("a NUL byte, so this is not text.", path, number)
    check_length(len(line), path, number)
    # Files that were joined end to end keep a byte-order mark at each seam.
    return line.rstrip("\r").removeprefix("\ufeff")
