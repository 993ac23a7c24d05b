"""A tree in the course of being reordered, and what comes of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corpus.token import INSERTED, Token
from reorder.tree import NO_NODE, Tree


class Edit(NamedTuple):
    """A phrase's children, before and after a change."""

    phrase: int
    old: Sequence[int]
    new: Sequence[int]


@dataclass(slots=True)
class Sentence:
    """Nodes keep the numbers that they have in `tree`. Inserted words are no nodes: they stick
    to one, so they travel with it and match nothing."""

    tree: Tree
    head_words: Sequence[int]
    children: list[Sequence[int]]
    # These three are replaced, never changed in place, so that copies can share them.
    parents: Sequence[int]
    heads: Sequence[int]
    roles: Sequence[tuple[str, str, bool]]  # category, relation, and whether the node is a head
    before: dict[int, tuple[str, ...]] = field(default_factory=dict)
    after: dict[int, tuple[str, ...]] = field(default_factory=dict)
    dropped: frozenset[int] = frozenset()  # words
    edits: list[Edit] = field(default_factory=list, compare=False)  # by the latest rule

    @classmethod
    def of(cls, tree: Tree) -> "Sentence":
        is_head = [False] * len(tree.heads)
        for head in tree.heads[len(tree.words) :]:
            is_head[head] = True
        roles = list(zip(tree.categories, tree.relations, is_head, strict=True))
        return cls(tree, tree.head_words(), list(tree.children), tree.parents(), tree.heads, roles)

    def copy(self) -> "Sentence":
        return Sentence(
            self.tree,
            self.head_words,
            self.children.copy(),
            self.parents,
            self.heads,
            self.roles,
            self.before.copy(),
            self.after.copy(),
            self.dropped,
            self.edits,
        )

    @property
    def order(self) -> list[int]:
        """The words' old positions in their new order. Dropped words keep a slot."""
        return self.words_under(self.tree.root) if self.children else []

    @property
    def slots(self) -> list[int | str]:
        """The output: the position of each word that is kept, and the inserted words."""
        slots: list[int | str] = []
        pending: list[int | str] = [self.tree.root] if self.children else []
        while pending:
            node = pending.pop()
            if isinstance(node, str):
                slots.append(node)
                continue
            slots += self.before.get(node, ())
            pending += self.after.get(node, ())[::-1]
            pending += self.children[node][::-1]
            if node < len(self.tree.words) and node not in self.dropped:
                slots.append(node)
        return slots

    @property
    def tokens(self) -> list[Token]:
        words, forms, arcs = self.tree.words, self.tree.tokens, self.tree.dependencies()
        # The lexicon knows English tags and universal ones, and no others.
        is_english = self.tree.language in ("", "en")
        tags = [word.tag if is_english else word.pos or word.tag for word in words]
        return [
            Token(slot, relation=INSERTED)
            if isinstance(slot, str)
            else Token(forms[slot], words[slot].lemma, tags[slot], arcs[slot][1])
            for slot in self.slots
        ]

    @property
    def text(self) -> str:
        forms = self.tree.tokens
        return " ".join(slot if isinstance(slot, str) else forms[slot] for slot in self.slots)

    def descendants(self, node: int) -> list[int]:
        """Left to right, parents before their children."""
        found, pending, children = [], list(self.children[node][::-1]), self.children
        while pending:
            found.append(node := pending.pop())
            pending += children[node][::-1]
        return found

    def words_under(self, node: int) -> list[int]:
        size = len(self.tree.words)
        return [node] if node < size else [n for n in self.descendants(node) if n < size]

    def ancestors(self, node: int) -> Iterator[int]:
        while (node := self.parents[node]) != NO_NODE:
            yield node

    def siblings(self, node: int) -> Sequence[int]:
        """The row that the node stands in, itself included."""
        parent = self.parents[node]
        return (node,) if parent == NO_NODE else self.children[parent]

    def is_attached(self, node: int) -> bool:
        """False for a phrase that was flattened."""
        return self.parents[node] != NO_NODE or node == self.tree.root

    def arrange(self, phrase: int, children: Sequence[int]) -> None:
        old, new = self.children[phrase], tuple(children)
        if new != old:
            self.edits.append(Edit(phrase, old, new))
            self.children[phrase] = new

    def adopt(self, phrase: int, node: int) -> None:
        """Take a node from its parent. The caller gives it its place among the new siblings."""
        former = self.parents[node]
        self.arrange(former, [child for child in self.children[former] if child != node])
        self.parents = parents = list(self.parents)
        parents[node] = phrase
        if self.heads[former] == node:
            self.heads = heads = list(self.heads)
            self.roles = roles = list(self.roles)
            heads[former] = NO_NODE
            roles[node] = (*roles[node][:2], False)

    def flatten(self, phrase: int) -> None:
        """Put a phrase's children in its place. Its head takes over its role."""
        parent, inner, head = self.parents[phrase], self.children[phrase], self.heads[phrase]
        if parent == NO_NODE or not inner:
            return
        row = self.children[parent]
        at = row.index(phrase)
        self.arrange(parent, (*row[:at], *inner, *row[at + 1 :]))
        self.children[phrase] = ()
        self.parents = parents = list(self.parents)
        self.heads = heads = list(self.heads)
        self.roles = roles = list(self.roles)
        for child in inner:
            parents[child] = parent
        parents[phrase] = NO_NODE
        if head != NO_NODE:
            _, relation, is_head = roles[phrase]
            roles[head] = roles[head][0], relation or roles[head][1], is_head
        if heads[parent] == phrase:
            heads[parent] = head
        if words := self.before.pop(phrase, ()):
            self.before[inner[0]] = words + self.before.get(inner[0], ())
        if words := self.after.pop(phrase, ()):
            self.after[inner[-1]] = self.after.get(inner[-1], ()) + words
