"""Making new trees from old: a linguist's corrections, and the tree that rules leave behind."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from corpus.errors import InputError
from corpus.token import INSERTED
from reorder.engine.sentence import Sentence
from reorder.heads import find_head
from reorder.tree import NO_NODE, Phrase, Tree, Word, dependency_tree, phrase_tree

NodeAddress = tuple[int, str, int]
"""A node's head word, category and number of words. Other corrections change its number."""


def addresses(tree: Tree) -> list[NodeAddress]:
    """In a dependency tree a word names its whole phrase, whatever the tag and the dependents."""
    nodes, parents = range(len(tree.children)), tree.parents()
    labels = tree.categories
    if tree.kind == "dependency":
        labels = ["self" * (parents[n] != NO_NODE and tree.heads[parents[n]] == n) for n in nodes]
    return list(zip(tree.head_words(), labels, map(len, tree.spans()), strict=True))


def node_at(tree: Tree, address: NodeAddress) -> int:
    """The node that had this address, in the tree as it has been corrected since."""
    word, category, size = address
    found = [
        (abs(other[2] - size), -node)
        for node, other in enumerate(addresses(tree))
        if other[:2] == (word, category)
    ]
    if not found:
        raise InputError("That phrase has been corrected since it was drawn. Try again.")
    return -min(found)[1]


def relabel(
    tree: Tree, node: int, *, category: str | None = None, relation: str | None = None
) -> Tree:
    """A label that is not given stays. In a dependency tree, both belong to the head word."""
    may_be_empty = relation == "" and tree.kind == "phrase"  # most phrases have no function tag
    for label in (category, None if may_be_empty else relation):
        if label is not None and len(label.split()) != 1:
            raise InputError("A label is one word, such as nsubj or NOUN.")
    words, word = list(tree.words), tree.head_words()[node]
    if category not in (None, words[word].tag) and (tree.kind == "dependency" or node == word):
        # Its universal part of speech may no longer hold.
        words[word] = words[word]._replace(tag=category or "", pos="")
    if tree.kind == "dependency":
        arcs = tree.dependencies()
        arcs[word] = arcs[word][0], relation or arcs[word][1]
        return _from_arcs(words, arcs)
    categories, relations = list(tree.categories), list(tree.relations)
    categories[node] = category or categories[node]
    relations[node] = relations[node] if relation is None else relation
    return replace(tree, words=words, categories=categories, relations=relations)


def attach(tree: Tree, node: int, to: int) -> Tree:
    """Hang a node, with all below it, from another."""
    parents, spans = tree.parents(), tree.spans()
    if tree.kind == "dependency":
        word, governor = (tree.head_words()[each] for each in (node, to))
        arcs = tree.dependencies()
        above = governor
        while above not in (word, NO_NODE):
            above = arcs[above][0]
        if above == word and governor != word:
            return _swap_with_head(tree, governor, word)
        if above != word:
            arcs[word] = governor, arcs[word][1]
        return _from_arcs(tree.words, arcs)
    if to < len(tree.words):
        to = parents[to]
    if to == NO_NODE or (to <= node and spans[to].start in spans[node]):
        raise InputError("A phrase cannot hang from a part of itself. Choose one outside it.")
    children = [[child for child in row if child != node] for row in tree.children]
    children[to].append(node)
    return _rebuilt(tree, dict(enumerate(tree.words)), children, tree.root)


def promote(tree: Tree, node: int) -> Tree:
    """Make a node the head of the phrase that it stands in."""
    parent = tree.parents()[node]
    if parent == NO_NODE or tree.heads[parent] == node:
        return tree
    if tree.kind == "dependency":
        return _swap_with_head(tree, *(tree.head_words()[each] for each in (node, parent)))
    return replace(tree, heads=[*tree.heads[:parent], node, *tree.heads[parent + 1 :]])


def reordered_tree(sentence: Sentence) -> Tree:
    """The sentence's new shape, with inserted words as leaves and without dropped ones."""
    tree = sentence.tree
    children = [list(row) for row in sentence.children]
    categories = [category for category, _, _ in sentence.roles]
    relations = [relation for _, relation, _ in sentence.roles]
    words = {n: word for n, word in enumerate(tree.words) if n not in sentence.dropped}
    for n in words.keys() & sentence.rewritten.keys():
        words[n] = words[n]._replace(form=" ".join(p.shown for p in sentence.rewritten[n]))

    def with_inserted(node: int) -> list[int]:
        row = [node]
        for side, inserted in enumerate(sentence.stuck_to(node)):
            leaves = range(len(children), len(children) + len(inserted))
            for leaf, piece in zip(leaves, inserted, strict=True):
                words[leaf] = Word(piece.shown, tag="X")
                children.append([])
                categories.append("X")
                relations.append(INSERTED)
            row = [*row, *leaves] if side else [*leaves, *row]
        return row

    for node in range(len(tree.words), len(tree.children)):
        children[node] = [
            each for child in sentence.children[node] for each in with_inserted(child)
        ]
    root = tree.root
    if len(top := with_inserted(root)) > 1:
        root = len(children)
        children.append(top)
        categories.append("X")
        relations.append("")
    heads = [*sentence.heads, *[tree.root] * (len(children) - len(sentence.heads))]
    shape = replace(tree, categories=categories, relations=relations, heads=heads)
    return _rebuilt(shape, words, children, root, resequence=True)


def _from_arcs(words: Sequence[Word], arcs: Sequence[tuple[int, str]]) -> Tree:
    return dependency_tree(words, [arc[0] for arc in arcs], [arc[1] for arc in arcs])


def _swap_with_head(tree: Tree, word: int, head: int) -> Tree:
    """`word` takes the place and the label of `head`, which now hangs from it."""
    arcs = tree.dependencies()
    arcs[word], arcs[head] = arcs[head], (word, arcs[word][1])
    return _from_arcs(tree.words, arcs)


def _rebuilt(
    labels: Tree,
    words: Mapping[int, Word],
    children: Sequence[Sequence[int]],
    root: int,
    *,
    resequence: bool = False,
) -> Tree:
    """Number the nodes afresh, leaving out empty phrases. Words stay in order unless told."""
    top_down, pending = [], [root]
    while pending:
        top_down.append(node := pending.pop())
        pending += children[node][::-1]
    leaves = [node for node in top_down if node in words]
    number = {node: n for n, node in enumerate(leaves if resequence else sorted(leaves))}
    kept, phrases = [words[node] for node in number], []
    for node in reversed(top_down):
        if row := [child for child in children[node] if child in number]:
            category, head = labels.categories[node], labels.heads[node]
            if head not in row:
                below = tuple((labels.categories[n], labels.relations[n]) for n in row)
                head = row[find_head(category, below)]
            phrases.append(Phrase(category, [number[child] for child in row], number[head]))
            number[node] = len(number)
    return phrase_tree(kept, phrases, [labels.relations[node] for node in number])
