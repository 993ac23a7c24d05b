"""Commands that fetch, examine, split and select text."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

from app.commands.corpus_options import (
    BridgeOption,
    Columns,
    Corpus,
    Header,
    LanguageOption,
    SheetOption,
    corpus_from,
)
from app.commands.job_views import workspace_from
from app.commands.options import AsJson, Encoding, OutFile, Tokenized
from app.commands.postediting import accept
from app.commands.to_translate import next_sentences
from app.console import note, print_lines, print_table, progress_display
from corpus.errors import InputError
from corpus.languages import DEFAULT_BRIDGE

if TYPE_CHECKING:
    from corpus.health import Health

commands = Typer()
data = Typer(help="List, fetch, examine and split corpora.", no_args_is_help=True)
commands.add_typer(data, name="data")
data.command()(accept)
data.command("next")(next_sentences)


@data.command("list")
def list_corpora(context: Context) -> None:
    """The corpora that can be named, with their credit and licence, and other known files."""
    from corpus.datasets import CREDITS, downloads
    from experiment.workspace.corpora import corpus_files, load_corpus

    workspace = workspace_from(context)
    for name in corpus_files(workspace):
        try:
            print(f"{name}\t{load_corpus(name, workspace).description}")
        except InputError as error:  # one damaged corpus hides no other
            print(f"{name}\t{error.for_terminal}")
    for prefix, credit in CREDITS.items():
        names = " ".join(name for name in downloads() if name.startswith(prefix))
        print(f"{names or f'{prefix}* (no download)'}\t{credit}")


@data.command()
def fetch(
    context: Context,
    name: Annotated[
        str, Argument(help="A corpus such as tanaka, or a file such as ntrex/ntrex.en.")
    ],
) -> None:
    """Download a known corpus or file unless it is here already, and print where it is."""
    from corpus.datasets import credit_for, fetch
    from experiment.needs import files_named
    from experiment.text.sources import locate
    from experiment.workspace.corpora import load_corpus
    from runtime.cache import Cache

    with progress_display() as progress:
        if "/" in name:
            note(credit_for(name))
            print(fetch(name, progress=progress))
            return
        corpus = load_corpus(name, workspace_from(context))
        note(corpus.description)
        print_lines(str(locate(Cache(progress=progress), file)) for file in files_named(corpus))


@data.command()
def check(
    context: Context,
    files: Corpus,
    language: LanguageOption = None,
    bridge: BridgeOption = None,
    columns: Columns = None,
    sheet: SheetOption = None,
    header: Header = None,
    tokenized: Tokenized = False,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Report on the health of sentence pairs: of each source, if a corpus has several."""
    from runtime.cache import Cache
    from runtime.workers import available_cores
    from workbench.corpora.inspection import health_of

    corpus = corpus_from(
        files, language, columns, sheet, tokenized, encoding, context.obj, header, bridge=bridge
    )
    with progress_display() as progress:
        reports = health_of(Cache(progress=progress, cores=available_cores()), corpus)
    if summary := corpus.languages.language.summary:
        note(summary)
    for source, health in zip(corpus.sources, reports, strict=True):
        if len(reports) > 1 and not as_json:
            print(f"\n== {source.name}")
        _print_health(source.name, health, as_json)


def _print_health(source: str, health: "Health", as_json: bool) -> None:
    header = "language", "script", "lines", "tokens", "words", "seen once"
    rows = [
        (s.language, s.script, len(s.lengths), sum(s.lengths), s.vocabulary, round(s.seen_once, 3))
        for s in health.sides
    ]
    if as_json:
        sides = [dict(zip(header, row, strict=True)) for row in rows]
        findings = {finding.kind: finding.lines for finding in health.findings}
        print(
            json.dumps({"source": source, "sides": sides, "findings": findings}, ensure_ascii=False)
        )
        return
    print_table(header, rows)
    for finding in health.findings:
        where = f": {len(finding.lines):,} ({finding.place})" if finding.lines else ""
        print(f"\n{finding.title}{where}\n  {finding.advice}")


@data.command()
def split(
    context: Context,
    files: Corpus,
    out: Annotated[Path, Option(help="A new folder for train, dev, test and corpus.toml.")],
    language: LanguageOption = None,
    bridge: BridgeOption = None,
    dev: Annotated[int | None, Option(min=1, help="[default: a tenth, up to 1000]")] = None,
    test: Annotated[int | None, Option(min=1, help="[default: a tenth, up to 1000]")] = None,
    pairs: Annotated[
        int | None, Option(min=1, help="Subsample train. The rest gives monolingual text.")
    ] = None,
    seed: int = 1,
    columns: Columns = None,
    sheet: SheetOption = None,
    header: Header = None,
    tokenized: Tokenized = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Split sentence pairs so that no sentence is in two parts."""
    from corpus.files import new_folder, write_text
    from experiment.text.splits import SplitSettings
    from runtime.cache import Cache
    from workbench.corpora.export import split_files

    draw, reading = (
        SplitSettings(dev=dev, test=test, seed=seed),
        (columns, sheet, tokenized, encoding),
    )
    corpus = corpus_from(files, language, *reading, context.obj, header, bridge=bridge, split=draw)
    if (dev, test, seed) != (None, None, 1):
        if corpus.dev and corpus.test:
            raise InputError(
                "This corpus has its own dev and test. Leave out --dev, --test and --seed."
            )
        corpus = corpus.model_copy(update={"split": draw})
    with new_folder(out) as folder, progress_display() as progress:
        for name, text in split_files(Cache(progress=progress), corpus, pairs=pairs).items():
            write_text(folder / name, text)


@commands.command()
def select(
    pool: Annotated[list[Path], Argument(help="The text to choose from, a sentence a line.")],
    in_domain: Annotated[Path, Option(help="A sample of the kind of text that is wanted.")],
    keep: Annotated[int, Option(min=1, help="How many lines to keep.")],
    language: Annotated[str, Option(help="The language of all the text.")] = DEFAULT_BRIDGE,
    scores: Annotated[bool, Option("--scores", help="Put a score and a tab before each.")] = False,
    seed: int = 1,
    tokenized: Tokenized = False,
    encoding: Encoding = "utf-8",
    out: OutFile = None,
) -> None:
    """Keep the lines most like a sample of the domain (Moore-Lewis), the best first."""
    from corpus.languages import find_language
    from corpus.proposal import with_spelling
    from corpus.selection import select
    from corpus.tables.sentences import read_sentences
    from corpus.tokenise import Tokeniser

    if once := [file for file in pool if str(file) == "-" or file.is_fifo()]:
        raise InputError("the pool is read twice, so it cannot be a pipe. Save it first.", once[0])

    listed = find_language(language)

    def lines(*files: Path) -> Iterator[str]:
        for file in files:
            found = read_sentences(file, listed, encoding=encoding, progress=progress)
            yield from (line for _, line in found)

    with progress_display() as progress:
        written, domain = with_spelling(listed, lines(in_domain))
        reader = Tokeniser(written, tokenized)
        found = select(
            domain, lambda: lines(*pool), reader, keep=keep, seed=seed, progress=progress
        )
    note(f"Selection {found}")
    print_lines((f"{s.score:.4f}\t{s.text}" if scores else s.text for s in found.kept), out)
