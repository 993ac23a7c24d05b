"""JSON lines, or a JSON array: one row for each record, and one column for each key."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpus.errors import InputError
from corpus.limits import MAX_NESTING, check_columns, check_held, check_length
from corpus.tables.row import Row
from corpus.text import read_unbroken

Key = tuple[str, ...]

_PAIR = "translation"  # Hugging Face keeps the sides under this key
_WRAPPERS = ("data", "rows", "records", "pairs", "sentences", "translations")
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
_START = re.compile(r"[^\s,\ufeff]")
_REMARK = re.compile(r"(?://|#|```).*\s*")
_ARRAY = re.compile(r"\[\s*[\[{]")
_NO_CHARACTER = re.compile("[\0\ud800-\udfff]")


def json_rows(path: Path, encoding: str) -> tuple[list[str], list[Row]]:
    """The headings and the rows. A side that is null or missing is empty."""
    columns, records = dict[Key, int](), list[tuple[int, dict[Key, str]]]()
    text = re.sub("\r\n?", "\n", read_unbroken(path, encoding=encoding))
    for line, value in _values(text, path):
        for record in _records(value):
            cells = dict(_cells(record, (), path, line))
            for key in cells:
                columns.setdefault(key, len(columns))
            check_columns(len(columns), path, line)
            check_held(len(records), 0, path)
            # Several records may share a line, but no two rows share a number.
            records.append((max(line, records[-1][0] + 1 if records else 0), cells))
    rows = [Row(line, [cells.get(key, "") for key in columns]) for line, cells in records]
    return _headings(list(columns)), rows


def _values(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    """The items of an outer array are taken one by one, so that each has its line."""
    is_open, at, line, counted = False, 0, 1, 0
    while start := _START.search(text, at):
        at = start.start()
        line, counted = line + text.count("\n", counted, at), at
        if remark := _REMARK.match(text, at):
            at = remark.end()
            continue
        if text[at] == "]" if is_open else _ARRAY.match(text, at):
            at, is_open = at + 1, not is_open
            continue
        try:
            value, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            fault = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
            cause = f"the record that starts here is not valid JSON. {fault}."
            raise InputError(f"{cause} Mend it, or export it again.", path, line) from None
        except RecursionError:
            raise _too_deep(path, line) from None
        yield line, value
    if is_open:
        raise InputError("the JSON array is not closed, so the file may be cut short.", path, line)


def _records(value: Any) -> list[Any]:
    """An object may only wrap the records, as `{"data": [...]}` does."""
    for name in _WRAPPERS if isinstance(value, dict) else ():
        if isinstance(inner := value.get(name), list) and inner and isinstance(inner[0], dict):
            return inner
    return [value]


def _cells(value: Any, key: Key, path: Path, line: int) -> Iterator[tuple[Key, str]]:
    if len(key) > MAX_NESTING:
        raise _too_deep(path, line)
    if isinstance(value, dict):
        codes, texts = value.get("language"), value.get(_PAIR)
        if isinstance(codes, list) and isinstance(texts, list):  # a varying set of languages
            value = dict(reversed(list(zip(map(str, codes), texts, strict=False))))
        for name, inner in value.items():
            yield from _cells(inner, (*key, name.strip()), path, line)
    elif isinstance(value, list):
        # A list under a key holds alternatives, or tags, and only its first is taken.
        for place, inner in enumerate(value[:1] if key else value, 1):
            yield from _cells(inner, (*key, "" if key else f"column {place}"), path, line)
    elif isinstance(value, str):
        check_length(len(value), path, line)
        if _NO_CHARACTER.search(value + "".join(key)):
            cause = "this record holds \\u0000, or half a character such as \\ud83d. Remove it."
            raise InputError(cause, path, line)
        yield key, value


def _headings(keys: list[Key]) -> list[str]:
    """The last part of each key. Where several have the same, it is left to a pair's side."""
    parts = [[name for name in key if name] or ["text"] for key in keys]
    counts = Counter(names[-1] for names in parts)
    return [
        names[-1] if counts[names[-1]] == 1 or names[-2:-1] == [_PAIR] else "." + ".".join(names)
        for names in parts
    ]


def _too_deep(path: Path, line: int) -> InputError:
    cause = f"this JSON is nested more than {MAX_NESTING} deep."
    return InputError(f"{cause} Export records that hold only the sentences.", path, line)
