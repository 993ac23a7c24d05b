"""Finding the workspace that a command's files belong to."""

from pathlib import Path

from experiment.workspace.folder import MARKER


def workspace_of(*files: Path) -> Path | None:
    """The first workspace that holds one of these files."""
    folders = (folder for file in files if file.is_file() for folder in file.resolve().parents)
    return next((folder for folder in folders if (folder / MARKER).is_file()), None)
