"""Copying a rule set with all that it includes into one folder, beside what is there."""

import re
from collections.abc import Callable, Collection
from itertools import chain, count
from pathlib import Path, PureWindowsPath

from corpus.files import write_text
from experiment.workspace.folder import is_name, name_from
from reorder.language import classes
from reorder.language.lexer import QUOTED, Tokens, quote
from reorder.language.loader import load_rules, read_rule_text
from reorder.language.shipped import SUFFIX


def copy_rule_set(file: Path, folder: Path, taken: Collection[str] = ()) -> Path:
    """A file that is there with the same text is used. One with other text is left alone."""
    load_rules(file)  # its includes are there, and none includes itself
    copies: dict[Path, Path] = {}

    def copy(file: Path) -> Path:
        if (real := file.resolve()) not in copies:
            text = read_rule_text(file)
            if file.suffix != classes.SUFFIX:
                text = with_includes(text, file, lambda name: copy(file.parent / name).name)
            copies[real] = _placed(text, file, folder, taken)
        return copies[real]

    return copy(file)


def with_includes(text: str, file: Path, rename: Callable[[str], str]) -> str:
    """The text with another path for each rule file and word class that it names."""
    tokens, written, done = Tokens(text, file), [], 0
    while not tokens.finished:
        before, path = tokens.take(), tokens.next
        is_file = path.kind == QUOTED and path.text.endswith((SUFFIX, classes.SUFFIX))
        if is_file and before.reads("include", "from") and (new := rename(path.text)) != path.text:
            written += [text[done : path.start], quote(new)]
            done = path.stop
    return "".join([*written, text[done:]])


def bare_name(path: str) -> str:
    return PureWindowsPath(path).name


def numbered(name: str) -> "chain[str]":
    """The names to try, in turn."""
    stem = re.sub(r"[. ]+$", "", name[:55])
    return chain([name], (f"{stem}-{number}" for number in count(2)))


def _placed(text: str, file: Path, folder: Path, taken: Collection[str]) -> Path:
    suffix = classes.SUFFIX if file.suffix == classes.SUFFIX else SUFFIX
    names = numbered(file.stem if is_name(file.stem) else name_from(file.stem))
    there = {each.name.casefold(): each for each in folder.glob("*")}
    while True:
        name = next(names)
        if found := there.get(f"{name}{suffix}".casefold()):
            if found.is_file() and read_rule_text(found) == text:
                return found
        elif name not in taken:
            write_text(path := folder / f"{name}{suffix}", text)
            return path
