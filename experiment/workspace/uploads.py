"""Files that a user uploads, kept in the workspace under their own names."""

import hashlib
import re
from pathlib import Path

from corpus.files import replacing
from experiment.workspace.folder import Workspace

FOLDER = "files"


def keep_upload(workspace: Workspace, name: str, content: bytes) -> Path:
    """The folder is named by the content, so a kept file never changes under a run."""
    safe = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", name)[-80:].strip(". ") or "upload"
    path = workspace.root / FOLDER / hashlib.sha256(content).hexdigest()[:12] / safe
    if not path.exists():
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    return path
