"""Options of the commands that work on trees."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

_FILE = (
    "Text with a sentence on each line (- for stdin), or trees: .conllu, .ptb, TIGER .xml, "
    "or .jsonl from `parse`."
)
_RULES = "A shipped rule set (see `rules list`) or a file."

TextOrTrees = Annotated[Path, Argument(metavar="FILE", help=_FILE)]
OptionalTextOrTrees = Annotated[Path | None, Argument(metavar="[FILE]", help=_FILE)]
RulesOption = Annotated[str, Option(metavar="NAME_OR_FILE", help=_RULES)]
RulesArgument = Annotated[str, Argument(metavar="RULES", help=_RULES)]
TextBridge = Annotated[
    str | None,
    Option(
        "--bridge",
        metavar="CODE",
        help="The language that is parsed, such as es. "
        "[default: as the file's name, the rules or the parser say, or else English]",
    ),
]
ParserName = Annotated[
    str | None,
    Option(
        "--parser",
        metavar="MODEL",
        help="A spaCy model's name or folder, benepar_en3, or benepar:FOLDER. "
        "[default: the one for the rules and the text's language]",
    ),
]
Workers = Annotated[int | None, Option(min=1, help="Processes that parse. [default: all cores]")]
