"""Corpora by name: those that come with Reorderlab, and those in a workspace."""

import re
from contextlib import suppress
from pathlib import Path

import tomli_w

from corpus.cleaning import HeldOut, clean
from corpus.errors import InputError, suggest
from experiment.cache import Cache
from experiment.settings import read_settings, write_settings
from experiment.text.data import SIDES, Data, located_parts
from experiment.text.splits import given_lines, held_out_text, split_lines
from experiment.workspace.folder import Workspace

SHIPPED = Path(__file__).parents[1] / "shipped" / "corpora"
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
    """A corpus by its name, or from a TOML file."""
    if name.endswith(".toml"):
        return read_settings(Path(name), Data)
    files = corpus_files(workspace)
    if name not in files:
        raise InputError(f"there is no corpus '{name}'. {suggest(name, files)}")
    return read_settings(files[name], Data)


def corpus_name(workspace: Workspace, data: Data) -> str | None:
    """What the workspace calls this corpus, if it still has it."""
    for name, file in corpus_files(workspace).items():
        with suppress(InputError):
            if read_settings(file, Data) == data:
                return name
    return None


def is_own(workspace: Workspace, name: str) -> bool:
    return (workspace.path("corpora", name) / CORPUS_FILE).exists()


def save_corpus(workspace: Workspace, name: str, data: Data, *, new: bool = False) -> None:
    """Write a corpus's file. Saving a shipped corpus gives the workspace its own version."""
    if new and name.casefold() in map(str.casefold, corpus_files(workspace)):
        raise InputError(f"There is a corpus called '{name}' already. Choose another name.")
    write_settings(workspace.path("corpora", name) / CORPUS_FILE, data, root=workspace.root)


def forget_corpus(workspace: Workspace, name: str) -> None:
    """Its text stays in the workspace's files, since runs may name it."""
    (workspace.path("corpora", name) / CORPUS_FILE).unlink(missing_ok=True)


def split_files(cache: Cache, data: Data, *, pairs: int | None = None) -> dict[str, str]:
    """A corpus as plain files, by name: its untokenised splits, and a TOML file for them.

    With `pairs`, train is cut to that many, and the English of the others is monolingual text.
    """
    given = given_lines(located_parts(cache, data), data.source_language)
    lines = split_lines(given, data.split)
    held_out = HeldOut(held_out_text(lines))
    fit = clean(lines["train"], data.tokenisers, held_out=held_out, progress=cache.progress)
    train = [line for line, _ in fit]
    if pairs and pairs > len(train):
        raise InputError(f"{pairs:,} pairs are wanted, but only {len(train):,} are left for train.")
    lines["train"], rest = train[:pairs], train[pairs or len(train) :]
    codes = [re.sub(r"\W", "", each.language.code) for each in data.tokenisers]
    codes = codes if all(codes) and len(set(codes)) == 2 else list(SIDES)
    files = {
        f"{name}.{code}": "".join(f"{line.sides[side]}\n" for line in part)
        for name, part in lines.items()
        for side, code in enumerate(codes)
    }
    settings = {
        **data.model_dump(include={"source_language", "target_language", "tokenized"}),
        **{n: {"source": f"{n}.{codes[0]}", "target": f"{n}.{codes[1]}"} for n in lines},
    }
    if rest:
        settings["monolingual"] = f"monolingual.{codes[1]}"
        files[settings["monolingual"]] = "".join(f"{line.sides[1]}\n" for line in rest)
    return files | {CORPUS_FILE: tomli_w.dumps(settings)}
