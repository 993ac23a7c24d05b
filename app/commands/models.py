"""`train` and `translate`: one translation model from the command line."""

import json
from pathlib import Path
from typing import Annotated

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
from app.console import note, print_lines, print_table, progress_display
from corpus.errors import InputError
from nmt.settings import MAX_BEAM, DeviceName, Preset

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
    file: Annotated[Path, Argument(help="Text with a sentence on each line, or - for stdin.")],
    model: Annotated[Path, Option(help="The folder that `train` or `run` wrote.")],
    system: Annotated[
        str | None, Option(help="Which system of a run. [default: the best on dev]")
    ] = None,
    beam: Annotated[int | None, Option(min=1, max=MAX_BEAM, help="[default: the model's]")] = None,
    attention: Annotated[
        bool, Option("--attention", help="Print JSON lines with tokens and attention weights.")
    ] = False,
    device: DeviceName = "auto",
    cores: Cores = None,
    tokenized: Tokenized = False,
    encoding: Encoding = "utf-8",
    out: OutFile = None,
) -> None:
    """Translate text into cased running text, a line for a line."""
    from corpus.kinds import check_plain
    from corpus.text import read_lines

    check_plain(file, encoding)
    lines = list(read_lines(file, encoding=encoding, held=True))
    from experiment.translating.translator import open_translator

    translator = open_translator(model, system, device=device)
    try:
        with progress_display() as progress:
            found = translator.translate(
                lines,
                tokenized=tokenized,
                attention=attention,
                beam=beam,
                threads=cores,
                progress=progress,
            )
    except InputError as error:
        raise InputError(error.message, file, error.line, option=error.option) from None
    print_lines(
        (json.dumps(t._asdict(), ensure_ascii=False) if attention else t.text for t in found), out
    )
