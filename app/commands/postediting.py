"""Post-editing on the command line: the sheet of `translate --review`, and taking it back."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context

from app.commands.job_views import workspace_from
from app.commands.options import Encoding
from app.console import note, print_bytes, progress_display
from corpus.errors import InputError

if TYPE_CHECKING:
    from experiment.postediting.drafts import Drafts
    from experiment.translating.translator import Translator


def accept(
    context: Context,
    sheet: Annotated[Path, Argument(help="A spreadsheet with a column for each language.")],
    corpus: Annotated[str, Argument(help="A corpus of the workspace, or a shipped one.")],
    encoding: Encoding = "utf-8",
) -> None:
    """Add a sheet's translated, corrected or marked rows to a corpus's training pairs."""
    from experiment.postediting.sheets import read_sheet, starts_from_bridge
    from experiment.text.accepted import ACCEPTED_FILE
    from experiment.workspace.accepted import AcceptedPairs
    from experiment.workspace.corpora import load_corpus
    from experiment.workspace.folder import Workspace

    if corpus.lower().endswith(".toml"):
        cause = "this is no corpus of the workspace. Name one that `data list` shows"
        raise InputError(f"{cause}, or put pairs in its `accepted` file ({ACCEPTED_FILE}).", corpus)
    data = load_corpus(corpus, workspace := workspace_from(context))
    reverse = starts_from_bridge(sheet, data.languages, encoding)
    languages = (data.turned() if reverse else data).languages
    with progress_display() as progress:
        rows = read_sheet(sheet, languages, encoding=encoding, progress=progress)
    if not rows:
        raise InputError("no row is translated, corrected or marked Accept.", sheet)
    accepted = AcceptedPairs(Workspace.open(workspace.root), corpus, reverse)
    accepted.accept((row.source, row.translation) for row in rows)
    note(f"Accepted {len(rows):,}. There are now {len(accepted.pairs()):,} in {accepted.file}")


def check_review(sheet: Path, is_run: bool, is_by_lines: bool) -> None:
    if sheet.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError("a sheet's name ends in .xlsx or .csv.", sheet, option="--review")
    if is_by_lines:
        raise InputError("--review is for running text. Leave out --tokenized and --attention.")
    if not is_run:
        cause = "Confidence and flags need the dev set and the real pairs, which only a run keeps."
        raise InputError(f"{cause} Name a run's folder.", option="--model")


def write_review(drafts: "Drafts", translator: "Translator", sheet: Path) -> None:
    from app.report.formats import as_csv
    from corpus.languages import LanguagePair
    from corpus.tables.workbook import workbook_bytes
    from experiment.postediting.drafts import NO_CONFIDENCE
    from experiment.postediting.sheets import WIDTHS, review_rows

    languages = LanguagePair(translator.facts.source, translator.facts.target)
    rows = review_rows(drafts, [draft.text for draft in drafts.sentences], languages)
    is_csv = sheet.suffix.lower() == ".csv"
    print_bytes(as_csv(rows).encode() if is_csv else workbook_bytes(rows, WIDTHS), sheet)
    flagged = sum(bool(draft.flags) for draft in drafts.sentences)
    note(f"{flagged:,} of {len(drafts.sentences):,} sentences are flagged in {sheet}")
    if drafts.spearman is None:
        note(NO_CONFIDENCE)
