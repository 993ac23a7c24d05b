"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Encoding = Annotated[str, Option(help="Encoding of the input, such as shift_jis or windows-1252.")]
Tokenized = Annotated[
    bool, Option("--tokenized", help="The text is tokenised already: split it at spaces only.")
]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Yes = Annotated[bool, Option("--yes", help="Do not ask first.")]
OutFile = Annotated[Path | None, Option("--out", help="Write to this file instead of stdout.")]
Cores = Annotated[int | None, Option(min=1, help="How many cores to use. [default: all]")]
