"""The `reorderlab` command."""

import io
import sys
from pathlib import Path
from typing import Annotated

from typer import Context, Exit, Option, Typer

from app.commands import compare, data, jobs, lexicon, models, reorder, run, share, tokenize, trash
from app.console import note
from app.guard import guard
from corpus.errors import InputError
from corpus.files import explained
from runtime.garbage import collect_rarely

cli = Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (run, jobs, reorder, data, tokenize, lexicon, models, compare, share, trash):
    cli.add_typer(module.commands)
guard(cli)


@cli.callback(invoke_without_command=True)
def workbench(
    context: Context,
    workspace: Annotated[
        Path | None,
        Option(help="The folder for your rules, data and runs. [default: ~/Reorderlab]"),
    ] = None,
    port: Annotated[
        int | None, Option(min=1, max=65535, help="[default: 8501, or the next free]")
    ] = None,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """Reordering rules for low-resource translation. With no command, opens the workbench."""
    if version:
        from importlib import metadata

        print(f"reorderlab {metadata.version('reorderlab')}")
        raise Exit
    context.obj = workspace
    if context.invoked_subcommand is None:
        from app.server.launch import serve

        serve(workspace, port)


def main() -> None:
    collect_rarely()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    try:
        cli(prog_name="reorderlab")
    except InputError as error:
        note(f"Error: {error.for_terminal}")
        sys.exit(2)
    except OSError as error:  # a full disk, a folder that cannot be written
        note(f"Error: {explained(error).for_terminal}")
        sys.exit(2)
