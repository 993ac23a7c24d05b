"""What a packed project holds. It is a ZIP file, laid out as a workspace is.

A corpus or a run names only files in its own folder, and those under `files/`, whose folders are
named by their content. So it can be given another name when it is opened.
"""

import hashlib
import re
from pathlib import Path, PureWindowsPath
from typing import Literal

from pydantic import BaseModel

from experiment.workspace.folder import is_name
from experiment.workspace.uploads import KEY_LENGTH

SUFFIX = ".reorderlab"
MANIFEST = "project.json"
MAX_GIGABYTES = 5
LEXICON = "lexicons/own/lexicon.toml"
CORRECTIONS = "corrections"

_LONGEST_FILE_NAME = 200
_MEMBER = re.compile(
    rf"""{MANIFEST} | {LEXICON} | corpora/[^/]+/.+ | files/[0-9a-f]{{{KEY_LENGTH}}}/.+
    | rules/[^/]+\.(?:rules|txt) | {CORRECTIONS}/(?:links\.tsv|trees\.[\w-]*\.jsonl)
    | runs/[^/]+/(?:results\.json|experiment\.toml|(?:text|systems|inputs)/.+)""",
    re.VERBOSE,
)


class Manifest(BaseModel):
    format: Literal[1] = 1
    corpus: str
    rules: list[str]
    """The files under `rules/` that were chosen. The others there are included by these."""
    runs: list[str]


def is_member(name: str) -> bool:
    """Whether a pack may hold this path: none that is hidden, leads out, or starts a job."""
    parts = name.split("/")
    return bool(_MEMBER.fullmatch(name)) and all(is_name(p, _LONGEST_FILE_NAME) for p in parts)


def leads_out(path: str) -> bool:
    """On any system."""
    found = PureWindowsPath(path)
    return bool(found.anchor) or ".." in found.parts or path.startswith("~")


def files_in(path: Path) -> list[Path]:
    """Of a folder, without hidden ones. Of a file, itself."""
    if not path.is_dir():
        return [path]
    found = (each for each in sorted(path.rglob("*")) if each.is_file())
    return [each for each in found if not any(p[0] == "." for p in each.relative_to(path).parts)]


def content_key(path: Path) -> str:
    """For a file, it is the key that its upload would have."""
    digest = hashlib.sha256()
    for file in files_in(path):
        with file.open("rb") as opened:
            hashlib.file_digest(opened, lambda: digest)
    return digest.hexdigest()[:KEY_LENGTH]
