"""What a user has given the lexicon of each language: edits, dictionaries and embeddings.

They are kept apart from any lexicon that is built, so that rebuilding never touches them.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock

from corpus.languages import find_language
from experiment.settings import read_settings, validated, write_settings
from experiment.stages.lexicons import LexiconSettings
from experiment.workspace.folder import Workspace
from lexicon.dictionaries import edit_key


def lexicon_settings(workspace: Workspace, language: str) -> LexiconSettings:
    path = _file(workspace, language)
    return read_settings(path, LexiconSettings) if path.exists() else LexiconSettings()


def change_lexicon(
    workspace: Workspace, language: str, change: Callable[[LexiconSettings], dict[str, Any]]
) -> None:
    """`change` gives new values for the settings as they now are, so no tab undoes another."""
    path = _file(workspace, language)
    with FileLock(path.with_name(".lock")):
        now = lexicon_settings(workspace, language)
        changed = validated({**dict(now), **change(now)}, LexiconSettings)
        write_settings(path, changed, root=workspace.root)


def edit(workspace: Workspace, language: str, english: str, translation: str | None) -> None:
    """Set a translation. An empty one leaves the word out, and None forgets the edit."""
    key = edit_key(english)

    def change(now: LexiconSettings) -> dict[str, Any]:
        edits = {word: text for word, text in now.edits.items() if edit_key(word) != key}
        if translation is not None:
            edits[key] = " ".join(translation.split())
        return {"edits": dict(sorted(edits.items()))}

    change_lexicon(workspace, language, change)


def _file(workspace: Workspace, language: str) -> Path:
    return workspace.path("lexicons", find_language(language).code) / "lexicon.toml"
