"""The parser that a user has chosen for each bridge, in place of its default one."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from corpus.errors import InputError
from corpus.languages import Language, find_language
from corpus.progress import Progress, silent
from experiment.settings import read_settings, write_settings
from experiment.workspace.folder import Workspace
from reorder.parsers.choice import find_parser
from runtime.sections import Section

FILE = "parsers.toml"


class _Chosen(Section):
    parsers: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it


def chosen_parser(workspace: Workspace, bridge: Language) -> str | None:
    return _read(workspace).get(bridge.code)


def choose_parser(
    workspace: Workspace, bridge: Language, name: str, progress: Progress = silent
) -> None:
    """A small parser is fetched now if need be. An empty name restores the default."""
    if name := parser_name(name):
        reads = find_parser(name, progress=progress).language
        if reads not in ("", bridge.code):
            cause = f"The parser {name} reads {find_language(reads).name}"
            raise InputError(f"{cause}, but the bridge is {bridge.name}. Choose another.")
    with FileLock(workspace.root / ".parsers.lock"):
        chosen = _read(workspace) | {bridge.code: name}
        kept = {code: parser for code, parser in chosen.items() if parser}
        write_settings(workspace.root / FILE, _Chosen(parsers=kept))


def parser_name(typed: str) -> str:
    """With a folder's whole path, since jobs start elsewhere."""
    typed = typed.strip(" \"'")
    prefix = "benepar:" * typed.startswith("benepar:")
    with suppress(OSError, RuntimeError):
        return typed and f"{prefix}{Path(typed.removeprefix(prefix)).expanduser().resolve(True)}"
    return typed


def _read(workspace: Workspace) -> dict[str, str]:
    file = workspace.root / FILE
    return read_settings(file, _Chosen).parsers if file.exists() else {}
