"""TIGER-XML, the format of German treebanks, in which branches may cross."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from xml.parsers import expat

from corpus.errors import InputError
from corpus.text import read_lines
from reorder.formats.nested import WRAPPERS, Node, as_tree
from reorder.tree import MAX_PARTS, Tree, Word

_DECLARED = re.compile(r"""\s*<\?xml[^>]*encoding=["']([\w-]+)""")


@dataclass
class _Graph:
    """One sentence as the file lists it."""

    line: int = 0
    words: list[Word] = field(default_factory=list)
    nodes: dict[str, Node] = field(default_factory=dict)
    edges: list[tuple[Node, str, str]] = field(default_factory=list)  # parent, label, child's id


def read_tiger(path: Path, *, encoding: str = "utf-8") -> Iterator[Tree]:
    """Yield each sentence's tree. Secondary edges are left out."""
    graph = None
    for graph in _graphs(path, _declared_encoding(path) if encoding == "utf-8" else encoding):
        try:
            yield as_tree(graph.words, _root(graph))
        except InputError as error:
            raise InputError(error.message, path, graph.line) from None
    if graph is None:
        raise InputError("has no <graph> element. Export the trees as TIGER-XML.", path)


def _declared_encoding(path: Path) -> str:
    first_line = next(read_lines(path, encoding="x-user-defined"), "")  # takes any byte
    declared = _DECLARED.match(first_line)
    # A declaration that can be read as ASCII and names UTF-16 has outlived a change of encoding.
    return declared[1] if declared and "16" not in declared[1] else "utf-8"


def _graphs(path: Path, encoding: str) -> Iterator[_Graph]:
    parser = expat.ParserCreate()
    graphs: list[_Graph] = []

    def start(element: str, attributes: dict[str, str]) -> None:
        if element == "graph":
            graphs.append(_Graph(parser.CurrentLineNumber))
        elif element in ("t", "nt", "edge") and graphs:
            try:
                _add(graphs[-1], element, attributes)
            except InputError as error:
                raise InputError(error.message, path, parser.CurrentLineNumber) from None

    def refuse_entity(*_: object) -> None:
        cause = "declares an entity, which TIGER-XML has no use for. Remove the DOCTYPE."
        raise InputError(cause, path, parser.CurrentLineNumber)

    parser.StartElementHandler = start
    parser.EntityDeclHandler = refuse_entity
    try:
        for line in read_lines(path, encoding=encoding):
            parser.Parse(f"{line}\n")
            while len(graphs) > 1:
                yield graphs.pop(0)
        parser.Parse("", True)
    except expat.ExpatError as error:
        cause = f"this is not well-formed XML ({expat.ErrorString(error.code)}). Export it again."
        raise InputError(cause, path, error.lineno, error.offset + 1) from None
    yield from graphs


def _add(graph: _Graph, element: str, attributes: dict[str, str]) -> None:
    def required(name: str) -> str:
        if not (value := attributes.get(name, "").strip()):
            raise InputError(f"this <{element}> has no '{name}'. Add one.")
        return value

    def optional(name: str) -> str:
        return attributes.get(name, "").replace("--", "")

    if len(graph.nodes) + len(graph.edges) > MAX_PARTS:
        raise InputError("this graph is too large for a sentence. Give each sentence its own.")
    if element == "edge":
        parent = next(reversed(graph.nodes.values()), None)
        if parent is None or parent.position is not None:
            raise InputError("this <edge> stands outside any <nt>. Move it into its phrase.")
        graph.edges.append((parent, optional("label"), required("idref")))
    elif (name := required("id")) in graph.nodes:
        raise InputError(f"the id '{name}' is used twice. Give each node its own.")
    elif element == "nt":
        graph.nodes[name] = Node(optional("cat"))
    else:
        graph.nodes[name] = Node(optional("pos"), position=len(graph.words))
        graph.words.append(Word(required("word"), optional("lemma"), optional("pos")))


def _root(graph: _Graph) -> Node:
    """Join the nodes up under one root."""
    parents = _parents(graph)
    root = Node("ROOT")
    leaves = [node for node in graph.nodes.values() if node.position is not None]
    loose = {leaf for leaf in leaves if leaf not in parents and not leaf.relation}
    held = [leaf for leaf in leaves if leaf not in loose]

    # Punctuation is left unattached, where it would cut phrases in two. It goes to the lowest
    # phrase that holds the words on both sides; at either end, to the one that holds them all.
    ends = held[0:1] + held[-1:]
    passed = 0
    for leaf in leaves:
        if leaf not in loose:
            passed += 1
            continue
        neighbours = held[passed - 1 : passed + 1] if 0 < passed < len(held) else ends
        if neighbours:
            left, right = (_ancestors(node, parents) for node in (neighbours[0], neighbours[-1]))
            shared = [node for node in left if node in right]
            if shared:
                parents[leaf] = shared[-1 if neighbours is ends else 0]

    # Climbing from each word in turn leaves children in sentence order, and empty phrases out.
    placed = set()
    for leaf in leaves:
        for node in chain([leaf], _ancestors(leaf, parents)):
            if node in placed:
                break
            placed.add(node)
            parents.get(node, root).children.append(node)
    return root


def _parents(graph: _Graph) -> dict[Node, Node]:
    """Each node's parent, unless that is only the virtual root."""
    parents: dict[Node, Node] = {}
    for parent, label, name in graph.edges:
        if (child := graph.nodes.get(name)) is None:
            raise InputError(f"an edge leads to '{name}', which this sentence lacks. Correct it.")
        if child in parents:
            raise InputError(f"'{name}' has two parents. Make one of its edges a <secedge>.")
        child.relation = label
        parents[child] = parent
    virtual = {node for node in parents.values() if node.category in WRAPPERS} - set(parents)
    return {child: parent for child, parent in parents.items() if parent not in virtual}


def _ancestors(node: Node, parents: dict[Node, Node]) -> dict[Node, None]:
    """From the parent upwards."""
    found: dict[Node, None] = {}
    while node in parents:
        node = parents[node]
        if node in found:
            raise InputError("the edges of this sentence form a cycle. Remove one of them.")
        found[node] = None
    return found
