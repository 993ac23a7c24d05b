"""Commands that hold rules against translations."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option, Typer

from app.commands.options import AsJson, Encoding, OutFile, Tokenized
from app.commands.tree_options import ParserName, RulesArgument, TextBridge, TextOrTrees, Workers
from app.console import note, print_lines, print_table, progress_display

commands = Typer()

LinksFile = Annotated[
    Path | None, Option("--links", help="Word links (0-2 1-0), a line for each sentence.")
]
TargetFile = Annotated[
    Path | None,
    Option("--target", help="The translations. Without --links they are aligned automatically."),
]
TargetLanguage = Annotated[
    str | None, Option("--language", help="Of the translations. [default: the file's suffix]")
]
CorpusName = Annotated[
    str | None,
    Option("--corpus", help="Whose dev set the files are. [default: the corpus that has them]"),
]


@commands.command()
def score(
    context: Context,
    rules: RulesArgument,
    file: TextOrTrees,
    links: LinksFile = None,
    target: TargetFile = None,
    language: TargetLanguage = None,
    corpus: CorpusName = None,
    ablate: Annotated[
        bool, Option("--ablate", help="Also give the tau that is lost without each rule.")
    ] = False,
    as_json: AsJson = False,
    bridge: TextBridge = None,
    tokenized: Tokenized = False,
    parser: ParserName = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Measure how close the rules bring FILE to the word order of its translations."""
    from reorder.scoring.evidence import Evidence
    from reorder.scoring.report import report
    from reorder.source import Reading
    from workbench.studio.scoring import score_files

    evidence = Evidence(links, target, language, corpus)
    reading = Reading(
        bridge=bridge, parser=parser, tokenized=tokenized, encoding=encoding, workers=workers
    )
    with progress_display() as progress:
        scored = score_files(rules, file, evidence, reading, context.obj, progress)
        figures = report(scored, ablate=ablate, progress=progress)
    if as_json:
        print(json.dumps(figures, ensure_ascii=False))
    else:
        _print_report(figures)


@commands.command()
def learn(
    context: Context,
    file: TextOrTrees,
    links: LinksFile = None,
    target: TargetFile = None,
    language: TargetLanguage = None,
    corpus: CorpusName = None,
    rules: Annotated[
        str | None,
        Option(
            metavar="NAME_OR_FILE",
            help="Rules to keep whole, before the learned ones. [default: the best start, pruned]",
        ),
    ] = None,
    max_rules: Annotated[
        int, Option(min=1, max=1000, help="The most rules, not counting those of --rules.")
    ] = 40,
    bridge: TextBridge = None,
    tokenized: Tokenized = False,
    parser: ParserName = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
    out: OutFile = None,
) -> None:
    """Learn rules from FILE and its translations, and print them as a rule file."""
    from reorder.learning.rule_set import learn_rule_set, sample_of
    from reorder.scoring.evidence import Evidence
    from reorder.source import Reading
    from workbench.studio.scoring import linked_files

    evidence = Evidence(links, target, language, corpus)
    # The sample is parsed in seconds, and each further worker would load a parser of its own.
    reading = Reading(
        bridge=bridge, parser=parser, tokenized=tokenized, encoding=encoding, workers=workers or 1
    )
    with progress_display() as progress:
        named = rules or "identity"
        linked = linked_files(named, file, evidence, reading, context.obj, progress, sample_of)
        learned = learn_rule_set(
            linked.pairs(),
            base=linked.rules if rules else None,
            folder=out.parent if out else Path(),
            max_rules=max_rules,
            progress=progress,
        )
    print_lines([learned.text], out)
    note(learned.summary)


def _print_report(figures: dict[str, Any]) -> None:
    print_table(
        [f"{figures['scored']:,} sentences", "Kendall's tau (-1 to 1)", "Fuzzy score (0 to 1)"],
        [
            ["unchanged", f"{figures['tau_before']:.3f}", f"{figures['fuzzy_before']:.3f}"],
            ["reordered", f"{figures['tau']:.3f}", f"{figures['fuzzy']:.3f}"],
            ["best that the trees allow", f"{figures['ceiling']:.3f}", ""],
        ],
    )
    if rules := figures["rules"]:
        gains = [key for key in ("gain", "lost_without") if key in rules[0]]
        print()
        print_table(
            ["Rule", "Matches", "Helped", "Hurt", *["Gain", "Lost without it"][: len(gains)]],
            (
                [rule["name"], rule["matches"], len(rule["helped"]), len(rule["hurt"])]
                + [f"{rule[key]:+.4f}" for key in gains]
                for rule in rules
            ),
        )
    if disorder := figures["disorder"]:
        print()
        print_table(
            ["Remaining disorder", "Tau lost", "Wrong", "Right", "Worst sentence"],
            (
                [row["name"], f"{row['loss']:.4f}", row["wrong"], row["right"], row["sentences"][0]]
                for row in disorder
            ),
        )
    for remark in figures["remarks"]:
        note(remark)
