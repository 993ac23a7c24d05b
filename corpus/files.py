"""Writing files so that a failure leaves the old content, never half of the new."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from corpus.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path to write to. It takes the place of `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{secrets.token_hex(4)}.{path.name}")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Give a scratch folder to fill. It becomes `path`, which must be new or empty, at the end."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError("exists already. Name a new or empty folder.", path)
    path = path.resolve()
    scratch = path.with_name(f".{secrets.token_hex(4)}.{path.name}")
    scratch.mkdir(parents=True)
    try:
        yield scratch
        path.mkdir(exist_ok=True)  # an empty one stays, as a shell may be standing in it
        for made in scratch.iterdir():
            made.rename(path / made.name)
    finally:
        shutil.rmtree(scratch)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
