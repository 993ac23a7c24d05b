"""What a user has given the lexicon of each pair of languages: edits, dictionaries and embeddings.

They are kept apart from any lexicon that is built, so that rebuilding never touches them.
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock

from corpus.errors import InputError
from corpus.files import write_text
from corpus.languages import DEFAULT_BRIDGE, Language, find_language, former_code
from experiment.settings import read_settings, validated, write_settings
from experiment.stages.lexicons import LexiconSettings
from experiment.workspace.folder import Workspace, name_from
from experiment.workspace.trash import undoable
from lexicon.dictionaries import edit_key
from lexicon.entries import UNSTATED

SETTINGS_FILE = "lexicon.toml"
LANGUAGE_FILE = "language.txt"


def lexicon_settings(
    workspace: Workspace, language: str, bridge: str = DEFAULT_BRIDGE
) -> LexiconSettings:
    path = _folder(workspace, language, bridge) / SETTINGS_FILE
    if not path.exists() and find_language(bridge).code == DEFAULT_BRIDGE:
        # A folder that does not name its language also served the names that begin as its own.
        former = former_code(re.split("[-_]", language.lower())[0] or language)
        shared = path.parents[1] / name_from(former)
        path = path if (shared / LANGUAGE_FILE).exists() else shared / SETTINGS_FILE
    return read_settings(path, LexiconSettings) if path.exists() else LexiconSettings()


def change_lexicon(
    workspace: Workspace,
    language: str,
    change: Callable[[LexiconSettings], dict[str, Any]],
    *,
    bridge: str = DEFAULT_BRIDGE,
    removes: str = "",
) -> None:
    """`change` gives new values for the settings as they now are, so no tab undoes another.

    If it `removes` something, that is its label in the trash.
    """
    path = _folder(workspace, language, bridge) / SETTINGS_FILE
    with FileLock(path.with_name(".lock")):
        now = lexicon_settings(workspace, language, bridge)
        changed = validated({**dict(now), **change(now)}, LexiconSettings)
        if not path.exists():
            write_text(path.with_name(LANGUAGE_FILE), f"{find_language(language).name}\n")
        if removes:
            write_settings(path, now, root=workspace.root)  # so that it is all that changes
        with undoable(workspace, removes, path) if removes else nullcontext():
            write_settings(path, changed, root=workspace.root)


def edit(
    workspace: Workspace,
    language: str,
    word: str,
    translation: str | None,
    bridge: Language = UNSTATED.bridge,
) -> None:
    """Set a translation. An empty one leaves the word out, and None forgets the edit."""
    key = edit_key(word, bridge)

    def change(now: LexiconSettings) -> dict[str, Any]:
        edits = {old: text for old, text in now.edits.items() if edit_key(old, bridge) != key}
        if translation is not None:
            edits[key] = " ".join(translation.split())
        return {"edits": dict(sorted(edits.items()))}

    change_lexicon(workspace, language, change, bridge=bridge.code)


def _folder(workspace: Workspace, language: str, bridge: str) -> Path:
    """`lexicons/CODE` for the pair with the default bridge, and a folder in it for any other."""
    own, other = (_named(workspace, each) for each in (language, bridge))
    return own if other.name == DEFAULT_BRIDGE else own / other.name


def _named(workspace: Workspace, language: str) -> Path:
    code = find_language(language).code
    try:
        return workspace.path("lexicons", code)
    except InputError:  # N|uu has a letter that no file's name may hold
        digest = hashlib.sha256(code.encode()).hexdigest()[:8]
        return workspace.path("lexicons", f"{name_from(code)[:40]}-{digest}")
