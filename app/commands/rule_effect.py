"""The command that checks whether rules help translation."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option, Typer

from app.commands.options import AsJson, Cores
from app.commands.tree_options import ParserName, RulesArgument
from app.console import note, progress_display

if TYPE_CHECKING:
    from experiment.check.change import Change

commands = Typer()


@commands.command()
def compare(
    context: Context,
    rules: RulesArgument,
    corpus: Annotated[
        str, Option(metavar="NAME_OR_FILE", help="A corpus's name, or its corpus.toml.")
    ],
    against: Annotated[
        str | None, Option(metavar="NAME_OR_FILE", help="Other rules. [default: no rules]")
    ] = None,
    pairs: Annotated[
        int | None, Option(min=1, help="Train on at most this many pairs. [default: 10,000]")
    ] = None,
    parser: ParserName = None,
    as_json: AsJson = False,
    cores: Cores = None,
) -> None:
    """Check quickly whether the rules help translation: the change in chrF++ on dev."""
    from corpus.errors import InputError
    from experiment.check.change import change_between
    from experiment.check.translation import MAX_PAIRS, TranslationCheck
    from experiment.workspace.corpora import load_corpus
    from experiment.workspace.finding import workspace_of
    from experiment.workspace.folder import DEFAULT_WORKSPACE, Workspace
    from experiment.workspace.parsers import chosen_parser
    from reorder.parsers.choice import rules_for
    from runtime.cache import Cache
    from runtime.workers import available_cores
    from workbench.studio.correcting import corrections_folder

    home = Workspace(context.obj or workspace_of(Path(rules), Path(corpus)) or DEFAULT_WORKSPACE)
    data = load_corpus(corpus, home)
    bridge = data.languages.bridge
    named = parser or chosen_parser(home, bridge)
    ours, theirs = rules_for(rules, bridge, named), against and rules_for(against, bridge, named)
    check = TranslationCheck(data, named, corrections_folder(home), pairs or MAX_PAIRS)
    if theirs and check.language_of(theirs) != check.language_of(ours):
        raise InputError("These two rule sets reorder different languages. Choose others.")
    with progress_display() as progress:
        cache = Cache(progress=progress, cores=cores or available_cores())
        after = check.translated(cache, ours)
        before = check.translated(cache, theirs or ours, apply=bool(theirs))
    change = change_between(before, after)
    if as_json:
        print(json.dumps(change.as_json(), ensure_ascii=False))
    else:
        _print_change(change, against or "no rules")
    note(after.method)


def _print_change(change: "Change", baseline: str) -> None:
    spread = "too few sentences for an interval"
    if change.interval:
        spread = "95% interval {:+.2f} to {:+.2f}".format(*change.interval)
    print(change.verdict(baseline))
    print(
        f"{change.change:+.2f} chrF++ ({spread}), from {change.baseline:.2f} to {change.score:.2f}"
    )
    for title, rows in ("Most worsened", change.worsened), ("Most improved", change.improved):
        if rows:
            print(f"\n{title}")
        for row in rows:
            print(f"{row.change:+7.2f}  {row.sentence}")
            print(f"  before     {row.reordered_before}\n          →  {row.translation_before}")
            print(f"  now        {row.reordered}\n          →  {row.translation}")
            print(f"  reference  {row.reference}")
