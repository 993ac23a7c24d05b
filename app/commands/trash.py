"""`trash`: what was removed from a workspace, and the way back."""

from json import dumps
from typing import Annotated

from typer import Argument, Context, Typer

from app.commands.job_views import workspace_from
from app.commands.options import AsJson, Yes
from app.console import confirm, note, print_lines
from corpus.errors import InputError

commands = Typer()
trash = Typer(help="List, restore or delete what you removed.", no_args_is_help=True)
commands.add_typer(trash, name="trash")


@trash.command("list")
def list_removals(context: Context, json: AsJson = False) -> None:
    """Each removal's key, time and description, the newest first."""
    from experiment.workspace.trash import removals

    rows = [
        {
            "key": each.folder.name,
            "time": f"{each.time.astimezone():%Y-%m-%d %H:%M}",
            "label": each.label,
        }
        for each in removals(workspace_from(context))
    ]
    if json:
        print(dumps(rows, ensure_ascii=False))
    elif rows:
        print_lines("\t".join(row.values()) for row in rows)
    else:
        note("The trash is empty.")


@trash.command()
def restore(
    context: Context,
    name: Annotated[str, Argument(help="The name of what was removed, or its key in the list.")],
) -> None:
    """Put back something that was removed."""
    from experiment.workspace.trash import removals, restore

    workspace = workspace_from(context)
    found = [r for r in removals(workspace) if name == r.folder.name or f"'{name}'" in r.label]
    if len(found) != 1:
        cause = f"The trash holds {len(found) or 'no'} things called '{name}'."
        raise InputError(f"{cause} Give one of the keys that `reorderlab trash list` prints.")
    restore(workspace, found[0])
    note(f"Restored {found[0].label}.")


@trash.command()
def empty(context: Context, yes: Yes = False) -> None:
    """Delete all that is in the trash, for good."""
    from experiment.workspace.trash import empty_trash, removals

    found = removals(workspace := workspace_from(context))
    if found and not yes:
        labels = ", ".join(removal.label for removal in found)
        if not confirm(f"Delete {labels} for good?"):
            raise InputError(f"This would delete {labels} for good. Add --yes if you mean that.")
    empty_trash(workspace, found)
    note("The trash is empty.")
