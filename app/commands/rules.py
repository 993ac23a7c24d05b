"""Commands that show and check rule sets."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option, Typer

from app.commands.options import Encoding, Tokenized
from app.commands.tree_options import (
    OptionalTextOrTrees,
    ParserName,
    RulesArgument,
    TextBridge,
    Workers,
)
from app.console import note, print_lines, progress_display
from corpus.languages import DEFAULT_BRIDGE, find_language

if TYPE_CHECKING:
    from reorder.language.syntax import RuleSet

commands = Typer()

SchemeName = Annotated[
    str | None, Option("--trees", metavar="SCHEME", help="Which of a shipped set's files to take.")
]


@commands.command("list")
def list_sets(bridge: TextBridge = None) -> None:
    """List the shipped rule sets, and the trees that each has a file for."""
    from reorder.language.shipped import shipped_for, shipped_rule_sets
    from reorder.parsers.choice import usual_schemes

    language = find_language(bridge or "")
    sets = shipped_for([language.code], usual_schemes(language)) if bridge else shipped_rule_sets()
    print_lines(f"{each.name:<14}{each.scheme or 'any':<10}{each.description}" for each in sets)


@commands.command()
def show(rules: RulesArgument, trees: SchemeName = None, bridge: TextBridge = None) -> None:
    """Print a rule set, to read or to start your own from."""
    print_lines([_loaded(rules, bridge, trees).text.rstrip()])


@commands.command()
def labels(
    scheme: Annotated[
        str | None, Argument(help="spacy, ud, penn, tiger or spacy-de. [default: the bridge's]")
    ] = None,
    bridge: TextBridge = None,
) -> None:
    """List a scheme's labels with their meanings."""
    from reorder.parsers.choice import usual_schemes
    from reorder.scheme import find_scheme

    scheme = scheme or usual_schemes(find_language(bridge or DEFAULT_BRIDGE))[0]
    print_lines(
        f"{kind:<10}{label:<12}{meaning}"
        for kind, meanings in find_scheme(scheme).labels.items()
        for label, meaning in meanings.items()
    )


@commands.command()
def check(
    rules: RulesArgument,
    file: OptionalTextOrTrees = None,
    bridge: TextBridge = None,
    tokenized: Tokenized = False,
    parser: ParserName = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Point out unknown labels and, given FILE, rules that never fire. Status 1 if any."""
    from reorder.language.checks import check_on_trees, check_rules
    from reorder.source import Reading, rules_and_trees

    reading = Reading(
        bridge=bridge, parser=parser, tokenized=tokenized, encoding=encoding, workers=workers
    )
    with progress_display() as progress:
        if file is None:
            remarks = check_rules(rule_set := _loaded(rules, bridge))
        else:
            rule_set, trees = rules_and_trees(rules, file, reading, progress=progress)
            remarks = check_on_trees(rule_set, trees)
    print_lines(map(str, remarks))
    note(f"Rules: {len(rule_set.rules)}. Remarks: {len(remarks)}.")
    raise Exit(bool(remarks))


@commands.command("test")
def run_tests(
    context: Context,
    rules: RulesArgument,
    trees: SchemeName = None,
    bridge: TextBridge = None,
    parser: ParserName = None,
) -> None:
    """Run a rule set's `expect` examples. Status 1 if one fails."""
    from experiment.workspace.corrections import read_corrections
    from experiment.workspace.finding import workspace_of
    from reorder.examples import example_trees, run_examples
    from reorder.parsers.choice import find_parser, parser_for

    with progress_display() as progress:
        model = find_parser(parser, progress=progress) if parser else None
        rule_set = _loaded(rules, bridge, trees, model.schemes if model else [])
        parsed = example_trees(rule_set, model and parser_for(rule_set, parser), progress=progress)
    if workspace := context.obj or workspace_of(Path(rules)):  # as in its studio
        corrections = cache(partial(read_corrections, workspace / "corrections"))
        parsed = [corrections(t.scheme or rule_set.scheme).tree_for(t) for t in parsed]
    verdicts = run_examples(rule_set, parsed)
    failed = [verdict for verdict in verdicts if not verdict.passed]
    print_lines(
        f"{rule_set.file}, line {example.line}: {example.source}\n"
        f"  expected: {example.expected}\n  actual:   {actual}"
        for example, _, actual, _ in failed
    )
    note(f"Examples that pass: {len(verdicts) - len(failed)} of {len(verdicts)}.")
    raise Exit(bool(failed))


def _loaded(
    rules: str, bridge: str | None, trees: str | None = None, schemes: Sequence[str] = ()
) -> "RuleSet":
    """The set's file for the scheme `trees`, or else for a parser's `schemes` or for the bridge."""
    from reorder.language.loader import load_rules
    from reorder.parsers.choice import usual_schemes
    from reorder.scheme import find_scheme

    language, schemes = find_language(bridge or ""), [find_scheme(trees).name] if trees else schemes
    return load_rules(rules, schemes=schemes, likely=usual_schemes(language)).for_language(language)
