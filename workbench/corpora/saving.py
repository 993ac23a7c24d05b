"""Saving, changing, renaming and removing the corpora of a workspace."""

from collections.abc import Callable
from contextlib import nullcontext, suppress

from filelock import FileLock

from corpus.errors import InputError
from experiment.needs import needs
from experiment.settings import write_settings
from experiment.text.accepted import ACCEPTED_FILE
from experiment.text.data import Data, fix_held_out
from experiment.text.splits import STORED_SUFFIX
from experiment.workspace import trash
from experiment.workspace.corpora import CORPUS_FILE, corpus_files, load_corpus
from experiment.workspace.folder import Workspace
from runtime.cache import Cache


def is_own(workspace: Workspace, name: str) -> bool:
    return (workspace.path("corpora", name) / CORPUS_FILE).exists()


def save_corpus(workspace: Workspace, name: str, data: Data, *, new: bool = False) -> None:
    file = workspace.path("corpora", name) / CORPUS_FILE
    with _lock(workspace):
        if new:
            _check_free(workspace, name)
        write_settings(file, data, root=workspace.root)


def change_corpus(
    workspace: Workspace, name: str, change: Callable[[Data], Data], *, removes: str = ""
) -> None:
    """`change` is given the corpus as it now is, so that no tab undoes another's work.

    Changing a shipped corpus gives the workspace its own version. If the change `removes`
    something, that is its label in the trash.
    """
    file = workspace.path("corpora", name) / CORPUS_FILE
    with _lock(workspace):
        now = load_corpus(name, workspace)
        if now.accepted == file.with_name(ACCEPTED_FILE):  # it is found there, unnamed
            now = now.without_accepted()
        if now.drawn and not now.split.file:
            split = now.split.model_copy(update={"file": file.with_suffix(STORED_SUFFIX)})
            now = now.model_copy(update={"split": split})
        if all(need.state == "here" for need in needs(now.sources)):
            with suppress(InputError):  # the change may be what mends it
                fix_held_out(Cache(), now)
        if not file.exists():
            write_settings(file, now, root=workspace.root)
        with trash.undoable(workspace, removes, file) if removes else nullcontext():
            write_settings(file, change(now), root=workspace.root)


def rename_corpus(workspace: Workspace, name: str, new: str) -> None:
    with _lock(workspace):
        if new.casefold() != name.casefold():
            _check_free(workspace, new)
        with suppress(OSError):
            workspace.path("corpora", new).rmdir()  # left empty by a removal
        workspace.rename("corpora", name, new)


def forget_corpus(workspace: Workspace, name: str) -> None:
    """All but its text goes to the trash. That stays, since runs may name it."""
    folder = workspace.path("corpora", name)
    with _lock(workspace):
        own = folder / CORPUS_FILE, folder / ACCEPTED_FILE, *folder.glob(f"*{STORED_SUFFIX}")
        trash.remove(workspace, f"the corpus '{name}'", *own)


def _check_free(workspace: Workspace, name: str) -> None:
    if name.casefold() in map(str.casefold, corpus_files(workspace)):
        raise InputError(f"There is a corpus called '{name}' already. Choose another name.")


def _lock(workspace: Workspace) -> FileLock:
    return FileLock(workspace.root / "corpora" / ".lock")
