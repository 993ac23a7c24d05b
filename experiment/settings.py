"""Typed settings in TOML files, with mistakes reported by line."""

import dataclasses
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, TypeVar, get_args

import tomli_w
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from corpus.errors import InputError, suggest
from corpus.files import write_text
from corpus.text import read_lines
from runtime.sections import Section

S = TypeVar("S", bound=Section)


def read_settings(path: Path, section: type[S]) -> S:
    lines = list(read_lines(path, held=True))
    try:
        table = tomllib.loads("\n".join(lines) + "\n")
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line, column = [*map(int, re.findall(r"\d+", place)), len(lines), 1][:2]
        found = "".join(lines[line - 1 : line])[column - 1 : column]
        if not found.isascii():  # a word processor's quotes and spaces look like the right ones
            cause += f" ({unicodedata.name(found, 'an odd character').lower()})"
        advice = "Put text in straight quotes, and a path with backslashes in 'single' ones."
        raise InputError(f"not valid TOML: {cause}. {advice}", path, line, column) from None
    except RecursionError:
        raise InputError("lists or tables are nested too deeply.", path) from None
    return validated(table, section, file=path, lines=lines)


def validated(
    table: Mapping[str, Any],
    section: type[S],
    *,
    file: Path | None = None,
    lines: Sequence[str] = (),
) -> S:
    """Check settings from a file, a form or Python. The first mistake raises `InputError`."""
    try:
        context = {"folder": file.parent, "file": file} if file else None
        return section.model_validate(table, context=context)
    except ValidationError as error:
        # A misspelt key also leaves its right spelling missing: name the cause.
        first = min(error.errors(), key=lambda details: details["type"] == "missing")
        place = [key for key in first["loc"] if isinstance(key, int) or key.isidentifier()]
        keys = [key for key in place if isinstance(key, str)]
        raise InputError(_explain(first, keys, section), file, _line_of(place, lines)) from None
    except InputError as error:
        if error.file:
            raise
        named = re.findall(r"^\w+", error.message)  # a dataclass's own check starts with the key
        raise InputError(error.message, file, _line_of(named, lines)) from None


def read_assignment(text: str, example: str) -> tuple[str, Any]:
    """`KEY = VALUE` as in TOML, but a word needs no quotes. An empty value gives None."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise InputError(f"'{text.strip()}' changes no setting. Write it like {example}.")
    return key, _value(value) if value else None


def format_settings(settings: Section, context: Mapping[str, Path] | None = None) -> str:
    table = settings.model_dump(mode="json", exclude_none=True, context=context)
    return tomli_w.dumps(table, multiline_strings=True)


def write_settings(path: Path, settings: Section, *, root: Path | None = None) -> None:
    """Save `settings`. Files under `root` are named relative to `path`."""
    context = {"root": root, "folder": path.parent} if root else None
    write_text(path, format_settings(settings, context))


def _value(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
            return [_value(word.strip()) for word in text[1:-1].split(",")]  # shells eat quotes
        return text


def _explain(error: ErrorDetails, keys: list[str], section: type[Section]) -> str:
    name = ".".join(keys)
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        key = str(error["loc"][-1])
        return f"'{key}' is not a setting here. {suggest(key, _keys_under(section, keys[:-1]))}"
    if error["type"] == "missing":
        return f"the setting '{name}' is missing. Add it."
    if error["type"] == "value_error":
        return f"{name}: {error['ctx']['error']}".removeprefix(": ")
    return f"{name} is {error['input']!r}. {error['msg'].replace('Input', 'It', 1)}."


def _keys_under(kind: Any, keys: Sequence[str]) -> Iterator[str]:
    fields: dict[str, Any] = getattr(kind, "__pydantic_fields__", {})
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        yield from (field.name for field in dataclasses.fields(kind))
    elif not fields:
        for inner in get_args(kind):
            yield from _keys_under(inner, keys)
    elif not keys:
        yield from fields
    elif keys[0] in fields:
        yield from _keys_under(fields[keys[0]].annotation, keys[1:])


def _line_of(keys: Sequence[str | int], lines: Sequence[str]) -> int | None:
    """The line of the innermost key that can be found. `tomllib` keeps no positions."""
    found = None
    for key in keys:
        later = list(enumerate(lines, 1))[(found or 1) - 1 :]
        if isinstance(key, str):
            mention = re.compile(rf"^[^#]*(?<![\w-]){key}\s*[=.\]]")
            found = next((number for number, line in later if mention.match(line)), found)
        elif found:
            found = next(islice(_tables_of_list(later), key, None), found)
    return found


def _tables_of_list(lines: list[tuple[int, str]]) -> Iterator[int]:
    """Where each table starts, in the list that starts on the first of these numbered lines."""
    (_, first), *rest = lines
    if first.lstrip().startswith("[["):
        return (number for number, line in lines if line.strip() == first.strip())
    inside = takewhile(lambda row: row[1].lstrip()[:1] in "{#", rest)
    return (number for number, line in inside if line.lstrip().startswith("{"))
