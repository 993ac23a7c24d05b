"""Corpora by name: those that come with Reorderlab, and those in a workspace."""

from contextlib import suppress
from pathlib import Path

from corpus.errors import InputError, suggest
from experiment.settings import read_settings
from experiment.text.accepted import ACCEPTED_FILE
from experiment.text.data import SHIPPED, Data
from experiment.workspace.folder import Workspace

CORPUS_FILE = "corpus.toml"


def corpus_files(workspace: Workspace | None = None) -> dict[str, Path]:
    """The file that describes each corpus: the user's own first, then the sample, then the rest."""
    files: dict[str, Path] = {}
    for name in workspace.names("corpora") if workspace else ():
        if workspace and (path := workspace.path("corpora", name) / CORPUS_FILE).exists():
            files[name] = path
    for path in [SHIPPED / "corpora" / "sample.toml", *sorted(SHIPPED.glob("corpora/*.toml"))]:
        files.setdefault(path.stem, path)
    return files


def load_corpus(name: str, workspace: Workspace | None = None) -> Data:
    """A corpus by its name, or from a TOML file."""
    if name.lower().endswith(".toml"):
        data, file = read_settings(Path(name), Data), Path(name).resolve()
        return _with_accepted(data, file.parent) if file.name == CORPUS_FILE else data
    files = corpus_files(workspace)
    if name not in files:
        raise InputError(f"there is no corpus '{name}'. {suggest(name, files)}")
    data = read_settings(files[name], Data)
    return _with_accepted(data, workspace.path("corpora", name)) if workspace else data


def corpus_name(workspace: Workspace, data: Data) -> str | None:
    """What the workspace calls this corpus, if it still has it."""
    for name, file in corpus_files(workspace).items():
        with suppress(InputError):
            if read_settings(file, Data).without_accepted() == data.without_accepted():
                return name
    return None


def _with_accepted(data: Data, folder: Path) -> Data:
    file = folder / ACCEPTED_FILE
    has_some = not data.accepted and file.is_file() and file.stat().st_size
    return data.model_copy(update={"accepted": file}) if has_some else data
