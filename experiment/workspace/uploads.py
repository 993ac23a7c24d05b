"""Files that a user uploads, kept in the workspace under their own names."""

import hashlib
import re
import time
from collections.abc import Iterable
from pathlib import Path

from corpus.files import replacing
from experiment.workspace.folder import Workspace

FOLDER = "files"
HOURS_TO_USE = 24
KEY_LENGTH = 12

_KEY = "[0-9a-f]" * KEY_LENGTH


def keep_upload(workspace: Workspace, name: str, content: bytes) -> Path:
    """The folder is named by the content, so a kept file never changes under a run."""
    path = workspace.root / FOLDER / _key(content) / safe_name(name)
    if not path.exists():
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    path.parent.touch()  # clean-up spares it while the form that it was given to is open
    return path


def safe_name(name: str) -> str:
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", name)[-80:].strip(". ") or "upload"


def unused_uploads(workspace: Workspace, others: Iterable[Path] = ()) -> list[Path]:
    """The uploads that no settings or rules name: in the workspace, its trash, or `others`."""
    files = [*workspace.root.rglob("*.toml"), *workspace.root.rglob("*.rules"), *others]
    named = {
        key.decode()
        for file in files
        if file.is_file()
        for key in re.findall(rb"(?<=[/\\])[0-9a-f]{12}(?=[/\\])", file.read_bytes())
    }
    recent = time.time() - HOURS_TO_USE * 3_600
    return [
        file
        for folder in (workspace.root / FOLDER).glob(_KEY)
        if folder.name not in named and folder.stat().st_mtime < recent
        for file in folder.glob("*")
        # Anything else here was put or edited here by the user.
        if file.is_file() and _key(file.read_bytes()) == folder.name
    ]


def _key(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:KEY_LENGTH]
