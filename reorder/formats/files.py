"""Which reader a file of trees needs, by its suffix or else by its content."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from corpus.contractions import contractions_of
from corpus.errors import InputError
from corpus.kinds import Kind, kind_of
from corpus.languages import Language
from corpus.text import WORKBOOKS, format_of, read_lines
from reorder.formats.bracketed import COMMENTS, bracketed, read_bracketed
from reorder.formats.conllu import format_conllu, read_conllu
from reorder.formats.stored import format_stored, read_stored
from reorder.formats.tiger import read_tiger
from reorder.scheme import labelled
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
_READERS: dict[str, Callable[..., Iterator[Tree]]] = {
    "conllu": read_conllu,
    "bracketed": read_bracketed,
    "tiger": read_tiger,
    "stored": read_stored,
}
_OPENINGS = {
    "conllu": re.compile(r"1(?:-\d+)?(?:\t[^\t\n]*){5}\t[\d_]+(?:\t[^\t\n]*){3}\s*\n"),
    "bracketed": re.compile(r"(?:\(\s*+[^\s()]*+\s*+)+\([^\sa-z()]++\s++[^\s()]++\s*+\)"),
    "tiger": re.compile(r"<(?s:.*)<terminals>"),
}
_LINES_TO_TELL = 300


def tree_format(path: Path) -> str | None:
    """None for a file of text."""
    if (suffix := format_of(path)) in WORKBOOKS or not path.is_file():
        return FORMATS.get(suffix)
    try:
        if suffix in FORMATS:
            is_other = suffix in (".xml", ".jsonl") and kind_of(path) not in (Kind.TREES, Kind.TEXT)
            return None if is_other else FORMATS[suffix]
        lines = islice(read_lines(path, encoding="x-user-defined"), _LINES_TO_TELL)  # any byte
        top = "".join(f"{line[:2000]}\n" for line in lines if not line.startswith(COMMENTS))
    except InputError:  # whoever reads it as text will say why
        return None
    return next((name for name, start in _OPENINGS.items() if start.match(top.lstrip())), None)


def read_trees(
    path: Path, *, encoding: str = "utf-8", language: Language | None = None
) -> Iterator[Tree]:
    """`language` is that of a corpus's side, which says whether its contractions are cut."""
    if (name := tree_format(path)) is None:
        raise InputError("this holds no CoNLL-U, bracketed or TIGER-XML trees. Check it.", path)
    if name == "conllu" and language and language.contractions:
        trees = read_conllu(path, encoding=encoding, contractions=contractions_of(language.code))
    else:
        trees = _READERS[name](path, encoding=encoding)
    return labelled(trees, path)


def format_trees(trees: Iterable[Tree], name: str) -> Iterator[str]:
    """The text of each tree, to be followed by a line end."""
    writers = {"conllu": format_conllu, "bracketed": bracketed, "stored": format_stored}
    if name not in writers:
        raise InputError(f"Trees can be written as {', '.join(writers)}, but not as {name}.")
    return map(writers[name], trees)
