"""Checking an unpacked project from a stranger, before any of it enters the workspace."""

import json
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from corpus.errors import InputError
from corpus.text import read_whole
from experiment.config import Experiment
from experiment.jobs.inputs import map_paths
from experiment.results import RESULTS, SETTINGS, read_results
from experiment.settings import validated
from experiment.sharing.corrections import checked_files
from experiment.sharing.layout import CORRECTIONS, content_key, leads_out
from experiment.sharing.rule_files import with_includes
from experiment.text.sources import KNOWN
from experiment.workspace import uploads
from reorder.language.loader import PUBLISHED_PARSER, load_rules, read_rule_text
from reorder.language.shipped import SUFFIX
from runtime.sections import Section

S = TypeVar("S", bound=Section)

_NO_PATHS = ("notes", "languages", "name", "signatures", "cased_signatures")  # of the results


def checked_settings(file: Path, section: type[S]) -> S:
    """They may name files in their own folder and under `files/`, and no others."""
    try:
        table = tomllib.loads(read_whole(file))
    except (tomllib.TOMLDecodeError, RecursionError):
        raise InputError("this is not valid TOML.", file) from None
    data = table.get("data", table)
    if not isinstance(data, dict):
        raise _outside(data, file)
    for side in ("language", "bridge"):
        if isinstance(own := data.get(side), dict) and "file" in own:
            raise _outside(own["file"], file)
    if "source_language" in data and isinstance(data.setdefault("language", {}), dict):
        data["language"]["propose"] = False  # proposing would read the files that it names
    known = (text.removeprefix(KNOWN) for text in _strings(table) if text.startswith(KNOWN))
    _check_inside([*known, *_strings(table.get("model"))], file)
    settings, allowed = validated(table, section, file=file), file.parents[2] / uploads.FOLDER

    def check(path: Path) -> None:
        if not (path.is_relative_to(file.parent) or path.is_relative_to(allowed)):
            raise _outside(path.name, file)

    map_paths(settings.model_dump(), check)
    drawn = getattr(getattr(getattr(settings, "data", settings), "split", None), "file", None)
    if drawn and not drawn.is_relative_to(file.parent):  # this one may come to be written
        raise _outside(drawn.name, file)
    return settings


def check_run(run: Path) -> None:
    results, experiment = read_results(run), checked_settings(run / SETTINGS, Experiment)
    stored = json.loads((run / RESULTS).read_bytes())
    _check_inside(_strings({k: v for k, v in stored.items() if k not in _NO_PATHS}), run / RESULTS)
    cells = [*results.runs, *results.systems.values()]
    for parser in experiment.parser, *(c.preordering.parser for c in cells if c.preordering):
        if parser and not PUBLISHED_PARSER.fullmatch(parser):
            raise InputError(
                f"its parser '{parser}' is not a published one, so could be code.", run
            )
    for file in [*run.rglob(f"*{SUFFIX}"), *experiment.rules]:
        if isinstance(file, Path) and file.exists():
            _check_includes(file)


def check_the_rest(root: Path) -> None:
    files = sorted(root.glob(f"rules/*{SUFFIX}"))
    for check in (_check_includes, load_rules):
        for file in files:
            check(file)
    list(checked_files(root / CORRECTIONS))
    for path in root.glob(f"{uploads.FOLDER}/*/*"):
        if content_key(path) != path.parent.name:
            raise InputError("this has been changed since it was packed.", path)


def _check_includes(file: Path) -> None:
    def checked(name: str) -> str:
        _check_inside([name], file)
        return name

    with_includes(read_rule_text(file), file, checked)


def _check_inside(paths: Iterable[str], file: Path) -> None:
    for path in filter(leads_out, paths):
        raise _outside(path, file)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)


def _outside(path: object, file: Path) -> InputError:
    return InputError(f"it names '{path}', which is outside the project.", file)
