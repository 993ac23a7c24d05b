"""How commands are told of a corpus: by its name, its TOML file, a table or two files."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from corpus.errors import InputError

if TYPE_CHECKING:
    from experiment.text.data import Data
    from experiment.text.splits import SplitSettings

Corpus = Annotated[
    list[Path],
    Argument(
        metavar="CORPUS...",
        help="Two files, the language and then its bridge (text, USFM or verses), or one (xlsx, "
        "CSV, TSV, |||, TMX, JSON lines, interlinear text), or a corpus's name or TOML file.",
    ),
]
LanguageOption = Annotated[str | None, Option(help="The language with little text, such as tr.")]
BridgeOption = Annotated[
    str | None, Option(help="The bridge language, such as es. [default: English]")
]
Columns = Annotated[
    tuple[str, str] | None,
    Option(help="The bridge's column, then the language's, by heading, letter or number."),
]
SheetOption = Annotated[str | None, Option(help="A workbook's sheet. [default: the longest]")]
Header = Annotated[
    bool | None, Option(help="Whether a table has a row of headings. [default: known by its words]")
]


def corpus_from(
    files: list[Path],
    language: str | None,
    columns: tuple[str, str] | None,
    sheet: str | None,
    tokenized: bool,
    encoding: str,
    workspace: Path | None,
    header: bool | None = None,
    *,
    bridge: str | None = None,
    split: "SplitSettings | None" = None,
) -> "Data":
    """Files all go to train, unless `split` is given. A named corpus keeps its own settings."""
    from corpus.languages import DEFAULT_BRIDGE, find_language
    from experiment.text.data import Data
    from experiment.text.sources import Pairs
    from experiment.text.splits import NO_DRAW
    from experiment.workspace.corpora import load_corpus
    from experiment.workspace.folder import DEFAULT_WORKSPACE, Workspace

    first, *others = files
    is_named = first.suffix.lower() == ".toml" or not (first.suffix or first.is_file())
    if (others or is_named) and (columns or sheet or header is not None):
        raise InputError("--columns, --sheet and --header are only for a table. Leave them out.")
    if is_named and not others:
        corpus = load_corpus(str(first), Workspace(workspace or DEFAULT_WORKSPACE))
        own, its_bridge = corpus.languages
        if language and find_language(language).code != own.code:
            raise InputError(f"this corpus is in {own.name}. Leave out --language.", first)
        if bridge and find_language(bridge).code != its_bridge.code:
            raise InputError(
                f"this corpus's bridge is {its_bridge.name}. Leave out --bridge.", first
            )
        return corpus
    if len(others) > 1:
        raise InputError(f"A corpus is one table or two files, but {len(files)} were given.")
    if not language:
        raise InputError("Name the language of the pairs with --language, such as tr.")
    if others:
        train = Pairs(source=first, target=others[0])
    else:
        train = Pairs(table=first, columns=columns, sheet=sheet, header=header)
    return Data(
        source_language=language,
        target_language=bridge or DEFAULT_BRIDGE,
        tokenized=tokenized,
        encoding=encoding,
        train=train,
        split=split or NO_DRAW,
    )
