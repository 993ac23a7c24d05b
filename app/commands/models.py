"""`train` and `translate`: one translation model from the command line."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

from app.commands.corpus_options import (
    BridgeOption,
    Columns,
    Corpus,
    LanguageOption,
    SheetOption,
    corpus_from,
)
from app.commands.options import Cores, Encoding, OutFile, Tokenized
from app.commands.postediting import check_review, write_review
from app.console import note, print_bytes, print_lines, print_table, progress_display
from corpus.errors import InputError
from nmt.settings import MAX_BEAM, DeviceName, Preset

if TYPE_CHECKING:
    from experiment.translating.translator import Translated

commands = Typer()

TwoFiles = tuple[Path, Path] | None


@commands.command()
def train(
    context: Context,
    files: Corpus,
    out: Annotated[Path, Option(help="A new folder for the model.")],
    language: LanguageOption = None,
    bridge: BridgeOption = None,
    dev: Annotated[
        TwoFiles, Option(help="Pairs to validate on. [default: some of the corpus, set aside]")
    ] = None,
    synthetic: Annotated[TwoFiles, Option(help="More pairs, as `augment` makes them.")] = None,
    real_weight: Annotated[float, Option(help="A real pair counts as so many synthetic.")] = 5,
    tag: Annotated[bool, Option("--tag", help="Mark synthetic lines as such.")] = False,
    finish_on_real: Annotated[
        bool, Option("--finish-on-real", help="End with epochs on the real pairs alone.")
    ] = False,
    reverse: Annotated[
        bool, Option("--reverse", help="Translate out of the bridge language.")
    ] = False,
    preset: Preset = "default",
    setting: Annotated[
        list[str] | None,
        Option("--set", help="Depart from the preset, as in subwords=true. Repeatable."),
    ] = None,
    seed: int = 1,
    cores: Cores = None,
    columns: Columns = None,
    sheet: SheetOption = None,
    tokenized: Tokenized = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Train a translation model. If it is stopped, the same command resumes."""
    from experiment.settings import read_assignment
    from experiment.translating.single_model import train_single_model
    from nmt.curve import best_point
    from runtime.cache import Cache
    from runtime.workers import available_cores

    departures = (read_assignment(text, "dropout=0.2") for text in setting or ())
    table = {
        "data": corpus_from(
            files, language, columns, sheet, tokenized, encoding, context.obj, bridge=bridge
        ),
        "dev": dev and {"source": dev[0], "target": dev[1]},
        "synthetic": synthetic and {"source": synthetic[0], "target": synthetic[1]},
        "real_weight": real_weight,
        "tag": tag,
        "finish_on_real": finish_on_real,
        "reverse": reverse,
        "seed": seed,
        "model": {"preset": preset} | {key.replace("-", "_"): value for key, value in departures},
    }
    with progress_display() as progress:
        cache = Cache(progress=progress, cores=cores or available_cores())
        curve = train_single_model(cache, table, out)
    print_table(
        ["Epoch", "Seconds", "Loss", "Dev loss", "Dev BLEU", "Dev chrF++"],
        (
            [p.epoch, round(p.seconds), f"{p.loss:.3f}", f"{p.dev_loss:.3f}"]
            + ["-" if score is None else f"{score:.1f}" for score in (p.dev_bleu, p.dev_chrf)]
            for p in curve
        ),
    )
    note(f"Wrote the model of epoch {best_point(curve).epoch} to {out}")


@commands.command()
def translate(
    file: Annotated[Path, Argument(help="Text, .md, .docx, .sfm, a spreadsheet, or - for stdin.")],
    model: Annotated[Path, Option(help="The folder that `train` or `run` wrote.")],
    system: Annotated[
        str | None, Option(help="Which system of a run. [default: the best on dev]")
    ] = None,
    beam: Annotated[int | None, Option(min=1, max=MAX_BEAM, help="[default: the model's]")] = None,
    attention: Annotated[
        bool, Option("--attention", help="Print JSON lines with tokens and attention weights.")
    ] = False,
    column: Annotated[
        str | None, Option(help="A spreadsheet's column, by heading, letter or number.")
    ] = None,
    sheet: SheetOption = None,
    device: DeviceName = "auto",
    cores: Cores = None,
    tokenized: Tokenized = False,
    encoding: Encoding = "utf-8",
    out: OutFile = None,
    review: Annotated[
        Path | None,
        Option(help="Also write a .xlsx or .csv sheet to correct, with confidence and flags."),
    ] = None,
) -> None:
    """Translate text a line for a line, or a document into its own format."""
    from corpus.documents.reading import WORD, read_document
    from corpus.documents.spreadsheets import as_lines
    from corpus.text import WORKBOOKS, format_of

    if format_of(file) in WORD and not out and sys.stdout.isatty():
        raise InputError("a Word document cannot be printed. Name a file.", file, option="--out")
    from experiment.postediting.drafter import Drafter
    from experiment.postediting.signs import CANDIDATES
    from experiment.results import RESULTS
    from experiment.translating.documents import glosses_of, translate_document
    from experiment.translating.translator import find_cell, open_translator

    is_run = (model / RESULTS).is_file()
    if review:
        check_review(review, is_run, attention or tokenized)
    translator = open_translator(model, system, device=device)
    source, target = translator.facts.source, translator.facts.target
    with progress_display() as progress, _naming(file):
        if attention or tokenized:
            found = translator.translate(
                _whole_lines(file, encoding),
                tokenized=tokenized,
                attention=attention,
                beam=beam,
                threads=cores,
                progress=progress,
            )
            print_lines((_as_json(each) if attention else each.text for each in found), out)
            return
        document = read_document(
            file, source, target, column=column, sheet=sheet, encoding=encoding, progress=progress
        )
        if format_of(file) in WORKBOOKS and not (out and format_of(out) in WORKBOOKS):
            document = as_lines(document)
        count = CANDIDATES if review else 1
        found = translate_document(
            translator, document, beam=beam, candidates=count, threads=cores, progress=progress
        )
        texts = [each.text for each in found]
        if is_run:
            drafter = Drafter(model, find_cell(model, system), translator)
            texts = drafter.best_texts(document, found)
            if review:
                write_review(drafter.drafts(document, found, {}, progress), translator, review)
    print_bytes(document.write(texts, glosses_of(translator)), out)


def _as_json(found: "Translated") -> str:
    shown = {name: value for name, value in found._asdict().items() if name != "candidates"}
    return json.dumps(shown, ensure_ascii=False)


def _whole_lines(file: Path, encoding: str) -> list[str]:
    from corpus.kinds import check_plain
    from corpus.text import read_lines

    check_plain(file, encoding)
    return list(read_lines(file, encoding=encoding, held=True))


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    """A model knows which sentence is too long, but not of which file."""
    try:
        yield
    except InputError as error:
        raise InputError(
            error.message, error.file or file, error.line, option=error.option
        ) from None
