"""How large a file may be. docs/limits.md states these figures."""

from pathlib import Path

from corpus.errors import InputError

MAX_LINE_LENGTH = 1_000_000
MAX_COLUMNS = 300
MAX_NESTING = 20  # of JSON
MAX_LINES_HELD = 5_000_000
MAX_CHARACTERS_HELD = 1_000_000_000
MAX_PACKING = 100  # text packs to a third or a tenth, and only endless repeats to a hundredth
ALWAYS_UNPACKED = 100_000_000
MAX_DOCUMENT = 100_000_000


def check_length(characters: int, path: Path, line: int) -> None:
    if characters > MAX_LINE_LENGTH:
        cause = f"longer than {MAX_LINE_LENGTH:,} characters. Put one sentence on each line."
        raise InputError(cause, path, line)


def check_held(lines: int, characters: int, path: Path) -> None:
    """For a file that is held in memory whole, as far as it has been read."""
    if lines > MAX_LINES_HELD:
        raise InputError(f"has more than {MAX_LINES_HELD:,} lines. Give a part of it.", path)
    if characters > MAX_CHARACTERS_HELD:
        cause = f"has more than {MAX_CHARACTERS_HELD:,} characters. Give a part of it."
        raise InputError(cause, path)


def check_document(characters: int, path: Path) -> None:
    """For a document to translate, with its markup."""
    if characters > MAX_DOCUMENT:
        raise InputError(f"has more than {MAX_DOCUMENT:,} characters. Give a part of it.", path)


def check_columns(columns: int, path: Path, line: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"has more than {MAX_COLUMNS} columns. Delete the others.", path, line)


def is_overpacked(packed: int, unpacked: int) -> bool:
    return unpacked > MAX_PACKING * packed


def check_packing(packed: int, unpacked: int, path: Path) -> None:
    """Refuse a small file that would fill the memory or the disk."""
    if unpacked > ALWAYS_UNPACKED and is_overpacked(packed, unpacked):
        cause = f"unpacks to more than {MAX_PACKING} times its size, which real text does not."
        raise InputError(f"{cause} If it is what you mean, give it as plain text.", path)
