"""The terminal: results on stdout, progress and notes on stderr."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from time import monotonic

import typer

from corpus.files import replacing, write_lines
from corpus.progress import Note, Progress, Step


def note(text: str) -> None:
    print(text, file=sys.stderr)


def confirm(question: str) -> bool:
    """Ask at a terminal, where a no ends the command. False if there is nobody to ask."""
    return sys.stdin.isatty() and typer.confirm(question, abort=True, err=True)


def print_lines(lines: Iterable[str], out: Path | None = None) -> None:
    """Write all of `lines` to `out` or stdout, or nothing if making them fails midway."""
    if out is not None:
        write_lines(out, lines)
        return
    with TemporaryFile("w+", encoding="utf-8", newline="\n") as held:
        held.writelines(f"{line}\n" for line in lines)
        held.seek(0)
        copyfileobj(held, sys.stdout)


def print_bytes(content: bytes, out: Path | None = None) -> None:
    if out is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(content)
        return
    with replacing(out) as scratch:
        scratch.write_bytes(content)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns. The first is text; the others are figures."""
    from rich.cells import cell_len

    table = [[str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        figures = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        print("  ".join([row[0] + gaps[0], *figures]).rstrip())


@contextmanager
def progress_display() -> Iterator[Progress]:
    """Progress bars with the time left on a terminal; one line for each task in a log."""
    noted: set[str] = set()
    with _bars() if sys.stderr.isatty() else nullcontext(_log()) as show:

        def progress(event: Step | Note) -> None:
            if isinstance(event, Note):
                if event.text in noted:  # a stage repeats its notes each time that it is asked for
                    return
                noted.add(event.text)
            show(event)

        yield progress


def _log() -> Progress:
    last_shown: dict[str, float] = {}

    def show(event: Step | Note) -> None:
        if isinstance(event, Note):
            note(event.text)
        # Quick tasks stay silent, so that scripts see only what matters.
        elif monotonic() - last_shown.setdefault(event.task, monotonic()) > 15:
            last_shown[event.task] = monotonic()
            share = f"{event.done:,}" + (f"/{event.total:,}" if event.total else "")
            note(f"{event.task}: {share}  {event.figures_in_words}".rstrip())

    return show


@contextmanager
def _bars() -> Iterator[Progress]:
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        rich.TimeRemainingColumn(elapsed_when_finished=True),
        rich.TextColumn("{task.fields[figures]}", markup=False),
    )
    tasks: dict[str, rich.TaskID] = {}
    with rich.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bars:

        def show(event: Step | Note) -> None:
            if isinstance(event, Note):
                bars.console.print(event.text, markup=False, highlight=False, emoji=False)
                return
            if event.task not in tasks:
                tasks[event.task] = bars.add_task(event.task, total=event.total, figures="")
            bars.update(
                tasks[event.task],
                completed=event.done,
                total=event.total,
                figures=event.figures_in_words,
            )

        yield show
