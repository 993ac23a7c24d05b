"""The rule sets that come with Reorderlab: NAME.SCHEME.rules, or NAME.rules for any tree."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corpus.errors import InputError, suggest
from corpus.text import read_lines
from reorder.scheme import known_schemes

FOLDER = Path(__file__).parent.parent / "rulesets"
SUFFIX = ".rules"


class Shipped(NamedTuple):
    name: str
    scheme: str
    file: Path

    @property
    def description(self) -> str:
        return next(read_lines(self.file)).lstrip("# ")

    @property
    def language(self) -> str:
        """The code on its `language` line, if it has one."""
        named = (line.split()[1] for line in read_lines(self.file) if line.startswith("language "))
        return next(named, "")


def shipped_rule_sets() -> list[Shipped]:
    parts = ((file.stem.partition("."), file) for file in sorted(FOLDER.glob(f"*{SUFFIX}")))
    return [Shipped(name, scheme, file) for (name, _, scheme), file in parts]


def shipped_file(name: str, schemes: Sequence[str] = ()) -> Path:
    """The named set's file for the first of `schemes` that it serves, or else its file for text."""
    everything = shipped_rule_sets()
    files = {each.scheme: each.file for each in everything if name in (each.name, each.file.stem)}
    if not files:
        hint = suggest(name, dict.fromkeys(each.name for each in everything))
        raise InputError(f"there is no rule set or {SUFFIX} file '{name}'. {hint}")
    known = known_schemes().values()
    for_text = [s.name for s in sorted(known, key=lambda s: (s.kind, s.name))]
    return next(files[scheme] for scheme in (*schemes, *for_text, *files) if scheme in files)


def shipped_for(languages: Sequence[str], schemes: Sequence[str]) -> list[Shipped]:
    """The files that name one of the languages' codes, or name none and suit one of `schemes`."""
    return [
        each
        for each in shipped_rule_sets()
        if (each.language in languages if each.language else each.scheme in ("", *schemes))
    ]
