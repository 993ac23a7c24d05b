from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from app.commands.options import Encoding, OutFile, Tokenized
from app.console import print_lines, progress_display

commands = Typer()

Source = Annotated[
    Path,
    Argument(
        metavar="FILE",
        help="Text with a sentence on each line (- for stdin), or trees: .conllu, .ptb, "
        "TIGER .xml, or .jsonl from `parse`.",
    ),
]
Rules = Annotated[
    str, Option(metavar="NAME_OR_FILE", help="A shipped rule set (see `rules list`) or a file.")
]
ParserName = Annotated[
    str | None,
    Option(
        "--parser",
        metavar="MODEL",
        help="A spaCy model's name or folder, benepar_en3, or benepar:FOLDER. "
        "[default: the one that the rules are for]",
    ),
]
Workers = Annotated[int | None, Option(min=1, help="Processes that parse. [default: all cores]")]


class Output(StrEnum):
    TEXT = "text"
    ORDER = "order"


@commands.command()
def reorder(
    file: Source,
    rules: Rules,
    tokenized: Tokenized = False,
    output: Annotated[
        Output, Option(help="The words, or their old positions (from 0) in the new order.")
    ] = Output.TEXT,
    parser: ParserName = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
    out: OutFile = None,
) -> None:
    """Reorder text or trees by a rule set: one line out for each line or tree in."""
    from reorder.engine.reorderer import Reorderer
    from reorder.source import Reading, rules_and_trees

    reading = Reading(parser=parser, tokenized=tokenized, encoding=encoding, workers=workers)
    with progress_display() as progress:
        rule_set, trees = rules_and_trees(rules, file, reading, progress=progress)
        sentences = map(Reorderer(rule_set).apply, trees)
        if output is Output.ORDER:
            print_lines((" ".join(map(str, sentence.order)) for sentence in sentences), out)
        else:
            print_lines((sentence.text for sentence in sentences), out)
