"""The verses of a file, a folder or a zip archive of scripture."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from corpus.errors import InputError
from corpus.limits import check_held, check_packing
from corpus.progress import Note, Progress, silent
from corpus.scripture.references import BOOKS, Faults, Verse, name_some
from corpus.scripture.usfm import usfm_verses
from corpus.scripture.verse_lines import line_verses
from corpus.text import BLOCK, decoded_lines, read_lines, read_opening, read_whole

_ENDINGS = (".sfm", ".usfm", ".ptx", ".txt")
_CHAPTER = re.compile(r"\\c\s*\d|\\id\s+[A-Z\d]{3}\b")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError)


def is_usfm(opening: str) -> bool:
    """A long introduction may fill the opening, so a book's code is enough with its titles."""
    if re.search(r"^[ \t]*+\\(?:v\s*\d|c\s*\d+\s*\\)", opening, re.MULTILINE):
        return opening.lstrip().startswith("\\") or bool(_CHAPTER.search(opening))
    has_title = re.search(r"\\(?:toc|mt|ip|h|c)\d?\s", opening)
    return bool(has_title and _CHAPTER.match(opening.lstrip()))


def holds_books(path: Path) -> bool:
    """Whether it is a folder or a zip archive with USFM in it."""
    try:
        if path.is_dir():
            return any(is_usfm(read_opening(file)) for file in _files(path))
        if not (path.is_file() and zipfile.is_zipfile(path)):
            return False
        with zipfile.ZipFile(path) as archive:
            starts = (archive.open(part).read(100) for part in _members(archive))
            return any(b"\\id " in start.replace(b"\0", b"") for start in starts)
    except (*_DAMAGE, InputError, OSError):  # its reader says what is wrong
        return False


def read_verses(path: Path, *, encoding: str = "utf-8", progress: Progress = silent) -> list[Verse]:
    """From USFM or from lines with references. Lines are counted on from one file to the next."""
    verses, faults, lines, size = list[Verse](), Faults(list), 0, 0
    if not (holds_books(path) or is_usfm(read_opening(path, encoding=encoding))):
        verses += line_verses(read_lines(path, encoding=encoding, held=True), path, faults)
    else:
        for file, text in _texts(path, encoding):
            named = next((code for code in BOOKS if code in file.name), "")
            for verse in usfm_verses(text, file, faults) if is_usfm(text[:BLOCK]) else ():
                reference = verse.reference._replace(book=verse.reference.book or named)
                verses.append(verse._replace(reference=reference, line=lines + verse.line))
            check_held(lines := lines + text.count("\n"), size := size + len(text), path)
    if not any(verse.text for verse in verses):
        raise InputError("holds no verse with any text. Check that it is the right file.", path)
    for fault, references in faults.items():
        progress(Note(f"{path.name}: {fault} ({name_some(list(dict.fromkeys(references)))})."))
    return verses


def _texts(path: Path, encoding: str) -> Iterator[tuple[Path, str]]:
    if not zipfile.is_zipfile(path):
        files = _files(path) if path.is_dir() else [path]
        yield from ((file, read_whole(file, encoding=encoding)) for file in files)
        return
    try:
        with zipfile.ZipFile(path) as archive:
            parts = _members(archive)
            check_packing(path.stat().st_size, sum(part.file_size for part in parts), path)
            for part in parts:
                with archive.open(part) as packed:
                    blocks, file = iter(partial(packed.read, BLOCK), b""), path / part.filename
                    yield file, "\n".join(decoded_lines(blocks, file, encoding, held=True)) + "\n"
    except _DAMAGE:
        raise InputError("this archive is damaged. Fetch or pack it again.", path) from None


def _files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.iterdir() if _may_be_book(file) and file.is_file())


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    parts = (part for part in archive.infolist() if _may_be_book(Path(part.filename)))
    return sorted(parts, key=lambda part: part.filename)


def _may_be_book(file: Path) -> bool:
    return file.suffix.lower() in _ENDINGS and not file.name.startswith(".")
