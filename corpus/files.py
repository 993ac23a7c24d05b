"""Writing files so that a failure leaves the old content, never half of the new."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from corpus.errors import InputError

SCRATCH = f".{'[0-9a-f]' * 8}.*"
"""A glob for what a killed process may leave beside the file or folder that it was working on."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path to write to. It takes the place of `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = _scratch_for(path)
    try:
        yield scratch
        _flush(scratch)
        scratch.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, str(scratch)):
            error.filename = str(path)
        raise
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Give a scratch folder to fill. It becomes `path`, which must be new or empty, at the end."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError("exists already. Name a new or empty folder.", path)
    path = path.resolve()
    scratch = _scratch_for(path)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        flush_folder(scratch)
        if path.exists():  # an empty one stays, as a shell may be standing in it
            for made in scratch.iterdir():
                made.rename(path / made.name)
        else:
            scratch.rename(path)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)


def flush_folder(folder: Path) -> None:
    """Put a folder's files on the disk, so that a power cut after its renaming empties none."""
    for path in folder.rglob("*"):
        if path.is_file() and os.access(path, os.W_OK):
            _flush(path)


def discard(path: Path) -> None:
    """Delete a file or folder, if it is there. A kill leaves all or none of it under its name."""
    if path.is_dir() and not path.is_symlink():
        scratch = path if path.match(SCRATCH) else path.rename(_scratch_for(path))
        shutil.rmtree(scratch, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def explained(error: OSError) -> InputError:
    """A full disk or a folder that cannot be written, as a message for the user."""
    cause = f"{error.strerror or error}."
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cause += " Free some space (see `reorderlab jobs clean`), then try again."
    return InputError(cause, error.filename)


def _scratch_for(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(4)}.{path.name}")


def _flush(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())
