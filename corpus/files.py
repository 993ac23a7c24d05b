"""Writing files so that no input is replaced, and a failure leaves the old content whole."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from corpus.errors import InputError

_SCRATCH_PREFIX = ".reorderlab-"
SCRATCH = f"{_SCRATCH_PREFIX}{'[0-9a-f]' * 8}.*"
"""A glob for what a killed process may leave beside the file or folder that it was working on."""

_outputs: ContextVar[tuple[Path, ...]] = ContextVar("outputs", default=())


@contextmanager
def writing_to(outputs: Iterable[Path]) -> Iterator[None]:
    """Inside this, `check_input` refuses the files that these outputs would replace."""
    before = _outputs.set(tuple(path for path in outputs if path.is_file()))
    try:
        yield
    finally:
        _outputs.reset(before)


def check_input(path: Path) -> None:
    """Call this for each file that is read, or that settings name. `-` is standard input."""
    for output in _outputs.get():
        with suppress(OSError):  # its reader says why it cannot be read
            status = os.fstat(sys.stdin.fileno()) if str(path) == "-" else path.stat()
            if os.path.samestat(status, output.stat()):
                cause = "this file is named twice, as an input and an output, and would be lost."
                raise InputError(f"{cause} Choose another name for the output.", output)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path to write to. It takes the place of `path` if all goes well.

    A link, a device and a file's permissions stay what they were.
    """
    if path.is_char_device() or path.is_fifo():
        yield path
        return
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    target = path.resolve() if path.is_symlink() else path
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = _scratch_for(target)
    try:
        yield scratch
        _flush(scratch)
        with suppress(OSError):  # it is new, or the file system has no permissions
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(scratch)):
            error.filename = str(path)
        raise
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Give a scratch folder to fill. It becomes `path`, which must be new or empty, at the end."""
    _check_empty(path)
    path = path.resolve()
    with scratch_folder(path) as scratch:
        yield scratch
        flush_folder(scratch)
        if path.exists():  # an empty one stays, as a shell may be standing in it
            _check_empty(path)  # again, as filling may have taken hours
            for made in scratch.iterdir():
                made.rename(path / made.name)
        else:
            scratch.rename(path)


@contextmanager
def scratch_folder(beside: Path) -> Iterator[Path]:
    """An empty folder from which things can be renamed into place. It is deleted at the end."""
    scratch = _scratch_for(beside)
    scratch.mkdir(parents=True)
    try:
        yield scratch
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
        cause += " Free some space, then try again."
        return InputError(cause, error.filename, option="`reorderlab jobs clean`")
    return InputError(cause, error.filename)


def _check_empty(path: Path) -> None:
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError("exists already. Name a new or empty folder.", path)


def _scratch_for(path: Path) -> Path:
    return path.with_name(f"{_SCRATCH_PREFIX}{secrets.token_hex(4)}.{path.name[-50:]}")


def _flush(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())
