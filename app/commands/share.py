"""`share`: a project in one file, and a run's training text for other toolkits."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option, Typer

from app.commands.job_views import job_from, workspace_from
from app.console import note, print_lines, progress_display

commands = Typer()
share = Typer(help="Pass on a project, or a run's training text.", no_args_is_help=True)
commands.add_typer(share, name="share")


@share.command()
def pack(
    context: Context,
    corpus: Annotated[str, Argument(help="A corpus's name, or its TOML file.")],
    out: Annotated[Path, Option(help="The file to write, such as turkish.reorderlab.")],
    run: Annotated[
        list[str] | None, Option(help="A finished run's name or folder. Repeatable.")
    ] = None,
    rules: Annotated[
        list[str] | None,
        Option(help="A saved rule set. Repeatable. [default: all that suit the corpus]"),
    ] = None,
) -> None:
    """Pack a corpus with its language, rules, lexicon, corrections and chosen runs."""
    from experiment.sharing.packing import pack_project

    runs = [_run_from(context, name) for name in run or ()]
    with progress_display() as progress:
        packed = pack_project(
            workspace_from(context), corpus, out, rules=rules or None, runs=runs, progress=progress
        )
    parts = ", ".join([f"the corpus {packed.corpus}", *packed.rules, *packed.runs])
    note(f"Wrote {out} ({out.stat().st_size / 1e6:.1f} MB) with {parts}.")


@share.command("open")
def open_pack(
    context: Context, file: Annotated[Path, Argument(help="What `share pack` wrote.")]
) -> None:
    """Add a packed project to the workspace. Nothing that is there is replaced."""
    from experiment.sharing.opening import open_project
    from experiment.workspace.folder import Workspace

    with progress_display() as progress:
        opened = open_project(Workspace.open(workspace_from(context).root), file, progress)
    print_lines(opened.report)


@share.command()
def pairs(
    context: Context,
    run: Annotated[str, Argument(help="A finished run's name or folder.")],
    out: Annotated[Path, Option(help="A new folder.")],
    system: Annotated[str | None, Option(help="[default: the best on dev]")] = None,
    form: Annotated[
        Literal["text", "tsv", "jsonl"],
        Option("--format", help="Parallel text, TSV, or JSON lines as Hugging Face keeps pairs."),
    ] = "text",
) -> None:
    """Export a system's real and synthetic training pairs, with dev and test."""
    from experiment.sharing.training_pairs import export_pairs
    from experiment.translating.translator import find_cell

    folder = _run_from(context, run)
    counts = export_pairs(folder, cell := find_cell(folder, system), form, out)
    sizes = ", ".join(f"{part} {count:,}" for part, count in counts.items())
    note(f"Wrote the pairs of {cell.system} to {out}: {sizes}.")


def _run_from(context: Context, name: str) -> Path:
    return Path(name) if Path(name).is_dir() else job_from(context, name).run
