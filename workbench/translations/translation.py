"""A document in translation: a folder with the document, its drafts and a person's edits."""

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from filelock import FileLock
from pydantic import BaseModel, TypeAdapter, ValidationError

from corpus.documents.document import Document
from corpus.documents.reading import read_document
from corpus.errors import InputError
from corpus.files import write_text
from corpus.languages import Language, LanguagePair
from corpus.progress import Progress, silent
from experiment.jobs.job import Job
from experiment.postediting.drafts import Drafts
from experiment.results import RESULTS
from experiment.translating.documents import glosses_by
from experiment.workspace import trash
from experiment.workspace.folder import Workspace

FOLDER, ORIGIN, EDITS, DOCUMENT = "translations", "origin.json", "edits.json", "document"
TASK = "workbench.translations.starting:draft_in_job"

T = TypeVar("T")


class Reading(BaseModel):
    """How to read a document. What is left out is found from the file."""

    column: str | None = None
    sheet: str | None = None
    encoding: str = "utf-8"


class Origin(BaseModel):
    """What was translated, and by what."""

    key: str
    """The same for the same document and system, whatever the folder is called."""
    file: str
    reading: Reading
    run: str
    finished: datetime
    """Tells the run under any name."""
    cell: int
    system: str
    source: Language
    target: Language
    corpus: str | None
    reverse: bool


class Edit(NamedTuple):
    text: str
    typed: int
    """When, in milliseconds. An edit that arrives late does not replace a newer one."""


_EDITS = TypeAdapter(dict[int, Edit])


@dataclass(frozen=True)
class DocumentTranslation:
    workspace: Workspace
    folder: Path

    @cached_property
    def origin(self) -> Origin:
        return _read(self.folder / ORIGIN, TypeAdapter(Origin))

    @property
    def languages(self) -> LanguagePair:
        return LanguagePair(self.origin.source, self.origin.target)

    @property
    def job(self) -> Job:
        return Job(self.folder, TASK, ORIGIN)

    @property
    def label(self) -> str:
        return f"the translation '{self.folder.name}'"

    @property
    def file(self) -> Path:
        return self.folder / DOCUMENT / Path(self.origin.file).name

    @cached_property
    def drafts(self) -> Drafts:
        status = (path := self.folder / RESULTS).stat()
        return _drafts(path, status.st_mtime_ns, status.st_size)

    def document(self, progress: Progress = silent) -> Document:
        reading = dict(self.origin.reading)
        return read_document(self.file, *self.languages, **reading, progress=progress)

    def edits(self) -> dict[int, Edit]:
        return _read(path, _EDITS) if (path := self.folder / EDITS).exists() else {}

    def texts(self) -> list[str]:
        """Each sentence's translation as it now stands."""
        edits, sentences = self.edits(), enumerate(self.drafts.sentences)
        return [edits[n].text if n in edits else draft.text for n, draft in sentences]

    def edit(self, new: Mapping[int, Edit]) -> None:
        if not all(0 <= number < len(self.drafts.sentences) for number in new):
            raise InputError("This translation has no such sentence.")
        with FileLock(self.folder / ".lock"):
            edits = self.edits()
            edits |= {n: e for n, e in new.items() if n not in edits or e.typed >= edits[n].typed}
            write_text(self.folder / EDITS, _EDITS.dump_json(edits).decode())

    def edit_now(self, texts: Mapping[int, str]) -> None:
        now = max([time.time_ns() // 10**6, *(edit.typed + 1 for edit in self.edits().values())])
        self.edit({number: Edit(text, now) for number, text in texts.items()})

    def translated(self) -> bytes:
        """The document in its own format, with the translations as they now stand."""
        document, drafts = self.document(), self.drafts
        if [text for text, _ in document.sentences] != [each.source for each in drafts.sentences]:
            cause = "this no longer has the sentences that were translated. Translate it again."
            raise InputError(cause, self.file)
        glosses = glosses_by(lambda word: drafts.entries.get(word, [""])[0], self.origin.source)
        return document.write([" ".join(text.splitlines()) for text in self.texts()], glosses)

    def rename(self, name: str) -> None:
        self._check_idle()
        self.workspace.rename(FOLDER, self.folder.name, name)

    def remove(self) -> None:
        self._check_idle()
        trash.remove(self.workspace, self.label, self.folder)

    def _check_idle(self) -> None:
        if not self.job.is_finished and self.job.is_alive():
            raise InputError(f"'{self.folder.name}' is still being translated. Stop it first.")


def all_translations(workspace: Workspace) -> Iterator[DocumentTranslation]:
    """The last changed first."""
    folders = (workspace.path(FOLDER, name) for name in workspace.names(FOLDER))
    return (DocumentTranslation(workspace, each) for each in folders if (each / ORIGIN).exists())


def find_translation(workspace: Workspace, key: str) -> DocumentTranslation | None:
    for each in all_translations(workspace):
        with suppress(InputError):  # a damaged one hides no other
            if each.origin.key == key:
                return each
    return None


@lru_cache(maxsize=4)
def _drafts(path: Path, *_changes_with_content: int) -> Drafts:
    return _read(path, TypeAdapter(Drafts))


def _read(path: Path, kind: TypeAdapter[T]) -> T:
    try:
        return kind.validate_json(path.read_bytes())
    except ValidationError:
        raise InputError("this is damaged. Put back a copy of it.", path) from None
