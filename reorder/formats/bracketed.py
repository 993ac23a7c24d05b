"""Bracketed trees: the Penn Treebank's, and German ones with function labels such as NP-SB."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from corpus.errors import InputError
from corpus.text import read_lines
from reorder.formats.nested import WRAPPERS, Node, as_tree
from reorder.heads import HEAD, find_head
from reorder.tree import MAX_PARTS, MAX_WORDS, Tree, Word

MAX_DEPTH = 2 * MAX_WORDS
COMMENTS = ("#", "%%", ";", "//", "*x*")

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES |= {"*LRB*": "(", "*RRB*": ")", "\\/": "/", "\\*": "*", "\xa0": " "}
_ESCAPED = re.compile("|".join(map(re.escape, _ESCAPES)))

_LABEL = r"(?:\$\((?=[-:\s]))?[^\s()]*+"  # German has the tag $(
_WORD = r"[^\s()]++(?:\xa0[^\s()]++)*+"
_TOKEN = re.compile(
    # Typed trees leave brackets unescaped, as in (NN oar(s)) and (-LRB- ().
    rf"\(\s*+(?P<tag>(?=[^\s()]){_LABEL})\s++(?P<form>{_WORD}(?:\([^\s()]*+\))?|[()])\s*+\)"
    rf"|\(\s*+(?P<label>{_LABEL})|(?P<close>\))|(?P<bare>{_WORD})"
)
_CATEGORY = re.compile(r"(-[A-Z]+-|.?[^-=:]*)")
_TRACE = re.compile(r"-NONE-|\*T\d*\*")


def read_bracketed(path: Path, *, encoding: str = "utf-8") -> Iterator[Tree]:
    """Yield each tree, without its traces and indices. A tree may take up many lines."""
    return parse_bracketed(read_lines(path, encoding=encoding), file=path)


def parse_bracketed(lines: Iterable[str], *, file: Path | None = None) -> Iterator[Tree]:
    words: list[Word] = []
    opened: list[Node] = []
    start = brackets = 0
    for number, line in enumerate(lines, 1):
        if not opened and line.lstrip().startswith((*COMMENTS, "<")):
            continue
        for token in _TOKEN.finditer(line):
            if not opened:
                if not token[0].startswith("("):
                    raise InputError(_outside(token[0]), file, number, token.start() + 1)
                words, start, brackets = [], number, 0
            if (brackets := brackets + (not token["close"])) > MAX_PARTS:
                cause = f"this tree has over {MAX_PARTS:,} brackets. Check that they are closed."
                raise InputError(cause, file, start)
            try:
                root = _take(token, opened, words)
            except InputError as error:
                raise InputError(error.message, file, start) from None
            if root is not None:
                yield as_tree(words, root)
    if opened:
        raise InputError(_unclosed(opened), file, start)


def bracketed(tree: Tree) -> str:
    """Any tree on one line. A head is marked HD where the head rules would choose another."""
    size = len(tree.words)
    categories, relations = [category or "X" for category in tree.categories], list(tree.relations)
    for node in range(size, len(relations)):
        below, head = tree.children[node], tree.heads[node]
        labels = tuple((categories[n], relations[n]) for n in below)
        if below[find_head(categories[node], labels)] != head:
            relations[head] += f":{HEAD}"
    texts: dict[int, str] = {}
    for node, category in enumerate(categories):
        label = "-".join([category, *filter(None, relations[node].split(":"))])
        inside = " ".join(texts.pop(child) for child in tree.children[node])
        label = label if category == "$(" else _escaped(label).replace("\xa0", "_")
        texts[node] = f"({label} {inside or _escaped(tree.words[node].form)})"
    return texts.get(tree.root, "()")


@lru_cache(maxsize=4096)
def _split_label(label: str) -> tuple[str, str]:
    """NP-SBJ-TMP=2 is the category NP with the functions SBJ:TMP."""
    _, category, rest = _CATEGORY.split(label.partition("##")[0] or label, maxsplit=1)
    functions = (part for part in re.split("[-=:]", rest) if part and not part.isdigit())
    return category.replace("*LRB*", "("), ":".join(functions)


def _take(token: re.Match[str], opened: list[Node], words: list[Word]) -> Node | None:
    """Add a token to the tree in hand, and return its root if that completes it."""
    if (label := token["label"]) is not None:
        if len(opened) > MAX_DEPTH:
            raise InputError(f"this tree is over {MAX_DEPTH:,} brackets deep. Check its brackets.")
        if label in WRAPPERS and token.start() == 0 and words:  # the next tree begins here
            raise InputError(_unclosed(opened))
        opened.append(Node(*_split_label(label)))
        return None
    if token["close"]:
        node = opened.pop()
        if len(node.children) == 1 and node.children[0].position is not None and not words[-1].tag:
            word = words.pop()._replace(tag=node.category)  # its tag stood on the line before
            node = _added(word, node.relation, words)
        elif len(node.children) == 1 and not node.category:
            node = node.children[0]
    else:
        node = _added(*_leaf(token["tag"] or "", token["form"] or token["bare"]), words)
    if not opened:
        return node
    if node.children or node.position is not None:
        opened[-1].children.append(node)
    return None


@lru_cache(maxsize=20_000)
def _leaf(label: str, escaped: str) -> tuple[Word, str]:
    tag, relation = _split_label(label)
    return Word(_ESCAPED.sub(lambda found: _ESCAPES[found[0]], escaped), tag=tag), relation


def _added(word: Word, relation: str, words: list[Word]) -> Node:
    """Add a word to the sentence. A trace becomes an empty phrase instead."""
    if _TRACE.fullmatch(word.tag):
        return Node("")
    if len(words) == MAX_WORDS:
        raise InputError(f"this tree has over {MAX_WORDS:,} words. Check its brackets.")
    words.append(word)
    return Node(word.tag, relation, [], len(words) - 1)


def _escaped(text: str) -> str:
    return "\xa0".join(text.split()).replace("(", "-LRB-").replace(")", "-RRB-")


def _outside(token: str) -> str:
    if token == ")":
        return "this ')' closes nothing. Remove it, or write a bracket in a word as -RRB-."
    return f"'{token[:40]}' stands outside any tree. A tree looks like (S (NP (PRP It)) (VP ...))."


def _unclosed(opened: list[Node]) -> str:
    return (
        f"the tree that starts here lacks {len(opened)} closing bracket(s). "
        "Add them, or write a bracket in a word as -LRB-."
    )
