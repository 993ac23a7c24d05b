"""Corpora by name: those that come with Reorderlab, and those in a workspace."""

from pathlib import Path

from corpus.errors import InputError, suggest
from experiment.data import Data
from experiment.settings import read_settings
from experiment.workspace import Workspace

SHIPPED = Path(__file__).parent / "shipped" / "corpora"
CORPUS_FILE = "corpus.toml"


def corpus_files(workspace: Workspace | None = None) -> dict[str, Path]:
    """The file that describes each corpus: the user's own first, then the sample, then the rest."""
    files: dict[str, Path] = {}
    for name in workspace.names("corpora") if workspace else ():
        if workspace and (path := workspace.path("corpora", name) / CORPUS_FILE).exists():
            files[name] = path
    for path in [SHIPPED / "sample.toml", *sorted(SHIPPED.glob("*.toml"))]:
        files.setdefault(path.stem, path)
    return files


def load_corpus(name: str, workspace: Workspace | None = None) -> Data:
    files = corpus_files(workspace)
    if name not in files:
        raise InputError(f"there is no corpus '{name}'. {suggest(name, files)}")
    return read_settings(files[name], Data)
