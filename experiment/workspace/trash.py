"""The trash: whatever a user removes from a workspace lies here until it is emptied."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError

from corpus.errors import InputError
from corpus.files import discard, write_text
from experiment.workspace.folder import Workspace

FOLDER = ".trash"
RECORD = "removal.json"


class Removal(BaseModel):
    """Its folder holds each removed thing under the path that it had in the workspace."""

    label: str
    time: datetime
    moved: list[str] = []
    edited: dict[str, str] = {}
    """Files that stayed in the workspace, each with the text that the removal left in it."""
    folder: Path = Field(default=Path(), exclude=True)


def remove(workspace: Workspace, label: str, *paths: Path) -> None:
    """Move files or folders to the trash. `label` reads like "the corpus 'tr-en'"."""
    with _lock(workspace):
        if moved := [_name(workspace, path) for path in paths if path.exists()]:
            folder = _record(workspace, Removal(label=label, time=datetime.now(UTC), moved=moved))
            for name in moved:
                _move(workspace.root / name, folder / name)


@contextmanager
def undoable(workspace: Workspace, label: str, *files: Path) -> Iterator[None]:
    """For a removal that edits text files. If it changes none, there is nothing to undo."""
    before = {_name(workspace, file): _text(file) for file in files}
    yield
    after = {name: _text(workspace.root / name) for name in before}
    if edited := {name: text for name, text in after.items() if text != before[name]}:
        with _lock(workspace):
            folder = _record(workspace, Removal(label=label, time=datetime.now(UTC), edited=edited))
            for name in edited:
                write_text(folder / name, before[name])


def removals(workspace: Workspace) -> list[Removal]:
    """The newest first."""
    found = []
    for record in (workspace.root / FOLDER).glob(f"[!.]*/{RECORD}"):
        with suppress(OSError, ValidationError):  # restored just now, or none of ours
            found.append(Removal.model_validate_json(record.read_bytes()))
            found[-1].folder = record.parent
    return sorted(found, key=lambda removal: removal.time, reverse=True)


def restore(workspace: Workspace, removal: Removal) -> None:
    """Put all of it back or none, and keep whatever was made or changed since."""
    root, kept = workspace.root, removal.folder
    refusal = f"{removal.label[:1].upper()}{removal.label[1:]} cannot be restored"
    with _lock(workspace):
        if not kept.exists():
            raise InputError(f"{refusal}: it is no longer in the trash.")
        moved = [name for name in removal.moved if (kept / name).exists()]
        for name in moved:
            if (root / name).exists():
                raise InputError(f"{refusal}: there is a new {name}. Rename or remove that first.")
        texts = {}
        for name, left in removal.edited.items():
            text = _merged(left, _text(kept / name), _text(root / name))
            if text is None or (left and not (root / name).exists()):
                remedy = f"Undo the later changes first, or copy what you need from {kept / name}."
                raise InputError(f"{refusal}: its part of {name} has changed since. {remedy}")
            texts[name] = text
        for name in moved:
            _move(kept / name, root / name)
        for name, text in texts.items():
            write_text(root / name, text)
        discard(kept)


def empty_trash(workspace: Workspace, shown: Sequence[Removal] | None = None) -> None:
    """Delete for good all that is in the trash, or only what the user was `shown`."""
    with _lock(workspace):
        for removal in removals(workspace) if shown is None else shown:
            discard(removal.folder)


def _merged(base: str, *versions: str) -> str | None:
    """`base` with each version's changes, or None if two of them change the same lines."""
    lines = base.splitlines(keepends=True)
    changes = sorted({change for version in versions for change in _changes(lines, version)})
    if any(start < end for (_, end, _), (start, _, _) in pairwise(changes)):
        return None
    for start, end, text in reversed(changes):
        lines[start:end] = [text]
    return "".join(lines)


def _changes(lines: Sequence[str], version: str) -> Iterator[tuple[int, int, str]]:
    new = version.splitlines(keepends=True)
    for kind, start, end, first, last in SequenceMatcher(None, lines, new).get_opcodes():
        if kind != "equal":
            yield start, end, "".join(new[first:last])


def _record(workspace: Workspace, removal: Removal) -> Path:
    folder = workspace.root / FOLDER / f"{removal.time:%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"
    write_text(folder / RECORD, removal.model_dump_json(indent=1))
    return folder


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)


def _name(workspace: Workspace, path: Path) -> str:
    return path.relative_to(workspace.root).as_posix()


def _text(file: Path) -> str:
    return file.read_text("utf-8") if file.exists() else ""


def _lock(workspace: Workspace) -> FileLock:
    return FileLock(workspace.root / FOLDER / ".lock")
