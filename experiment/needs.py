"""The files that a corpus or an experiment reads, and whether they are at hand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from corpus.datasets import DATA_VARIABLE, credit_for, downloads, locate
from corpus.scripture.books import holds_books
from experiment.text.sources import KNOWN, SAMPLE

Availability = Literal["here", "download", "bring", "missing"]
"""`bring` is a known file that has no download, and `missing` a user's own that is gone."""

_NOT_DATA = ("description", "rules", "corrections", "edits", "split", "language", "bridge")


@dataclass(frozen=True)
class Need:
    name: str
    """A known file such as `tanaka/train.en`, or a path."""
    state: Availability
    credit: str = ""


def needs(settings: BaseModel | tuple[BaseModel, ...]) -> list[Need]:
    """The text, dictionaries and vectors that an `Experiment`, or any part of one, names."""
    return [_need(file) for file in dict.fromkeys(files_named(settings))]


def obstacles(found: Iterable[Need]) -> list[str]:
    """What the user must do first, as sentences. Downloads need nothing: a run makes them."""
    found = list(found)
    said = [
        f"{need.name} is not there. Check the path." for need in found if need.state == "missing"
    ]
    if bring := [need for need in found if need.state == "bring"]:
        names = ", ".join(need.name for need in bring)
        makers = "".join(f" {c}." for c in dict.fromkeys(n.credit for n in bring) if c)
        where = f"the folder that {DATA_VARIABLE} names"
        said.append(f"These cannot be downloaded: {names}. Put them in {where}.{makers}")
    return said


def files_named(value: object) -> Iterator[str | Path]:
    if isinstance(value, BaseModel):
        value = tuple(inner for key, inner in value if key not in _NOT_DATA)
    if isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple):
        for inner in value:
            yield from files_named(inner)
    elif isinstance(value, Path) or (isinstance(value, str) and value.startswith(KNOWN)):
        yield value


def _need(file: str | Path) -> Need:
    if isinstance(file, Path):
        return Need(str(file), "here" if file.is_file() or holds_books(file) else "missing")
    name = file.removeprefix(KNOWN)
    if file.startswith(SAMPLE) or locate(name):
        return Need(name, "here", credit_for(name))
    return Need(name, "download" if name in downloads() else "bring", credit_for(name))
