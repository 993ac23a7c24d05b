"""Commands that show and check rule sets."""

from functools import cache, partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from app.commands.options import Encoding, Tokenized
from app.commands.tree_options import OptionalTextOrTrees, ParserName, RulesArgument, Workers
from app.console import note, print_lines, progress_display

commands = Typer()

SchemeName = Annotated[
    str | None, Option("--trees", metavar="SCHEME", help="Which of a shipped set's files to take.")
]


@commands.command("list")
def list_sets() -> None:
    """List the shipped rule sets, and the trees that each has a file for."""
    from reorder.language.shipped import shipped_rule_sets

    print_lines(
        f"{each.name:<14}{each.scheme or 'any':<10}{each.description}"
        for each in shipped_rule_sets()
    )


@commands.command()
def show(rules: RulesArgument, trees: SchemeName = None) -> None:
    """Print a rule set, to read or to start your own from."""
    from reorder.language.loader import load_rules
    from reorder.scheme import find_scheme

    schemes = [find_scheme(trees).name] if trees else []
    print_lines([load_rules(rules, schemes=schemes).text.rstrip()])


@commands.command()
def labels(
    scheme: Annotated[str, Argument(help="spacy, ud, penn, tiger or spacy-de.")] = "spacy",
) -> None:
    """List a scheme's labels with their meanings."""
    from reorder.scheme import find_scheme

    print_lines(
        f"{kind:<10}{label:<12}{meaning}"
        for kind, meanings in find_scheme(scheme).labels.items()
        for label, meaning in meanings.items()
    )


@commands.command()
def check(
    rules: RulesArgument,
    file: OptionalTextOrTrees = None,
    tokenized: Tokenized = False,
    parser: ParserName = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Point out unknown labels and, given FILE, rules that never fire. Status 1 if any."""
    from reorder.language.checks import check_on_trees, check_rules
    from reorder.language.loader import load_rules
    from reorder.source import Reading, rules_and_trees

    reading = Reading(parser=parser, tokenized=tokenized, encoding=encoding, workers=workers)
    with progress_display() as progress:
        if file is None:
            remarks = check_rules(rule_set := load_rules(rules))
        else:
            rule_set, trees = rules_and_trees(rules, file, reading, progress=progress)
            remarks = check_on_trees(rule_set, trees)
    print_lines(map(str, remarks))
    note(f"Rules: {len(rule_set.rules)}. Remarks: {len(remarks)}.")
    raise Exit(bool(remarks))


@commands.command("test")
def run_tests(
    context: Context, rules: RulesArgument, trees: SchemeName = None, parser: ParserName = None
) -> None:
    """Run a rule set's `expect` examples. Status 1 if one fails."""
    from experiment.workspace.corrections import read_corrections
    from experiment.workspace.finding import workspace_of
    from reorder.examples import example_trees, run_examples
    from reorder.language.loader import load_rules
    from reorder.parsers.choice import find_parser, parser_for
    from reorder.scheme import find_scheme

    with progress_display() as progress:
        model = find_parser(parser, progress=progress) if parser else None
        schemes = [find_scheme(trees).name] if trees else model.schemes if model else []
        rule_set = load_rules(rules, schemes=schemes)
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
