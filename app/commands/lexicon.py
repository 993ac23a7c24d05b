"""Commands that align words, build and examine a lexicon, and translate with it word by word."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Context, Option, Typer

from app.commands import embeddings
from app.commands.corpus_options import (
    BridgeOption,
    Columns,
    Corpus,
    Header,
    LanguageOption,
    SheetOption,
    corpus_from,
)
from app.commands.options import AsJson, Encoding, OutFile, Tokenized
from app.commands.tree_options import ParserName, RulesOption, TextBridge, TextOrTrees, Workers
from app.console import note, print_lines, print_table, progress_display
from corpus.errors import InputError
from corpus.progress import Progress
from corpus.token import Token

if TYPE_CHECKING:
    from lexicon.lexicon import Lexicon
    from reorder.source import Reading

commands = Typer()
lexicon = Typer(help="Build, examine and export a lexicon.", no_args_is_help=True)
commands.add_typer(lexicon, name="lexicon")
commands.add_typer(embeddings.commands, name="embeddings")

Folder = Annotated[Path, Option("--lexicon", help="The folder that `lexicon build` wrote.")]


@commands.command()
def align(
    context: Context,
    files: Corpus,
    language: LanguageOption = None,
    bridge: BridgeOption = None,
    model: Literal["agreement", "eflomal", "hmm", "ibm4", "fast-align"] = "agreement",
    symmetrisation: Literal["intersection", "grow-diag-final-and", "union"] = "intersection",
    morphs: Annotated[
        bool | None, Option(help="Align morphs. The default for a suffixing language.")
    ] = None,
    with_text: Annotated[
        bool, Option("--with-text", help="Put the tokens of both sides first, with tabs between.")
    ] = False,
    columns: Columns = None,
    sheet: SheetOption = None,
    header: Header = None,
    tokenized: Tokenized = False,
    encoding: Encoding = "utf-8",
    out: OutFile = None,
) -> None:
    """Link the words of each pair as a run does, as `i-j` with the bridge's word second."""
    from corpus.files import write_lines
    from corpus.glosses import tokenised_glosses
    from corpus.links import format_links
    from experiment.stages.alignment import align_units
    from experiment.stages.lexicons import LexiconSettings
    from experiment.text.data import located_parts
    from experiment.text.prepared import Bitext, Glosses
    from experiment.text.sources import read_pairs
    from runtime.cache import Cache

    corpus = corpus_from(
        files, language, columns, sheet, tokenized, encoding, context.obj, header, bridge=bridge
    )
    tokenisers, own = corpus.tokenisers, corpus.languages.language
    with progress_display() as progress, TemporaryDirectory() as scratch:
        cache, words = Cache(progress=progress), Bitext.within(Path(scratch))
        lines = read_pairs(located_parts(cache, corpus)["train"], corpus.languages, progress)
        tokens = [line.split(tokenisers) for line in lines]
        words.write((tokenisers.language.fold(a), tokenisers.bridge.fold(b)) for a, b in tokens)
        if is_glossed := any(line.glosses for line in lines):
            glosses, both = Glosses(Path(scratch, "glosses"), own), zip(lines, tokens, strict=True)
            analyses = (tokenised_glosses(n.glosses, t[0], tokenisers.language) for n, t in both)
            write_lines(glosses.file, analyses)
            words = replace(words, glosses=glosses)
        cuts = LexiconSettings(morphs=morphs).cuts_morphs(own, is_glossed=is_glossed)
        links = list(
            align_units(cache, words, model, own if cuts else None, symmetrisation).word_links(
                words
            )
        )
    rows = (
        [*(map(" ".join, sides) if with_text else ()), format_links(found)]
        for sides, found in zip(tokens, links, strict=True)
    )
    print_lines(map("\t".join, rows), out)


@lexicon.command()
def build(
    context: Context,
    files: Corpus,
    out: Annotated[Path, Option(help="A new folder for the lexicon.")],
    language: LanguageOption = None,
    bridge: BridgeOption = None,
    rules: Annotated[str, Option(help="The rules whose markers get particles.")] = "head-final",
    parser: ParserName = None,
    pairs: Annotated[int | None, Option(min=1, help="Use only so many real pairs.")] = None,
    dictionary: Annotated[
        list[Path] | None, Option(help="A word list, a MUSE file or EDICT. Repeatable.")
    ] = None,
    settings: Annotated[
        Path | None, Option(help="A lexicon.toml with edits, dictionaries and embeddings.")
    ] = None,
    columns: Columns = None,
    sheet: SheetOption = None,
    header: Header = None,
    tokenized: Tokenized = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Build the layered lexicon of a corpus."""
    from corpus.files import new_folder
    from experiment.config import Experiment
    from experiment.settings import read_settings, validated
    from experiment.stages.lexicons import Dictionary, LexiconSettings
    from runtime.cache import Cache
    from runtime.workers import available_cores
    from workbench.lexicon_report import experiment_lexicon

    corpus = corpus_from(
        files, language, columns, sheet, tokenized, encoding, context.obj, header, bridge=bridge
    )
    wanted = read_settings(settings, LexiconSettings) if settings else LexiconSettings()
    further = (Dictionary(file=file, encoding=encoding) for file in dictionary or ())
    wanted = wanted.model_copy(update={"dictionaries": (*wanted.dictionaries, *further)})
    table = {
        "data": corpus,
        "rules": rules,
        "parser": parser,
        "pairs": pairs or (),
        "lexicon": wanted,
    }
    with new_folder(out) as folder, progress_display() as progress:
        cache = Cache(progress=progress, cores=available_cores())
        made = experiment_lexicon(cache, validated(table, Experiment))
        made.save(folder)
    note(f"The lexicon has translations for {len(made.best_entries()):,} words and phrases.")


@lexicon.command()
def coverage(
    file: TextOrTrees,
    folder: Folder,
    rules: RulesOption = "head-final",
    missing: Annotated[int, Option(min=0, help="How many missing words to list.")] = 20,
    bridge: TextBridge = None,
    tokenized: Tokenized = False,
    parser: ParserName = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """The share of a bridge text that each layer translates, and the commonest missing words."""
    from lexicon.coverage import measure_coverage
    from lexicon.lexicon import Lexicon
    from reorder.source import Reading

    reading = Reading(
        bridge=bridge, parser=parser, tokenized=tokenized, encoding=encoding, workers=workers
    )
    loaded = Lexicon.load(folder)
    with progress_display() as progress:
        found = measure_coverage(loaded, _reordered(file, rules, reading, loaded, progress))
    gaps = found.missing.most_common(missing)
    if as_json:
        print(json.dumps({"shares": found.shares, "missing": dict(gaps)}, ensure_ascii=False))
        return
    print_table(["layer", "share of words"], ((k, f"{v:.1%}") for k, v in found.shares.items()))
    if gaps:
        print()
        print_table(["missing word", "count"], gaps)


@lexicon.command()
def export(
    folder: Folder, out: Annotated[Path, Option(help="A file that ends in .xlsx or .csv.")]
) -> None:
    """Write the translations that are in force as a spreadsheet."""
    from app.report.formats import as_csv
    from corpus.files import replacing
    from corpus.tables.workbook import workbook_bytes
    from lexicon.lexicon import Lexicon

    if (suffix := out.suffix.lower()) not in (".xlsx", ".csv"):
        raise InputError("the name must end in .xlsx or .csv.", out)
    table = Lexicon.load(folder).table()
    with replacing(out) as scratch:
        scratch.write_bytes(workbook_bytes(table) if suffix == ".xlsx" else as_csv(table).encode())


@commands.command()
def augment(
    file: TextOrTrees,
    folder: Folder,
    rules: RulesOption = "head-final",
    bridge: TextBridge = None,
    tokenized: Tokenized = False,
    parser: ParserName = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
    out: OutFile = None,
) -> None:
    """Reorder bridge text and translate it word by word: one pseudo-source line for each line."""
    from lexicon.lexicon import Lexicon
    from reorder.source import Reading

    reading = Reading(
        bridge=bridge, parser=parser, tokenized=tokenized, encoding=encoding, workers=workers
    )
    loaded = Lexicon.load(folder)
    with progress_display() as progress:
        translated = map(loaded.translate, _reordered(file, rules, reading, loaded, progress))
        print_lines(map(" ".join, translated), out)


def _reordered(
    file: Path, rules: str, reading: "Reading", lexicon: "Lexicon", progress: Progress
) -> Iterator[list[Token]]:
    """The text is in the lexicon's bridge, which `reading` may name too."""
    from corpus.languages import find_language
    from reorder.engine.reorderer import Reorderer
    from reorder.scheme import language_in_name
    from reorder.source import rules_and_trees

    bridge = lexicon.languages.bridge
    for subject, language in (
        ("this text is", language_in_name(file)),
        ("the bridge is given as", find_language(reading.bridge or "")),
    ):
        if language.code not in ("", bridge.code):
            cause = f"{subject} {language.name}, but the lexicon translates from"
            raise InputError(f"{cause} {bridge.name}. Give text and rules in {bridge.name}.", file)
    reading = replace(reading, bridge=bridge.code)
    rule_set, trees = rules_and_trees(rules, file, reading, progress=progress)
    return (sentence.tokens for sentence in map(Reorderer(rule_set).apply, trees))
