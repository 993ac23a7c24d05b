"""The one ordered tree that dependency and phrase-structure parses both become."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from corpus.errors import InputError
from corpus.languages import find_language

Kind = Literal["dependency", "phrase", "unparsed"]

NO_NODE = -1
MAX_WORDS = 2_000
MAX_PARTS = 10 * MAX_WORDS  # what a treebank may list for one tree: brackets, or nodes and edges


class Word(NamedTuple):
    form: str
    lemma: str = ""
    tag: str = ""
    pos: str = ""  # the universal part of speech
    features: str = ""  # as in CoNLL-U: Case=Nom|Number=Sing
    entity: str = ""  # the type of the name or amount that the word is part of: PERSON, DATE


def as_token(form: str) -> str:
    """A treebank's word may hold spaces (10 000). In a line of text it must stay one word."""
    return "_".join(form.split()) or "_"


class Annotation(NamedTuple):
    """What sort of trees a parser makes, or rules are for. An empty field leaves that open."""

    language: str = ""
    kind: str = ""
    scheme: str = ""

    def admits(self, other: "Annotation") -> bool:
        return all(a == b or not (a and b) for a, b in zip(self, other, strict=True))

    def __str__(self) -> str:
        language = self.language and find_language(self.language).name
        labels = f" with {self.scheme} labels" if self.scheme else ""
        return " ".join(filter(None, [language, self.kind, "trees"])) + labels


class Phrase(NamedTuple):
    """A phrase as a reader finds it. Its children are node numbers, and need not be adjacent."""

    category: str
    children: Sequence[int]
    head: int


@dataclass(frozen=True, slots=True)
class Tree:
    """A sentence whose nodes are numbered: first its words, then phrases, children before parents.

    Every list but `words` has one entry for each node. A word is its own head. In a dependency
    tree a word with dependents heads a phrase, which carries its relation.
    """

    kind: Kind
    words: Sequence[Word]
    categories: Sequence[str]  # NP, S; the tag, for a word or a node of a dependency tree
    relations: Sequence[str]  # or function labels; several are joined by colons
    children: Sequence[Sequence[int]]
    heads: Sequence[int]
    # Set by the parser, or by the reader of a file. Empty where it is not known.
    language: str = field(default="", compare=False)
    scheme: str = field(default="", compare=False)

    @property
    def annotation(self) -> Annotation:
        """An unparsed line leaves everything open, since no rule touches it."""
        if self.kind == "unparsed":
            return Annotation()
        return Annotation(self.language, self.kind, self.scheme)

    @property
    def root(self) -> int:
        return len(self.children) - 1

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    @property
    def tokens(self) -> list[str]:
        """The forms as a line of text has them."""
        return [as_token(word.form) for word in self.words]

    def head_words(self) -> list[int]:
        """For each node, the position of the word that its chain of heads ends in."""
        positions = list(range(len(self.words)))
        for head in self.heads[len(positions) :]:
            positions.append(positions[head])
        return positions

    def parents(self) -> list[int]:
        parents = [NO_NODE] * len(self.children)
        for phrase in range(len(self.words), len(parents)):
            for child in self.children[phrase]:
                parents[child] = phrase
        return parents

    def spans(self) -> list[range]:
        """For each node, the positions of its words."""
        spans = [range(position, position + 1) for position in range(len(self.words))]
        for children in self.children[len(spans) :]:
            spans.append(range(spans[children[0]].start, spans[children[-1]].stop))
        return spans

    def dependencies(self) -> list[tuple[int, str]]:
        """For each word, its governor's position (NO_NODE for the root) and its relation."""
        head_words = self.head_words()
        arcs = [(NO_NODE, "")] * len(self.words)
        for node, parent in enumerate(self.parents()):
            if parent == NO_NODE or self.heads[parent] != node:
                governor = NO_NODE if parent == NO_NODE else head_words[parent]
                arcs[head_words[node]] = governor, self.relations[node]
        return arcs


def unparsed_tree(forms: Sequence[str]) -> Tree:
    """An empty line, or one that could not be parsed. No rule touches it."""
    size = len(forms)
    children: list[Sequence[int]] = [()] * size
    heads = list(range(size))
    if size > 1:
        children.append(tuple(range(size)))
        heads.append(0)
    blank = [""] * len(heads)
    return Tree("unparsed", [Word(form) for form in forms], blank, blank, children, heads)


def dependency_tree(
    words: Sequence[Word], governors: Sequence[int], relations: Sequence[str]
) -> Tree:
    """Governors count from 0, and a root has NO_NODE. Further roots hang from the first."""
    size = len(words)
    dependents: list[list[int]] = [[] for _ in range(size + 1)]  # the last holds the roots
    for position, governor in enumerate(governors):
        dependents[governor].append(position)
    top_down = dependents[NO_NODE][:1]
    for position in top_down:
        if position == top_down[0]:
            dependents[position] += dependents[NO_NODE][1:]
        top_down += dependents[position]
    if len(top_down) < size:
        stray = min(set(range(size)) - set(top_down))
        cause = f"the heads above word {stray + 1} form a cycle. Each word must lead up to a root."
        raise InputError(cause)

    top = list(range(size))  # the node that stands for each word together with its dependents
    phrases: list[Phrase] = []
    labels = list(relations)
    for position in reversed(top_down):
        if below := dependents[position]:
            top[position] = size + len(phrases)
            children = [position, *[top[dependent] for dependent in below]]
            phrases.append(Phrase(words[position].tag, children, position))
            labels.append(labels[position])
            labels[position] = ""
    return phrase_tree(words, phrases, labels, "dependency")


def check_size(words: int, file: Path | None = None, line: int | None = None) -> None:
    if words > MAX_WORDS:
        cause = f"a tree has over {MAX_WORDS:,} words. Give each sentence its own tree."
        raise InputError(cause, file, line)


def phrase_tree(
    words: Sequence[Word],
    phrases: Sequence[Phrase],
    relations: Sequence[str],
    kind: Kind = "phrase",
) -> Tree:
    """Phrases are numbered on from the words, children before parents, so the root comes last.

    `relations` has a function label, or "", for each word and then for each phrase. Each branch
    that is cut off from its head is lifted, until the tree reads in sentence order.
    """
    size = len(words)
    check_size(size)
    starts, stops = list(range(size)), list(range(1, size + 1))
    children: list[Sequence[int]] = [()] * size
    lifted: dict[int, list[int]] = {}
    for node, phrase in enumerate(phrases, size):
        row = list(phrase.children)
        if lifted:
            row += [piece for child in phrase.children for piece in lifted.pop(child, ())]
        row.sort(key=starts.__getitem__)
        first = last = row.index(phrase.head)
        while first > 0 and stops[row[first - 1]] == starts[row[first]]:
            first -= 1
        while last + 1 < len(row) and stops[row[last]] == starts[row[last + 1]]:
            last += 1
        if last - first + 1 < len(row):
            lifted[node] = row[:first] + row[last + 1 :]
        children.append(tuple(row[first : last + 1]))
        starts.append(starts[row[first]])
        stops.append(stops[row[last]])
    categories = [word.tag for word in words] + [phrase.category for phrase in phrases]
    heads = [*range(size), *[phrase.head for phrase in phrases]]
    return Tree(kind if size else "unparsed", words, categories, relations, children, heads)
