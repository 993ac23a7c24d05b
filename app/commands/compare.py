"""`reorderlab compare`: scores, buckets and significance for files or finished runs."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from app.commands.options import AsJson, Encoding, Tokenized
from app.console import note, print_table, progress_display
from corpus.errors import InputError, suggest
from corpus.files import write_text

if TYPE_CHECKING:
    from app.report.tables import ScoreTable
    from eval.comparison import Comparison

ALL_METRICS = "bleu,chrf,chrf++,ribes,length_ratio"
commands = Typer()


@commands.command()
def compare(
    outputs: Annotated[
        list[Path],
        Argument(
            metavar="HYP...", help="Translations, or runs' folders. The baseline comes first."
        ),
    ],
    references: Annotated[
        list[Path] | None, Option("--ref", help="The reference. Repeat it for several.")
    ] = None,
    tokenized: Tokenized = False,
    cased: Annotated[
        bool,
        Option("--cased", help="Let upper and lower case differ. Runs: score their running text."),
    ] = False,
    metrics: Annotated[str, Option(help="Which to compute.")] = ALL_METRICS,
    tokenizer: Annotated[
        str | None,
        Option(help="13a, intl, zh, char or mecab-ipadic. [default: to suit the script]"),
    ] = None,
    language: Annotated[
        str | None, Option(help="The language of the references, unless they are in the bridge.")
    ] = None,
    bridge: Annotated[str | None, Option(help="The bridge language, such as es.")] = None,
    source: Annotated[Path | None, Option(help="The sentences that were translated.")] = None,
    train: Annotated[
        Path | None,
        Option(help="The target side of training, for near-duplicates and frequencies."),
    ] = None,
    split: Annotated[Literal["dev", "test"], Option("--set", help="For runs.")] = "dev",
    pairs: Annotated[int | None, Option(help="For runs with several amounts of real data.")] = None,
    by: Annotated[Literal["reference", "source"], Option(help="Whose length.")] = "reference",
    edges: Annotated[str, Option(help="Where the length buckets start.")] = "10,20,30,40,50,60",
    reordering: Annotated[
        bool, Option("--reordering", help="Also align, and group by how far words must move.")
    ] = False,
    resamples: Annotated[int, Option(min=100, max=100_000, help="For the bootstrap.")] = 1000,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
    html: Annotated[Path | None, Option(help="Write a self-contained report here.")] = None,
    csv: Annotated[Path | None, Option(help="Write all scores here.")] = None,
    latex: Annotated[Path | None, Option(help="Write the tables here.")] = None,
) -> None:
    """Score translations, and test whether their differences are real."""
    from app.report import formats, summary, tables
    from corpus.languages import find_language
    from eval.buckets import parse_edges
    from experiment.comparing.files import compare_files

    chosen, starts = _metrics(metrics), parse_edges(edges)
    if tokenized and tokenizer not in (None, "none"):
        raise InputError("--tokenized takes tokens as they are. Leave it or --tokenizer out.")
    if references:
        comparison = compare_files(
            references,
            outputs,
            source=source,
            training=train,
            tokeniser="none" if tokenized else tokenizer,
            cased=cased,
            encoding=encoding,
            language=find_language(language) if language else None,
            bridge=find_language(bridge) if bridge else None,
        )
    elif tokenizer or source or train or not all(path.is_dir() for path in outputs):
        raise InputError(
            "Name the reference with --ref, or give only the folders of finished runs."
        )
    else:
        comparison = _runs(outputs, split, pairs, cased)
    comparison = replace(comparison, metrics=chosen, resamples=resamples)
    lengths, taus = comparison.sample.by_length(starts, source=by == "source"), None
    if reordering:
        from experiment.comparing.reordering import word_order_taus

        with progress_display() as progress:
            taus = word_order_taus(comparison.sample, progress)
    breakdowns = comparison.sample.breakdowns(lengths, taus)

    if html:
        from app.report.document import as_document

        write_text(html, as_document(comparison, breakdowns))
    if csv:
        write_text(csv, formats.as_csv(summary.score_rows(comparison, breakdowns)))
    if latex:
        write_text(latex, formats.as_latex(tables.all_tables(comparison, breakdowns), comparison))
    for text in comparison.notes:
        note(text)
    if as_json:
        print(json.dumps(summary.as_json(comparison, breakdowns), ensure_ascii=False, indent=2))
    else:
        _print(tables.all_tables(comparison, breakdowns), comparison)


def _metrics(listed: str) -> tuple[str, ...]:
    from eval.metrics import METRICS

    names = listed.lower().replace(",", " ").split()
    for name in names or [listed]:
        if name not in METRICS:
            raise InputError(f"There is no metric '{name}'. {suggest(name, METRICS)}")
    return tuple(dict.fromkeys(names))


def _runs(folders: list[Path], split: str, pairs: int | None, cased: bool) -> "Comparison":
    from experiment.comparing.across_runs import compare_runs, in_running_text, trained_systems
    from experiment.comparing.runs import open_run

    runs = list(dict.fromkeys(map(open_run, folders)))
    if pairs is not None and pairs not in runs[0].amounts:
        have = ", ".join(map(str, runs[0].amounts))
        raise InputError(f"this run has no system with {pairs} pairs. It has {have}.", folders[0])
    comparison = compare_runs(runs, trained_systems(runs, pairs=pairs), split)
    return in_running_text(comparison, runs, split) if cased else comparison


def _print(tables: Iterable["ScoreTable"], comparison: "Comparison") -> None:
    from app.report.formats import signature_lines

    for table in tables:
        print(f"{table.title}. {table.caption}".strip())
        print_table(table.header, ([f"{c.text} {c.aside}".strip() for c in r] for r in table.rows))
        print()
    print(*signature_lines(comparison), sep="\n")
    for contrast in comparison.contrasts():
        print(f"\n{contrast.verdict}")
