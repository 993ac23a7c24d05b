"""`tokenize`: text to tokens, and tokens back to text."""

from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from app.commands.options import Encoding, OutFile
from app.console import note, print_lines, progress_display

commands = Typer()

LINES_LEARNED_FROM = 50_000


@commands.command()
def tokenize(
    file: Annotated[Path, Argument(help="Text, a sentence a line; - for standard input.")],
    language: Annotated[str, Option(help="A code or a name. Its letters are learned from FILE.")],
    fold: Annotated[bool, Option("--fold", help="Lower the case, as models see it.")] = False,
    letters: Annotated[
        str | None, Option(help="The marks that are letters, such as '+. [default: learned]")
    ] = None,
    join: Annotated[
        Path | None,
        Option(help="Join this file's tokens, spaced as FILE is, and with --fold cased as it is."),
    ] = None,
    encoding: Encoding = "utf-8",
    out: OutFile = None,
) -> None:
    """Put spaces between the tokens of each line, or join tokens again."""
    from corpus.languages import find_language
    from corpus.proposal import proposed_spelling
    from corpus.tables.sentences import read_sentences
    from corpus.text import read_lines
    from corpus.tokenise import Tokeniser

    listed, stated = find_language(language), {} if letters is None else {"letters": letters}
    with progress_display() as progress:
        sentences = read_sentences(file, listed, encoding=encoding, progress=progress)
        lines = (line for _, line in sentences)
        first = list(islice(lines, LINES_LEARNED_FROM))
        reader = Tokeniser(proposed_spelling(listed, first, stated))
        if marks := reader.language.letters:
            note(f"Marks that are letters: {' '.join(marks)}")
        if marks := reader.language.separators:
            note(f"Marks that separate words: {' '.join(marks)}")
        if join is None:
            cut = reader.words if fold else reader.split
            print_lines((" ".join(cut(line)) for line in chain(first, lines)), out)
            return
        from corpus.conventions import learn_conventions

        conventions = learn_conventions(reader, first)
        joined = conventions.text if fold else conventions.joined
        print_lines((joined(line.split()) for line in read_lines(join)), out)
