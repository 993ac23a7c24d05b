"""No command writes over one of its inputs. Every command gets this check from `app/cli.py`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from typer import Typer
from typer.core import TyperCommand

from corpus.errors import InputError
from corpus.files import check_input, writing_to

OUTPUTS = ("out", "html", "csv", "latex", "review")
"""The parameters that name what a command writes. Every other path is an input."""


class GuardedCommand(TyperCommand):
    def invoke(self, ctx: Any) -> Any:
        """Files that only an input names are checked by whatever reads that input."""
        outputs = [ctx.params[name] for name in OUTPUTS if ctx.params.get(name)]
        _check_distinct(outputs)
        with writing_to(outputs):
            for path in _inputs(ctx.params):
                for file in _files_of(path) if any(map(Path.is_file, outputs)) else ():
                    check_input(file)
            return super().invoke(ctx)


def guard(commands: Typer) -> None:
    for command in commands.registered_commands:
        command.cls = GuardedCommand
    for group in commands.registered_groups:
        if group.typer_instance:
            guard(group.typer_instance)


def _check_distinct(outputs: list[Path]) -> None:
    """Names that differ only in case count as one, as they do on Windows and macOS."""
    names = [str(path.resolve()).casefold() for path in outputs]
    for index, name in enumerate(names):
        if name in names[:index]:
            cause = "this file is named twice, so one output would be lost. Choose another."
            raise InputError(cause, outputs[index])


def _inputs(parameters: Mapping[str, Any]) -> Iterator[Path]:
    for name, value in parameters.items():
        if name == "parser" and value:  # a model's name or folder
            yield Path(value.removeprefix("benepar:"))
        elif name not in OUTPUTS:
            values = value if isinstance(value, list | tuple) else [value]
            yield from (each for each in values if isinstance(each, Path))


def _files_of(path: Path) -> list[Path]:
    """A run knows its own files, so a report may be written beside them again and again."""
    if not path.is_dir():
        return [path]
    from experiment.results import SETTINGS, is_run
    from experiment.run_files import read_record

    if is_run(path):
        return [path / SETTINGS, *(path / name for name, _ in read_record(path))]
    return list(path.rglob("*"))
