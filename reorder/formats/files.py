"""Which reader a file of trees needs, by its suffix."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from corpus.errors import InputError
from corpus.text import format_of
from reorder.formats.bracketed import bracketed, read_bracketed
from reorder.formats.conllu import format_conllu, read_conllu
from reorder.formats.stored import format_stored, read_stored
from reorder.formats.tiger import read_tiger
from reorder.tree import Tree

FORMATS = {
    ".conllu": "conllu",
    ".conll": "conllu",
    ".ptb": "bracketed",
    ".mrg": "bracketed",
    ".penn": "bracketed",
    ".xml": "tiger",
    ".jsonl": "stored",
}


def tree_format(path: Path) -> str | None:
    """None for a file of text."""
    return FORMATS.get(format_of(path))


def read_trees(path: Path, *, encoding: str = "utf-8") -> Iterator[Tree]:
    match tree_format(path):
        case "conllu":
            return read_conllu(path, encoding=encoding)
        case "stored":
            return read_stored(path, encoding=encoding)
        case "bracketed":
            return read_bracketed(path, encoding=encoding)
        case "tiger":
            return read_tiger(path, encoding=encoding)
    raise InputError(f"a file of trees must end in one of: {', '.join(FORMATS)}.", path)


def format_trees(trees: Iterable[Tree], name: str) -> Iterator[str]:
    """The text of each tree, to be followed by a line end."""
    writers = {"conllu": format_conllu, "bracketed": bracketed, "stored": format_stored}
    if name not in writers:
        raise InputError(f"Trees can be written as {', '.join(writers)}, but not as {name}.")
    return map(writers[name], trees)
