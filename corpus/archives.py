"""ZIP files from users, such as Office documents and packed projects."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpus.errors import InputError
from corpus.files import check_input
from corpus.limits import check_packing

MAX_MEMBERS = 20_000
GIGABYTE = 1_000_000_000

# A member with a password raises RuntimeError, and an unknown compression a subclass of it.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, UnicodeError)


@contextmanager
def open_archive(path: Path, damaged: str, gigabytes: int = 1) -> Iterator[zipfile.ZipFile]:
    """`damaged` is the message if it or a member cannot be read. No member outgrows its size."""
    check_input(path)
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            unpacked = sum(member.file_size for member in members)
            check_packing(path.stat().st_size, unpacked, path)
            if unpacked > gigabytes * GIGABYTE or len(members) > MAX_MEMBERS:
                cause = f"it unpacks to more than {gigabytes} GB or {MAX_MEMBERS:,} files."
                raise InputError(f"{cause} Give a part of it.", path)
            # Other methods unpack a block whole, whatever size its header states.
            if any(
                m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members
            ):
                raise InputError(damaged, path)
            yield archive
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        if error.filename != str(path):
            raise
        raise InputError(f"cannot be read ({error.strerror}). Check the path.", path) from None
    except _DAMAGE:
        raise InputError(damaged, path) from None
