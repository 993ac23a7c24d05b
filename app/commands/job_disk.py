"""The `jobs` commands for disk use and clean-up."""

from dataclasses import asdict
from json import dumps
from typing import Annotated

from typer import Context, Option, Typer

from app.commands.job_views import workspace_from
from app.commands.options import AsJson
from app.console import note, print_table

commands = Typer()


@commands.command()
def disk(context: Context, json: AsJson = False) -> None:
    """What takes room on the disk, and what `clean` would delete."""
    from app.job_text import disk_rows
    from experiment.disk.cleanup import disk_use

    use = disk_use(workspace_from(context))
    if json:
        print(dumps(asdict(use), indent=2, ensure_ascii=False))
        return
    print_table(["", "Size", "By clean-up"], disk_rows(use))
    for file in use.uploads:
        print(f"No longer used: {file}")


@commands.command()
def clean(
    context: Context,
    finished: Annotated[
        bool, Option("--finished", help="Also the cache of finished runs. They stay whole.")
    ] = False,
    uploads: Annotated[
        bool, Option("--uploads", help="Move uploads that nothing names to the trash.")
    ] = False,
) -> None:
    """Delete the cache entries that no run and no live process has used, and left-overs."""
    from app.job_text import size
    from experiment.disk.cleanup import clean_up

    freed = clean_up(workspace_from(context), finished=finished, uploads=uploads)
    note(f"Freed {size(freed)}.")
