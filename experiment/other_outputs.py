"""Translations of dev or test by other people's systems, which Compare shows beside a run's."""

from typing import Annotated

from pydantic import Field

from corpus.errors import InputError
from corpus.text import read_lines
from experiment.text.data import Data, prepared
from experiment.text.sources import Location, locate
from runtime.cache import Cache
from runtime.sections import Section

_Files = dict[Annotated[str, Field(min_length=1, max_length=60)], Location]


class OtherOutputs(Section):
    """Each system's name, and its running text."""

    dev: _Files = Field(default_factory=dict)
    test: _Files = Field(default_factory=dict)

    def read(self, cache: Cache, data: Data) -> dict[str, dict[str, list[str]]]:
        """By set and name."""
        return {
            split: {name: _lines(cache, data, split, file) for name, file in files.items()}
            for split, files in self
        }


def _lines(cache: Cache, data: Data, split: str, file: Location) -> list[str]:
    """The file has a line for each of the set's own, before any `half` is taken."""
    path, given = locate(cache, file), data.held_out.get(split)
    whole = read_lines(path, encoding=data.encoding)
    lines = list(given.halved(whole) if given else whole)
    if len(lines) != (wanted := getattr(prepared(cache, data), split).bridge.lines):
        cause = f"gives {len(lines):,} lines, but the {split} set has {wanted:,}."
        raise InputError(f"{cause} Give one translation for each line.", path)
    return lines
