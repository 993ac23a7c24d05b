"""Packing a corpus with its rules, lexicon, corrections and runs into one file."""

import json
import re
import shutil
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from corpus.archives import GIGABYTE, MAX_MEMBERS
from corpus.errors import InputError, suggest
from corpus.files import check_input, replacing, write_text
from corpus.progress import Note, Progress, silent, track
from corpus.text import read_lines
from experiment.config import Experiment
from experiment.jobs.inputs import FOLDER as INPUTS
from experiment.jobs.inputs import map_paths
from experiment.results import RESULTS, SETTINGS, read_results
from experiment.run_files import read_record
from experiment.settings import read_settings, validated, write_settings
from experiment.sharing import layout
from experiment.sharing.corrections import copy_corrections
from experiment.sharing.rule_files import bare_name, copy_rule_set, numbered, with_includes
from experiment.text.accepted import ACCEPTED_FILE
from experiment.text.data import Data, prepared
from experiment.text.splits import STORED_SUFFIX
from experiment.workspace import uploads
from experiment.workspace.corpora import CORPUS_FILE, load_corpus
from experiment.workspace.folder import Workspace, is_name, name_from
from experiment.workspace.rule_sets import fits
from experiment.workspace.user_lexicon import lexicon_settings
from reorder.language import shipped
from reorder.language.loader import PUBLISHED_PARSER
from runtime.cache import Cache
from runtime.sections import Section

S = TypeVar("S", bound=Section)

_DRAWN = f"corpus{STORED_SUFFIX}"
_FOLDERS = re.compile(r"(?<![\w.:/])(?:[A-Za-z]:)?[/\\](?:[^/\\\s](?:[^/\\\n:]*[^/\\\s])?[/\\])+")


def own_rule_sets(workspace: Workspace, data: Data) -> list[str]:
    """The saved ones that name no other language."""
    names = sorted(workspace.names("rules", shipped.SUFFIX))
    return [name for name in names if fits(workspace.path("rules", name, shipped.SUFFIX), data)]


def pack_project(
    workspace: Workspace,
    corpus: str,
    out: Path,
    *,
    rules: Sequence[str] | None = None,
    runs: Sequence[Path] = (),
    progress: Progress = silent,
) -> layout.Manifest:
    """`rules` are saved sets, by default all that suit the corpus. `runs` are finished runs."""
    data, saved = load_corpus(corpus, workspace), workspace.names("rules", shipped.SUFFIX)
    for name in set(rules or ()) - set(saved):
        raise InputError(f"there is no saved rule set '{name}'. {suggest(name, saved)}")
    with TemporaryDirectory() as scratch:
        packer = _Packer(Path(scratch).resolve(), data, progress)
        name = (
            corpus
            if is_name(corpus) and not corpus.endswith(".toml")
            else name_from(Path(corpus).stem)
        )
        packer.add_corrections(workspace.root / layout.CORRECTIONS, packer.root)
        packer.add_corpus(name)
        lexicon = lexicon_settings(workspace, data.source_language, data.target_language)
        packer.add_settings(lexicon, packer.root / layout.LEXICON, packer.shared)
        chosen = own_rule_sets(workspace, data) if rules is None else rules
        files = (workspace.path("rules", each, shipped.SUFFIX) for each in chosen)
        manifest = layout.Manifest(
            corpus=name,
            rules=[copy_rule_set(file, packer.root / "rules").name for file in files],
            runs=[packer.add_run(run) for run in dict.fromkeys(run.resolve() for run in runs)],
        )
        write_text(packer.root / layout.MANIFEST, manifest.model_dump_json(indent=2) + "\n")
        packer.write(out)
    return manifest


@dataclass
class _Packer:
    """Settings are written anew under `root`. Other files are read from where they are."""

    root: Path
    data: Data
    progress: Progress

    def __post_init__(self) -> None:
        self._originals: dict[Path, Path] = {}

    def add_corpus(self, name: str) -> None:
        folder, drawn = self.root / "corpora" / name, self.data.split.file

        def place(path: Path) -> Path:
            if path == drawn:
                return self._add(path, folder / _DRAWN)
            if not path.exists():
                raise InputError("the corpus names this file, but it is gone. Put it back.", path)
            return self.shared(path)

        if self.data.accepted:
            self._add(self.data.accepted, folder / ACCEPTED_FILE)
        self.add_settings(self.data.without_accepted(), folder / CORPUS_FILE, place)

    def add_settings(self, settings: S, file: Path, place: Callable[[Path], Path]) -> None:
        table = map_paths(settings.model_dump(), place)
        write_settings(file, validated(table, type(settings)), root=self.root)

    def add_corrections(self, source: Path, folder: Path) -> Path:
        """A workspace has those of all its corpora together, and only this one's may go."""
        target = folder / layout.CORRECTIONS
        copy_corrections(source, target, lambda text: _squeezed(text) in self._sentences)
        return target

    def add_run(self, run: Path) -> str:
        results, experiment = read_results(run), read_settings(run / SETTINGS, Experiment)
        names = numbered(run.name if is_name(run.name) else name_from(run.name))
        folder = next(f for name in names if not (f := self.root / "runs" / name).exists())
        if experiment.parser and not PUBLISHED_PARSER.fullmatch(experiment.parser):
            if any(cell.preordering for cell in results.runs):
                cause = "this run translates with a parser's folder, which could hold code."
                raise InputError(f"{cause} Pack one that uses a published parser.", run)
            self.progress(Note(f"{run.name}: its parser is a folder, and is left out."))
            experiment = experiment.model_copy(update={"parser": None})
        if (base := Path(experiment.model.pretrained or "")).is_absolute():
            self.progress(Note(f"{run.name}: the model that it was fine-tuned from is left out."))
            model = replace(experiment.model, pretrained=f"./{base.name}")
            experiment = experiment.model_copy(update={"model": model})
        self.add_settings(experiment, folder / SETTINGS, self._places(experiment, run, folder))
        for name in sorted({name for name, _ in read_record(run)}):
            if name.endswith(shipped.SUFFIX) and name.startswith("systems/"):
                text = (run / name).read_text("utf-8")  # what it includes lies beside it
                write_text(folder / name, with_includes(text, run / name, bare_name))
            elif name.startswith(("text/", "systems/")):
                self._add(run / name, folder / name)
        check_input(run / RESULTS)
        stored = json.loads((run / RESULTS).read_bytes())
        stored["notes"] = [_FOLDERS.sub("", note) for note in results.notes]
        write_text(folder / RESULTS, json.dumps(stored, ensure_ascii=False, indent=2) + "\n")
        return folder.name

    def shared(self, path: Path) -> Path:
        if not path.exists():
            self.progress(Note(f"{path.name} is gone, and is left out."))
        key = layout.content_key(path) if path.exists() else "0" * uploads.KEY_LENGTH
        return self._add(path, self.root / uploads.FOLDER / key / uploads.safe_name(path.name))

    def write(self, out: Path) -> None:
        files = self._originals | {file: file for file in layout.files_in(self.root)}
        members = {place.relative_to(self.root).as_posix(): files[place] for place in sorted(files)}
        _check_members(members)
        with replacing(out) as scratch, zipfile.ZipFile(scratch, "w") as archive:
            for name, file in track(members.items(), "Packing", self.progress):
                member = zipfile.ZipInfo(name)
                if file.suffix not in (".safetensors", ".gz"):  # slow to pack, for little gain
                    member.compress_type = zipfile.ZIP_DEFLATED
                member.file_size = file.stat().st_size
                with file.open("rb") as source, archive.open(member, "w") as target:
                    shutil.copyfileobj(source, target)

    def _places(self, experiment: Experiment, run: Path, folder: Path) -> Callable[[Path], Path]:
        inputs = folder / INPUTS

        def place(path: Path) -> Path:
            if path in experiment.rules:
                return self._run_rules(path, inputs / "rules")
            if path == experiment.corrections:
                return self.add_corrections(path, inputs)
            if path == experiment.data.split.file:
                return self._add(path, inputs / _DRAWN)
            return self.shared(path)

        return place

    def _run_rules(self, file: Path, folder: Path) -> Path:
        if file.exists():
            return copy_rule_set(file, folder)
        self.progress(Note(f"{file.name} is gone, and is left out."))
        return folder / uploads.safe_name(file.name)

    def _add(self, path: Path, place: Path) -> Path:
        for file in filter(Path.exists, layout.files_in(path)):
            check_input(file)
            self._originals[place / file.relative_to(path)] = file
        return place

    @cached_property
    def _sentences(self) -> set[str]:
        corpus = prepared(Cache(), self.data)
        parts = corpus.train, corpus.dev, corpus.test
        sides = [corpus.monolingual, *(side for p in parts for side in (p.language, p.bridge))]
        return {_squeezed(x) for s in sides for f in (s.cased, s.folded) for x in read_lines(f)}


def _squeezed(sentence: str) -> str:
    return "".join(sentence.casefold().split())


def _check_members(members: Mapping[str, Path]) -> None:
    """What could not be opened is not packed."""
    for name, file in members.items():
        if not layout.is_member(name):
            raise InputError("not every system can store a file of this name. Rename it.", file)
    size = sum(file.stat().st_size for file in members.values())
    if size > layout.MAX_GIGABYTES * GIGABYTE or len(members) > MAX_MEMBERS:
        limit = f"{layout.MAX_GIGABYTES} GB and {MAX_MEMBERS:,} files"
        raise InputError(f"A packed project may hold {limit}. Choose fewer runs.")
