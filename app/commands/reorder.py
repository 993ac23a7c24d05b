"""Commands that parse, search and reorder a file."""

from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from app.commands import profile, rule_effect, rule_scores, rules
from app.commands.options import Encoding, OutFile, Tokenized
from app.commands.tree_options import ParserName, RulesOption, TextBridge, TextOrTrees, Workers
from app.console import note, print_lines, progress_display
from corpus.errors import InputError

commands = Typer()
_rule_commands = Typer(
    help="Show, check, test, score, learn and compare rule sets.", no_args_is_help=True
)
_rule_commands.add_typer(rules.commands)
_rule_commands.add_typer(profile.commands)
_rule_commands.add_typer(rule_scores.commands)
_rule_commands.add_typer(rule_effect.commands)
commands.add_typer(_rule_commands, name="rules")


@commands.command()
def reorder(
    file: TextOrTrees,
    rules: RulesOption,
    bridge: TextBridge = None,
    tokenized: Tokenized = False,
    output: Annotated[
        Literal["text", "order"],
        Option(help="The words, or their old positions (from 0) in the new order."),
    ] = "text",
    parser: ParserName = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
    out: OutFile = None,
) -> None:
    """Reorder text or trees by a rule set: one line out for each line or tree in."""
    from reorder.engine.reorderer import Reorderer
    from reorder.formats.files import tree_format
    from reorder.language.checks import check_rules
    from reorder.source import Reading, rules_and_trees

    if output == "order" and not (tokenized or tree_format(file)):
        raise InputError("Positions only make sense for tokens that you gave. Add --tokenized.")
    reading = Reading(
        bridge=bridge, parser=parser, tokenized=tokenized, encoding=encoding, workers=workers
    )
    with progress_display() as progress:
        rule_set, trees = rules_and_trees(rules, file, reading, progress=progress)
        for remark in check_rules(rule_set):
            note(str(remark))
        sentences = map(Reorderer(rule_set).apply, trees)
        if output == "order":
            print_lines((" ".join(map(str, sentence.order)) for sentence in sentences), out)
        else:
            print_lines((sentence.text for sentence in sentences), out)


@commands.command()
def parse(
    file: TextOrTrees,
    to: Annotated[
        Literal["conllu", "bracketed", "stored"] | None,
        Option(
            "--format",
            help="`stored` (.jsonl) is the quickest to read again. "
            "[default: by the suffix of --out, or conllu]",
        ),
    ] = None,
    bridge: TextBridge = None,
    tokenized: Tokenized = False,
    entities: Annotated[bool, Option("--entities", help="Find entity types too.")] = False,
    parser: ParserName = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
    out: OutFile = None,
) -> None:
    """Parse text, or convert trees. The other commands take the result in place of the text."""
    from corpus.text import format_of
    from reorder.formats.files import FORMATS, format_trees
    from reorder.source import Reading, trees_in

    reading = Reading(
        bridge=bridge,
        parser=parser,
        tokenized=tokenized,
        encoding=encoding,
        workers=workers,
        entities=entities,
    )
    with progress_display() as progress:
        trees = trees_in(file, reading, progress=progress)
        print_lines(format_trees(trees, to or FORMATS.get(format_of(out or Path()), "conllu")), out)


@commands.command()
def search(
    pattern: Annotated[str, Argument(help="As after `at` in a rule: 'VB* with dative with dobj'.")],
    file: TextOrTrees,
    bridge: TextBridge = None,
    tokenized: Tokenized = False,
    parser: ParserName = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
    out: OutFile = None,
) -> None:
    """Find a tree pattern. Prints the sentence's number and the matching phrase in [brackets]."""
    from reorder.engine.finder import Finder
    from reorder.language.checks import check_pattern
    from reorder.language.loader import parse_pattern
    from reorder.language.syntax import reads_entities
    from reorder.scheme import TREES_SAMPLED
    from reorder.source import Reading, trees_in

    wanted = parse_pattern(pattern)
    reading = Reading(
        bridge=bridge,
        parser=parser,
        tokenized=tokenized,
        encoding=encoding,
        workers=workers,
        entities=reads_entities(wanted),
    )
    with progress_display() as progress:
        finder = Finder(wanted)
        stream = trees_in(file, reading, progress=progress)
        sample = list(islice(stream, TREES_SAMPLED))
        for remark in check_pattern(wanted, sample):
            note(remark.message)
        trees = enumerate(chain(sample, stream), 1)
        hits = ((number, tree, node) for number, tree in trees for node in finder.find(tree))
        print_lines((f"{n}\t{_marked(t.tokens, t.spans()[at])}" for n, t, at in hits), out)


def _marked(words: list[str], span: range) -> str:
    phrase = " ".join(words[span.start : span.stop])
    return " ".join([*words[: span.start], f"[{phrase}]", *words[span.stop :]])
