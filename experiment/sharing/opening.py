"""Adding a packed project to a workspace. What is there already stays as it is."""

import filecmp
import re
import secrets
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import ValidationError

from corpus.archives import open_archive
from corpus.errors import InputError
from corpus.files import flush_folder, scratch_folder
from corpus.progress import Progress, silent, track
from experiment.jobs.inputs import map_paths
from experiment.run_files import record_of, write_record
from experiment.settings import validated
from experiment.sharing import layout
from experiment.sharing.corrections import merge_corrections
from experiment.sharing.inspection import check_run, check_the_rest, checked_settings
from experiment.sharing.rule_files import copy_rule_set, numbered
from experiment.stages.lexicons import LexiconSettings
from experiment.text.data import Data
from experiment.workspace import uploads
from experiment.workspace.corpora import CORPUS_FILE, corpus_files
from experiment.workspace.folder import Workspace, checked_name
from experiment.workspace.user_lexicon import change_lexicon, lexicon_settings
from reorder.language.shipped import shipped_rule_sets

_DAMAGED = "this is not a packed project, or it is damaged or from a newer Reorderlab."


@dataclass(frozen=True)
class Opened:
    """With the names that things have in this workspace."""

    corpus: str
    runs: list[str]
    report: list[str]
    """A sentence on each thing."""


def open_project(workspace: Workspace, file: Path, progress: Progress = silent) -> Opened:
    """All is checked first. If it is stopped after that, opening it again adds the rest."""
    with (
        FileLock(workspace.root / ".opening.lock"),
        scratch_folder(workspace.root.resolve() / "project") as root,
    ):
        manifest = _unpack(file, root, progress)
        # Under a name that it cannot know, a folder cannot name itself by way of its neighbours.
        things = [("corpora", manifest.corpus), *(("runs", name) for name in manifest.runs)]
        folders = [(root / k / name).rename(root / k / secrets.token_hex(8)) for k, name in things]
        with _refusing(file, root):
            data = checked_settings(folders[0] / CORPUS_FILE, Data)
            lexicon = checked_settings(root / layout.LEXICON, LexiconSettings)
            for run in folders[1:]:
                check_run(run)
                write_record(run, record_of(run, run.rglob("*")))
            check_the_rest(root)
        flush_folder(root)
        _add_files(root, workspace)
        placed = [
            _add_folder(f, workspace, *thing) for f, thing in zip(folders, things, strict=True)
        ]
        report = [said for _, said in placed]
        report += (_add_rules(root / "rules" / name, workspace) for name in manifest.rules)
        moved = map_paths(lexicon.model_dump(), lambda p: workspace.root / p.relative_to(root))
        report += _add_lexicon(validated(moved, LexiconSettings), workspace, data)
        own = workspace.root / layout.CORRECTIONS
        if (root / own.name).exists() and (added := merge_corrections(root / own.name, own)):
            report.append(f"Added corrected trees and links: {added:,}.")
    return Opened(placed[0][0], [name for name, _ in placed[1:]], report)


def _unpack(file: Path, root: Path, progress: Progress) -> layout.Manifest:
    """Only the content of members is used, so none becomes a link or a program."""
    with open_archive(file, _DAMAGED, layout.MAX_GIGABYTES) as archive:
        try:
            with archive.open(layout.MANIFEST) as stored:
                manifest = layout.Manifest.model_validate_json(stored.read(1_000_000))
        except ValidationError:
            raise InputError(_DAMAGED, file) from None
        members = [member for member in archive.infolist() if not member.is_dir()]
        names = [member.filename for member in members]
        for name in names:
            if not layout.is_member(name):
                raise InputError(f"it holds {name!r}, which has no place in a project.", file)
        wanted = [f"corpora/{checked_name(manifest.corpus)}/{CORPUS_FILE}", layout.LEXICON]
        wanted += [f"runs/{checked_name(name)}/results.json" for name in manifest.runs]
        wanted += [f"rules/{name}" for name in manifest.rules]
        if not set(wanted) <= set(names) or len(set(wanted)) < len(wanted):
            raise InputError(_DAMAGED, file)
        for member in track(members, "Unpacking", progress):
            try:
                (path := root / member.filename).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, path.open("xb") as target:
                    shutil.copyfileobj(source, target)
            except (FileExistsError, NotADirectoryError):
                raise InputError(f"it holds {member.filename!r} twice.", file) from None
    return manifest


@contextmanager
def _refusing(file: Path, root: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        cause = re.sub(rf"{re.escape(str(root))}.|(?<=[/\\])[0-9a-f]{{16}}[/\\]?", "", str(error))
        raise InputError(f"was not opened. {cause} Ask for it to be packed again.", file) from None


def _add_files(root: Path, workspace: Workspace) -> None:
    places = {p: workspace.root / p.relative_to(root) for p in root.glob(f"{uploads.FOLDER}/*/*")}
    for path, place in places.items():
        if place.exists() and not _is_within(path, place):
            cause = "the project needs this file as it was, but it has been edited here."
            raise InputError(f"{cause} Open the project in another workspace.", place)
    for path, place in places.items():
        if not place.exists():
            place.parent.mkdir(parents=True, exist_ok=True)
            path.rename(place)


def _add_folder(folder: Path, workspace: Workspace, kind: str, name: str) -> tuple[str, str]:
    """The name that it gets, and what to tell the user."""
    what = f"The {'run' if kind == 'runs' else 'corpus'} '{name}'"
    taken: Collection[str] = corpus_files() if kind == "corpora" else ()
    there = {each.name.casefold(): each for each in (workspace.root / kind).glob("*")}
    for new in numbered(name):
        if found := there.get(new.casefold()):
            if _is_within(folder, found):
                return found.name, _said(what, name, found.name, is_new=False)
        elif new.casefold() not in taken:
            break
    (workspace.root / kind).mkdir(exist_ok=True)
    folder.rename(workspace.path(kind, new))
    return new, _said(what, name, new, is_new=True)


def _add_rules(file: Path, workspace: Workspace) -> str:
    before = set((folder := workspace.root / "rules").glob("*"))
    copy = copy_rule_set(file, folder, taken={each.name for each in shipped_rule_sets()})
    return _said(f"The rule set '{file.stem}'", file.stem, copy.stem, is_new=copy not in before)


def _add_lexicon(given: LexiconSettings, workspace: Workspace, data: Data) -> list[str]:
    """A pair of languages has one lexicon, so the two are joined. The user's own choices win."""

    def joined(own: LexiconSettings) -> dict[str, Any]:
        if own == LexiconSettings():
            return dict(given)
        new = [each for each in given.dictionaries if each not in own.dictionaries]
        edits = dict(sorted((given.edits | own.edits).items()))
        embeddings = own.embeddings or given.embeddings
        return {"dictionaries": (*own.dictionaries, *new), "edits": edits, "embeddings": embeddings}

    own, report = lexicon_settings(workspace, data.source_language, data.target_language), []
    if own.model_copy(update=joined(own)) != own:
        change_lexicon(workspace, data.source_language, joined, bridge=data.target_language)
        report.append("Added the lexicon's dictionaries and edits.")
    if differing := [
        word for word, text in given.edits.items() if own.edits.get(word, text) != text
    ]:
        shown = ", ".join(differing[:10]) + " and others" * (len(differing) > 10)
        report.append(f"Kept your own edits of {shown}, which the project translates otherwise.")
    return report


def _is_within(path: Path, other: Path) -> bool:
    """Whether `other` has the same files, and perhaps more."""
    pairs = ((file, other / file.relative_to(path)) for file in layout.files_in(path))
    return all(theirs.is_file() and filecmp.cmp(ours, theirs, False) for ours, theirs in pairs)


def _said(what: str, name: str, new: str, *, is_new: bool) -> str:
    if not is_new:
        return f"{what} is here already{f', as {new!r}' * (new != name)}."
    return f"{what} was added{f' as {new!r}, since its name is taken' * (new != name)}."
