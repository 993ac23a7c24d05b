"""A user's folder of rules, corpora and runs: plain files, fit for git."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from corpus.errors import InputError
from corpus.files import write_text
from corpus.text import read_lines

FORMAT = 1
MARKER = "workspace.toml"
DEFAULT_WORKSPACE = Path.home() / "Reorderlab"
MAX_NAME_LENGTH = 60

_RESERVED = '<>:"/\\|?*'
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Workspace:
    root: Path

    def __post_init__(self) -> None:
        """Refuse a newer format, even to those who only read."""
        if not (marker := self.root / MARKER).exists():
            return
        try:
            found = tomllib.loads("\n".join(read_lines(marker))).get("format")
        except tomllib.TOMLDecodeError:
            found = None
        if not isinstance(found, int):
            raise InputError(f"this file should hold the line `format = {FORMAT}`.", marker)
        if found > FORMAT:
            cause = f"the workspace has format {found}, and this Reorderlab reads up to {FORMAT}."
            raise InputError(f"{cause} Upgrade Reorderlab.", marker)

    @classmethod
    def open(cls, root: Path) -> "Workspace":
        """Open the workspace in `root`, making it if there is none."""
        if not (root / MARKER).exists():
            write_text(root / MARKER, f"format = {FORMAT}\n")
        return cls(root.resolve())

    def path(self, kind: str, name: str, suffix: str = "") -> Path:
        """Where the thing that a user named lives, such as `path("runs", name)`."""
        return self.root / kind / (checked_name(name) + suffix)

    def names(self, kind: str, suffix: str = "") -> list[str]:
        """The names of all things of a kind, the last changed first."""
        paths = [path for path in (self.root / kind).glob(f"*{suffix}") if path.name[0] != "."]
        paths.sort(key=_last_change, reverse=True)
        names = (path.name.removesuffix(suffix) for path in paths)
        return [name for name in names if is_name(name)]

    def rename(self, kind: str, old: str, new: str, suffix: str = "") -> None:
        """Names that differ only in case count as one, as they do on Windows and macOS."""
        source, target = self.path(kind, old, suffix), self.path(kind, new, suffix)
        if not source.exists():
            raise InputError(f"There is no '{old}' any more. It was renamed or removed.")
        if any(
            name != old and name.casefold() == new.casefold() for name in self.names(kind, suffix)
        ):
            raise InputError(f"The name '{new}' is taken. Choose another.")
        source.rename(target)


def checked_name(name: str) -> str:
    """Refuse a name that could reach outside its folder, or that some system cannot store."""
    if not is_name(name):
        raise InputError(
            f"'{name}' cannot be used as a name. Use 1 to {MAX_NAME_LENGTH} characters, none of "
            f"them {' '.join(_RESERVED)}, and no dot or space at either end."
        )
    return name


def name_from(text: str) -> str:
    """Something like `text`, such as a file's name, that can serve as a name."""
    words = "".join(char if is_name(f"a{char}a") else " " for char in text).replace(".", " ")
    name = "-".join(words.split())[:MAX_NAME_LENGTH]
    return name if is_name(name) else "untitled"


def _last_change(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:  # deleted just now in another tab, or a link that leads nowhere
        return 0


def is_name(name: str, longest: int = MAX_NAME_LENGTH) -> bool:
    return (
        0 < len(name) <= longest
        and name == name.strip(". ")
        and not any(unicodedata.category(c) in ("Cc", "Cs") or c in _RESERVED for c in name)
        and not _WINDOWS_DEVICES.fullmatch(name)
    )
