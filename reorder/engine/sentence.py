"""A tree in the course of being reordered, and what comes of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corpus.token import INSERTED, Token
from reorder.engine.pieces import Piece, written
from reorder.tree import NO_NODE, Tree, as_token


class Edit(NamedTuple):
    """A phrase's children, before and after a change."""

    phrase: int
    old: Sequence[int]
    new: Sequence[int]


@dataclass(slots=True)
class Sentence:
    """Nodes keep the numbers that they have in `tree`. Inserted words and copies are no nodes:
    they stick to one, so they travel with it and match nothing."""

    tree: Tree
    head_words: Sequence[int]
    children: list[Sequence[int]]
    # These three are replaced, never changed in place, so that copies can share them.
    parents: Sequence[int]
    heads: Sequence[int]
    roles: Sequence[tuple[str, str, bool]]  # category, relation, and whether the node is a head
    before: dict[int, tuple[Piece, ...]] = field(default_factory=dict)
    after: dict[int, tuple[Piece, ...]] = field(default_factory=dict)
    dropped: frozenset[int] = frozenset()  # words
    rewritten: Mapping[int, tuple[Piece, ...]] = field(default_factory=dict)  # by word; shared too
    copied: int = 0  # words, in all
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
            self.rewritten,
            self.copied,
            self.edits,
        )

    @property
    def order(self) -> list[int]:
        """The words' old positions in their new order. Dropped words keep a slot."""
        return self.words_under(self.tree.root) if self.children else []

    @property
    def slots(self) -> list[int | str]:
        """The output: inserted words, and the position of each word, copy or replacement."""
        return [
            each if isinstance(each, int) else each.form if each.word == NO_NODE else each.word
            for each in self.output()
        ]

    @property
    def tokens(self) -> list[Token]:
        """One for each slot, so affixes stand apart from their hosts."""
        words, forms, arcs = self.tree.words, self.tree.tokens, self.tree.dependencies()
        # The lexicon knows English tags and universal ones, and no others.
        is_english = self.tree.language in ("", "en")
        tags = [word.tag if is_english else word.pos or word.tag for word in words]

        def rewritten(piece: Piece) -> Token:
            form, at, joins, _ = piece
            if at == NO_NODE:
                return Token(form, relation=INSERTED, joins=joins)
            lemma = words[at].lemma if form in (forms[at], words[at].lemma) else ""
            return Token(form, lemma, tags[at], arcs[at][1], joins)

        return [
            Token(forms[each], words[each].lemma, tags[each], arcs[each][1])
            if isinstance(each, int)
            else rewritten(each)
            for each in self.output()
        ]

    @property
    def text(self) -> str:
        forms, output = self.tree.tokens, self.output()
        if any(each.joins for each in output if not isinstance(each, int)):
            return " ".join(written(map(self.piece, output)))
        return " ".join([forms[each] if isinstance(each, int) else each.form for each in output])

    def output(self, top: int | None = None) -> list[int | Piece]:
        """What a node says, or the whole sentence. A word that is as it was is its position."""
        found: list[int | Piece] = []
        pending: list[int | Piece] = [self.tree.root if top is None else top] * bool(self.children)
        size, children, before, after = len(self.tree.words), self.children, self.before, self.after
        while pending:
            if not isinstance(node := pending.pop(), int):
                found.append(node)
                continue
            if node in before or node in after:
                leading, trailing = self.stuck_to(node)
                found += leading
                pending += trailing[::-1]
            if node >= size:
                pending += children[node][::-1]
            elif node not in self.dropped:
                found += self.rewritten.get(node, (node,))
        return found

    def piece(self, item: int | Piece) -> Piece:
        return Piece(as_token(self.tree.words[item].form), item) if isinstance(item, int) else item

    def stuck_to(self, node: int) -> list[tuple[Piece, ...]]:
        """What stands before a node and after it. Affixes go when their host is dropped."""
        sides = [self.before.get(node, ()), self.after.get(node, ())]
        has_affix = self.dropped and any(piece.joins for side in sides for piece in side)
        if has_affix and self.dropped.issuperset(self.words_under(node)):
            return [tuple(p for p in side if p.copied or not p.joins) for side in sides]
        return sides

    def stick(self, node: int, pieces: tuple[Piece, ...], *, after: bool) -> None:
        """Put pieces outside all that sticks to the node already."""
        if after:
            self.after[node] = self.after.get(node, ()) + pieces
        else:
            self.before[node] = pieces + self.before.get(node, ())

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
        if pieces := self.before.pop(phrase, ()):
            self.stick(inner[0], pieces, after=False)
        if pieces := self.after.pop(phrase, ()):
            self.stick(inner[-1], pieces, after=True)
