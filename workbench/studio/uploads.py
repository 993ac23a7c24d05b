"""Treebanks and plain text that a user uploads to try rules on."""

from pathlib import Path

from corpus.errors import InputError
from corpus.files import replacing
from corpus.text import format_of, read_lines
from experiment.workspace import trash
from experiment.workspace.folder import Workspace
from reorder.formats.files import read_trees, tree_format

FOLDER = "sentences"


def sentence_files(workspace: Workspace) -> dict[str, Path]:
    return {name: workspace.path(FOLDER, name) for name in workspace.names(FOLDER)}


def keep_sentences(
    workspace: Workspace, name: str, content: bytes, *, instead_of: str | None = None
) -> str:
    """Store a file if all of it can be read. The one that it replaces goes to the trash."""
    path = workspace.path(FOLDER, name)
    if name != instead_of and path.exists() and path.read_bytes() != content:
        raise InputError("another file has this name already. Rename or replace that one.", name)
    with replacing(path) as scratch:
        scratch.write_bytes(content)
        try:
            count = sum(1 for _ in (read_trees if tree_format(scratch) else read_lines)(scratch))
        except InputError as error:
            raise InputError(error.message, name, error.line, error.column) from None
        if not count:
            raise InputError("there is no sentence in this file.", name)
        if instead_of:
            remove_sentences(workspace, instead_of)
    return name


def rename_sentences(workspace: Workspace, old: str, new: str) -> str:
    """The ending stays, since it says how the file is read. Returns the whole new name."""
    ending = old[old.lower().rfind(format_of(Path(old))) :] if Path(old).suffix else ""
    workspace.rename(FOLDER, old, name := new.removesuffix(ending) + ending)
    return name


def remove_sentences(workspace: Workspace, name: str) -> None:
    trash.remove(workspace, f"the file '{name}'", workspace.path(FOLDER, name))
