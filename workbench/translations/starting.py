"""Starting a translation: a short text at once, and a document as a job."""

from itertools import count
from pathlib import Path
from shutil import copyfile

from filelock import FileLock

from corpus.documents.document import Document
from corpus.errors import InputError
from corpus.files import new_folder, write_text
from corpus.progress import Progress, silent
from experiment.comparing.runs import Run
from experiment.jobs.events import Recorder
from experiment.jobs.job import Job
from experiment.postediting.drafter import Drafter
from experiment.postediting.signs import CANDIDATES
from experiment.results import RESULTS, Cell
from experiment.translating.documents import translate_document
from experiment.workspace.folder import Workspace, name_from
from runtime.cache import fingerprint
from runtime.workers import available_cores
from workbench.comparisons.runs import translator_of
from workbench.translations.accepting import accepted_pairs
from workbench.translations.runs import corpus_of, run_of
from workbench.translations.translation import (
    FOLDER,
    ORIGIN,
    DocumentTranslation,
    Origin,
    Reading,
    find_translation,
)

SENTENCES_AT_ONCE = 100
"""So many are translated sooner than a job starts."""


def start_translation(
    workspace: Workspace,
    file: Path,
    run: Run,
    cell: Cell,
    *,
    name: str = "",
    reading: Reading | None = None,
    progress: Progress = silent,
) -> DocumentTranslation:
    """Asking again for the same, as a double click or a second tab does, gives the same one."""
    results, number = run.results, run.results.runs.index(cell)
    reading = reading or Reading()
    key = fingerprint([file, file.suffix, reading, str(results.finished), number])
    with FileLock(workspace.root / FOLDER / ".lock"):
        if earlier := find_translation(workspace, key):
            return earlier
        corpus, reverse = corpus_of(workspace, run)
        origin = Origin(
            key=key,
            file=file.name,
            reading=reading,
            run=run.name,
            finished=results.finished,
            cell=number,
            system=cell.system,
            source=results.language("source"),
            target=results.language("target"),
            corpus=corpus,
            reverse=reverse,
        )
        with new_folder(folder := _free_folder(workspace, name or file.stem)) as scratch:
            write_text(scratch / ORIGIN, origin.model_dump_json(indent=1))
            document = _copied(file, made := DocumentTranslation(workspace, scratch), progress)
            if len(document.sentences) <= SENTENCES_AT_ONCE:
                _draft(made, document, progress)
    (translation := DocumentTranslation(workspace, folder)).job.start()
    return translation


def draft_in_job(job: Job, recorder: Recorder) -> None:
    recorder.record("turn")
    translation = DocumentTranslation(Workspace(job.run.parents[1]), job.run)
    _draft(translation, translation.document(), recorder.progress)


def _copied(file: Path, translation: DocumentTranslation, progress: Progress) -> Document:
    translation.file.parent.mkdir()
    copyfile(file, translation.file)
    try:
        document = translation.document(progress)
    except InputError as error:
        raise InputError(error.message, file.name, error.line) from None
    if not document.sentences:
        raise InputError("holds no sentence to translate.", file.name)
    return document


def _draft(translation: DocumentTranslation, document: Document, progress: Progress) -> None:
    run, cell = run_of(translation)
    translator, threads = translator_of(run, cell), max(1, available_cores() - 1)  # one for pages
    found = translate_document(
        translator, document, candidates=CANDIDATES, threads=threads, progress=progress
    )
    drafter, store = Drafter(run.folder, cell, translator), accepted_pairs(translation)
    drafts = drafter.drafts(document, found, dict(store.pairs()) if store else {}, progress)
    write_text(translation.folder / RESULTS, drafts.model_dump_json())


def _free_folder(workspace: Workspace, stem: str) -> Path:
    stem, taken = name_from(stem)[:50], set(map(str.casefold, workspace.names(FOLDER)))
    names = (name_from(f"{stem}-{number}" if number > 1 else stem) for number in count(1))
    return workspace.path(FOLDER, next(name for name in names if name.casefold() not in taken))
