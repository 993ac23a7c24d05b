"""The command that says which sentences to translate next."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

from app.commands.job_views import workspace_from
from app.console import note, print_bytes, print_lines, progress_display
from corpus.errors import InputError


def next_sentences(
    context: Context,
    corpus: Annotated[str, Argument(help="A corpus's name or TOML file.")],
    words: Annotated[int, Option(min=1, help="About how many words to choose.")] = 2_000,
    text: Annotated[
        Literal["language", "bridge"] | None,
        Option(help="Whose text to choose from. [default: the language's, if it has some]"),
    ] = None,
    out: Annotated[
        Path | None, Option(help="A new .xlsx file: a sheet for a translator to fill in.")
    ] = None,
) -> None:
    """List the monolingual sentences whose translation would help most, the best first."""
    from experiment.stages.to_translate import to_translate
    from experiment.workspace.corpora import load_corpus
    from runtime.cache import Cache

    if out and out.suffix.lower() != ".xlsx":
        raise InputError("the sheet is an Excel workbook. Give it a name that ends in .xlsx.", out)
    if out and out.exists():
        raise InputError("this file exists, and may hold translations. Choose another name.", out)
    data = load_corpus(corpus, workspace_from(context))
    with progress_display() as progress:
        found = to_translate(Cache(progress=progress), data, words, text)
    note(str(found))
    if out:
        print_bytes(found.workbook(), out)
    else:
        print_lines(each.text for each in found.sentences)
