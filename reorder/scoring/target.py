"""One tree beside the order that its translation asks for."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, cached_property

from corpus.errors import InputError
from corpus.links import Links
from eval.order import agreement, comparable_pairs, fuzzy_reordering_score, word_places
from reorder.engine.sentence import Sentence
from reorder.tree import Tree

MAX_CHILDREN_SEARCHED = 12

Preferences = list[list[int]]
"""For children a and b, how much better the agreement is if a stands before b than by chance."""


class Target:
    def __init__(self, tree: Tree, links: Links) -> None:
        if stray := [word for word, _ in links if not 0 <= word < len(tree.words)]:
            where = f"A link names word {stray[0]} of a sentence of {len(tree.words)} words"
            raise InputError(f"{where}. Links must be (word of the tree, translated word) from 0.")
        self.tree = tree
        self.start = Sentence.of(tree)
        self.places = word_places(links, len(tree.words))
        self.pairs = comparable_pairs(self.places)
        self.agreement = agreement(range(len(tree.words)), self.places)
        # Those that rules can sort. A line too long to parse has none.
        self.phrases = range(len(tree.words), 0 if tree.kind == "unparsed" else len(tree.children))
        self._spans = tree.spans()
        self._of_row: dict[Sequence[int], int] = {}
        self._last_fuzzy: tuple[Sentence | None, float | None] = None, None

    def tau(self, agreement: int) -> float | None:
        return agreement / self.pairs if self.pairs else None

    def fuzzy(self, sentence: Sentence) -> float | None:
        """The last one is kept, since an edit leaves most sentences as they were."""
        scored, score = self._last_fuzzy
        if scored is not sentence:
            score = fuzzy_reordering_score(sentence.order, self.places)
            self._last_fuzzy = sentence, score
        return score

    def agreement_after(self, sentence: Sentence, before: int) -> int:
        """The agreement of `sentence`, given what it was before the latest rule."""
        if not (sentence.edits and self.pairs):
            return before
        if sentence.parents is not self.start.parents:
            return agreement(sentence.order, self.places)
        # Sorting one phrase's children changes no pair outside it, nor inside a child.
        for _, old, new in sentence.edits:
            before += self._row_agreement(new) - self._row_agreement(old)
        return before

    def _row_agreement(self, row: Sequence[int]) -> int:
        if (known := self._of_row.get(row)) is None:
            words = [word for child in row for word in self._spans[child]]
            known = self._of_row[row] = agreement(words, self.places)
        return known

    def preferences(self, sentence: Sentence, phrase: int) -> Preferences:
        reshaped = sentence.parents is not self.start.parents
        words_of = sentence.words_under if reshaped else self._spans.__getitem__
        linked = [
            sorted([place for word in words_of(child) if (place := self.places[word]) is not None])
            for child in sentence.children[phrase]
        ]
        table = [[0] * len(linked) for _ in linked]
        for a, first in enumerate(linked):
            for b in range(a + 1, len(linked)) if first else ():
                below = sum([bisect_left(first, p) + bisect_right(first, p) for p in linked[b]])
                table[a][b] = below - len(first) * len(linked[b])
                table[b][a] = -table[a][b]
        return table

    @cached_property
    def ceiling(self) -> float | None:
        """The best tau that can be had by sorting the children of each phrase."""
        best = sum(_best(self.preferences(self.start, phrase)) for phrase in self.phrases)
        return self.tau(best if self.phrases else self.agreement)


def _best(table: Preferences) -> int:
    """Exact, by trying each child in first place, up to a size at which that takes too long."""

    @cache
    def best(rest: frozenset[int]) -> int:
        ahead = {a: sum([table[a][b] for b in rest]) for a in rest}
        # A child that belongs before all others, or after them, needs no search.
        for a in rest:
            if abs(ahead[a]) == sum([abs(table[a][b]) for b in rest]):
                return abs(ahead[a]) + best(rest - {a})
        return max((ahead[a] + best(rest - {a}) for a in rest), default=0)

    total = 0
    wins = {a: sum(row) for a, row in enumerate(table) if any(row)}
    while len(wins) > MAX_CHILDREN_SEARCHED:
        first = max(wins, key=wins.__getitem__)
        total += wins.pop(first)
        wins = {a: count - table[a][first] for a, count in wins.items()}
    return total + best(frozenset(wins))
