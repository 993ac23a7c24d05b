"""Trees as JSON lines: plain data that loads far faster than parsing again."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, starmap
from pathlib import Path

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.text import read_lines
from reorder.tree import Tree, Word, check_size


def format_stored(tree: Tree) -> str:
    size = len(tree.words)
    phrases = tree.categories[size:], tree.children[size:], tree.heads[size:]
    words = [word if word.entity else word[:-1] for word in tree.words]
    row = [tree.kind, words, tree.relations, *phrases, tree.language, tree.scheme]
    return json.dumps(row, ensure_ascii=False, separators=(",", ":"))


def write_stored(path: Path, trees: Iterable[Tree]) -> None:
    write_lines(path, map(format_stored, trees))


def read_stored(path: Path, *, encoding: str = "utf-8") -> Iterator[Tree]:
    for number, line in enumerate(read_lines(path, encoding=encoding), 1):
        if not line.strip():
            continue
        try:
            tree = _tree(line)
        except (ValueError, TypeError, RecursionError):
            cause = "this is not a tree as `reorderlab parse` stores it. Parse the text again."
            raise InputError(cause, path, number) from None
        if tree.kind != "unparsed":
            check_size(len(tree.words), path, number)
        yield tree


def _tree(line: str) -> Tree:
    kind, fields, relations, categories, rows, heads, *sort = json.loads(line)
    words = list(starmap(Word, fields))
    size = len(words)
    children = [()] * size + list(map(tuple, rows))
    categories = [word.tag for word in words] + categories
    heads = [*range(size), *heads]
    below = sorted(child for row in rows for child in row)
    if not (
        kind in ("dependency", "phrase", "unparsed")
        and set(map(type, chain(relations, categories, sort, *fields))) <= {str}
        and set(map(type, below + heads)) <= {int}
        and len(children) == len(relations) == len(categories) == len(heads)
        and below == list(range(len(children) - 1))
        and all(heads[n] in children[n] and max(children[n]) < n for n in range(size, len(heads)))
    ):
        raise ValueError("not a tree")
    return Tree(kind, words, categories, relations, children, heads, *sort)
