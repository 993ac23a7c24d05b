"""Proposing a corpus's language from its training text. Dev and test decide nothing."""

from pathlib import Path

from corpus.cleaning import SameLines
from corpus.errors import InputError
from corpus.files import write_text
from corpus.orthography import LINES_READ
from corpus.progress import silent
from corpus.proposal import proposed_language
from corpus.scripts import sample
from corpus.scripture.books import holds_books
from corpus.tokenise import Tokenisers
from experiment.settings import format_settings, read_settings
from experiment.text.data import Data, fix_held_out, located_parts
from experiment.text.language import LanguageSettings
from experiment.text.sources import Pairs, held_out_text, locate, read_parts, read_text
from experiment.text.splits import split_as_stored
from runtime.cache import Cache, Work, one_file, stage


def proposal_for(cache: Cache, data: Data) -> LanguageSettings:
    """Complete settings for the language: those that it has, and the rest as proposed."""
    files = [
        file for pairs in (*data.sources, *data.held_out.values()) for file in pairs.files.values()
    ]
    files += data.language_text
    paths = (file for file in files if isinstance(file, Path))
    if once := [path for path in paths if not (path.is_file() or holds_books(path))]:
        raise InputError("is not a file that can be read twice.", once[0])
    stored = data.split.file if data.split.file and data.split.file.exists() else None
    # Links depend on the settings, and looking at a corpus must not yet fix its dev and test.
    sources = [source.model_copy(update={"links": None}) for source in data.sources]
    train = tuple(sources) if isinstance(data.train, tuple) else sources[0].as_given()
    held_out = {n: pairs.model_copy(update={"links": None}) for n, pairs in data.held_out.items()}
    split = data.split.model_copy(update={"file": stored})
    draft = data.model_copy(update={"train": train, "split": split, **held_out})
    given = located_parts(cache, draft), fix_held_out(cache, draft), split.seed
    text = [locate(cache, file) for file in data.language_text], data.encoding
    made = propose_language(cache, *given, *text, data.tokenisers, data.language.stated)
    return read_settings(made, LanguageSettings)


@stage(one_file, version=2)
def propose_language(
    work: Work[Path],
    parts: dict[str, Pairs],
    drawn: Path | None,
    seed: int,
    text: list[Path],
    encoding: str,
    tokenisers: Tokenisers,
    stated: dict[str, object],
) -> None:
    languages = tokenisers.languages
    given = read_parts(parts, tokenisers)
    split = split_as_stored(given, drawn, seed, languages.language, silent)
    held_out = SameLines(held_out_text(split))
    lines = [n.sides[0] for file in text for n in read_text(file, encoding, languages.language)]
    pairs = [n.sides for n in sample(split["train"], LINES_READ)]
    found = proposed_language(
        languages, pairs, [n for n in sample(lines, LINES_READ) if n not in held_out], stated
    )
    settings = LanguageSettings.settled(found).model_copy(update={"name": stated.get("name")})
    write_text(work.out, format_settings(settings))
