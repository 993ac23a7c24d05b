"""Treebanks and plain text that a user uploads to try rules on."""

from pathlib import Path

from corpus.errors import InputError
from corpus.files import replacing
from corpus.text import read_lines
from experiment.workspace.folder import Workspace
from reorder.formats.files import read_trees, tree_format

FOLDER = "sentences"


def sentence_files(workspace: Workspace) -> dict[str, Path]:
    return {name: workspace.path(FOLDER, name) for name in workspace.names(FOLDER)}


def keep_sentences(workspace: Workspace, name: str, content: bytes) -> str:
    """Store a file if all of it can be read. Returns its name, which replaces no other file's."""
    path = workspace.path(FOLDER, name)
    if path.exists() and path.read_bytes() != content:
        raise InputError("another file has this name already. Rename yours.", name)
    with replacing(path) as scratch:
        scratch.write_bytes(content)
        try:
            count = sum(1 for _ in (read_trees if tree_format(path) else read_lines)(scratch))
        except InputError as error:
            raise InputError(error.message, name, error.line, error.column) from None
        if not count:
            raise InputError("there is no sentence in this file.", name)
    return name
