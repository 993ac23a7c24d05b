"""Commands for word vectors."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from app.commands.corpus_options import BridgeOption
from app.commands.options import Encoding, Tokenized
from app.console import progress_display

commands = Typer(help="Train word vectors, and draw a dictionary from them.", no_args_is_help=True)


@commands.command()
def train(
    text: Annotated[list[Path], Argument(help="Text in one language, a sentence a line.")],
    language: Annotated[str, Option(help="The text's language, such as en or ja.")],
    out: Annotated[Path, Option(help="The .vec file to write.")],
    dimensions: Annotated[int, Option(min=2, max=1000)] = 300,
    tokenized: Tokenized = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Train word vectors on monolingual text."""
    from corpus.contractions import as_parsed
    from corpus.languages import find_language
    from corpus.proposal import with_spelling
    from corpus.tables.sentences import read_sentences
    from corpus.tokenise import Tokeniser
    from lexicon.embeddings.training import train_vectors
    from lexicon.embeddings.vectors import write_vectors

    listed = as_parsed(find_language(language))
    files = (read_sentences(file, listed, encoding=encoding) for file in text)
    written, lines = with_spelling(listed, (line for file in files for _, line in file))
    sentences = map(Tokeniser(written, tokenized).words, lines)
    with progress_display() as progress:
        write_vectors(out, train_vectors(sentences, dimensions=dimensions, progress=progress))


@commands.command("map")
def map_vectors(
    bridge_vectors: Annotated[Path, Argument(help="The bridge's vectors: a .vec or .bin file.")],
    language_vectors: Annotated[Path, Argument(help="The language's vectors.")],
    language: Annotated[str, Option(help="The language, such as ja.")],
    out: Annotated[Path, Option(help="The file of lexicon entries to write.")],
    bridge: BridgeOption = None,
    dictionary: Annotated[
        list[Path] | None,
        Option(help="Known translations, to learn from and to measure precision on. Repeatable."),
    ] = None,
    method: Annotated[
        Literal["geomm", "procrustes", "dema-bwe"], Option(help="dema-bwe needs no dictionary.")
    ] = "geomm",
    words: Annotated[int, Option(min=1, help="Vectors to read from each file.")] = 50_000,
    seed: int = 1,
    encoding: Encoding = "utf-8",
) -> None:
    """Map two languages' vectors into one space, and translate each word of the bridge."""
    from corpus.contractions import as_bridge
    from corpus.languages import DEFAULT_BRIDGE, LanguagePair, find_language
    from corpus.proposal import proposed_spelling
    from lexicon.dictionaries import read_dictionary
    from lexicon.embeddings.dictionary import induce_dictionary
    from lexicon.embeddings.vectors import read_vectors
    from lexicon.entries import write_entries

    languages = LanguagePair(
        find_language(language), as_bridge(find_language(bridge or DEFAULT_BRIDGE))
    )
    with progress_display() as progress:
        read = partial(read_vectors, limit=words, encoding=encoding, progress=progress)
        sides = read(bridge_vectors, languages.bridge), read(language_vectors, languages.language)
        written = proposed_spelling(languages.language, sides[1].words)
        languages = languages._replace(language=written)
        known = [
            entry
            for file in dictionary or ()
            for entry in read_dictionary(file, languages, encoding=encoding, progress=progress)
        ]
        induced, _ = induce_dictionary(*sides, known, method=method, seed=seed, progress=progress)
    write_entries(out, induced, languages)
