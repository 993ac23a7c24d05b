"""Giving corrected sentences to the corpus, from the page or from a spreadsheet."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from shutil import copyfile

from filelock import FileLock

from corpus.cleaning import left_out
from corpus.errors import InputError
from corpus.files import write_text
from corpus.progress import Progress, silent
from experiment.config import load_experiment
from experiment.postediting.sheets import read_sheet
from experiment.results import SETTINGS
from experiment.text.splits import STORED_SUFFIX
from experiment.workspace.accepted import AcceptedPairs, one_line
from experiment.workspace.corpora import corpus_files
from experiment.workspace.folder import name_from
from workbench.corpora.saving import save_corpus
from workbench.translations.runs import corpus_of, run_of
from workbench.translations.translation import FOLDER, ORIGIN, DocumentTranslation


def accepted_pairs(translation: DocumentTranslation) -> AcceptedPairs | None:
    """Those of its corpus, if the workspace has that."""
    workspace, origin = translation.workspace, translation.origin
    corpus = origin.corpus if origin.corpus in corpus_files(workspace) else None
    if not corpus:
        with suppress(InputError):  # it may have been renamed
            corpus, _ = corpus_of(workspace, run_of(translation)[0])
    return AcceptedPairs(workspace, corpus, origin.reverse) if corpus else None


def place_to_accept(translation: DocumentTranslation) -> AcceptedPairs:
    """A run whose corpus the workspace lacks gives it one, under its own name."""
    workspace, origin = translation.workspace, translation.origin
    with FileLock(workspace.root / FOLDER / ".corpus.lock"):
        if found := accepted_pairs(translation):
            return found
        run, _ = run_of(translation)
        data = load_experiment(run.folder / SETTINGS).data.without_accepted()
        name = name_from(f"{run.name[:50]} corpus")
        if (drawn := data.split.file) and drawn.exists():  # the corpus outlives the run
            copy = workspace.path("corpora", name) / f"{origin.key[:8]}{STORED_SUFFIX}"
            copy.parent.mkdir(parents=True, exist_ok=True)
            split = data.split.model_copy(update={"file": copyfile(drawn, copy)})
            data = data.model_copy(update={"split": split})
        save_corpus(workspace, name, data, new=True)
        changed = origin.model_copy(update={"corpus": name})
        write_text(translation.folder / ORIGIN, changed.model_dump_json(indent=1))
    return AcceptedPairs(workspace, name, origin.reverse)


def accepted_sentences(translation: DocumentTranslation) -> dict[int, str]:
    """What the corpus has for each sentence that it has. It may have been edited since."""
    store = accepted_pairs(translation)
    pairs = dict(store.pairs()) if store else {}
    sources = (one_line(draft.source) for draft in translation.drafts.sentences) if pairs else ()
    return {number: pairs[source] for number, source in enumerate(sources) if source in pairs}


def take_sheet(
    translation: DocumentTranslation, sheet: Path, encoding: str, progress: Progress = silent
) -> int:
    """Save and accept the rows that were corrected or marked. Gives how many sentences that is."""
    sentences, texts = translation.drafts.sentences, translation.texts()
    numbers = defaultdict[str, list[int]](list)
    for number, draft in enumerate(sentences):
        numbers[one_line(draft.source)].append(number)
    taken, strangers, outdated = dict[int, str](), [], []
    for row in read_sheet(sheet, translation.languages, encoding=encoding, progress=progress):
        own = numbers.get(row.source, [])
        own = [number for number in own if number == row.number] or own
        if not own:
            strangers.append(row.line)
        elif not row.is_changed and row.translation != one_line(texts[own[0]]):
            outdated.append(row.line)
        else:
            taken |= dict.fromkeys(own, row.translation)
    for lines, reason in (
        (strangers, "the source is no sentence of this document"),
        (outdated, "the sentence has been edited here since the sheet was made"),
    ):
        if lines:
            progress(left_out(sheet.name, reason, lines))
    if taken:
        translation.edit_now(taken)
        place_to_accept(translation).accept((sentences[n].source, taken[n]) for n in taken)
    return len(taken)
