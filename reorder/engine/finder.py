"""Looking for a pattern without changing anything."""

from corpus.errors import InputError
from reorder.engine.labels import Labels
from reorder.engine.matching import compile_pattern
from reorder.engine.search import MatchContext, TooCostlyError
from reorder.engine.sentence import Sentence
from reorder.language.syntax import THIS, Pattern
from reorder.tree import Tree


class Finder:
    def __init__(self, pattern: Pattern) -> None:
        self._labels = Labels()
        self._fits = compile_pattern(pattern, self._labels)

    def find(self, within: Tree | Sentence) -> list[int]:
        """The nodes at which a rule with this pattern would match."""
        sentence = Sentence.of(within) if isinstance(within, Tree) else within
        if sentence.tree.kind == "unparsed":
            return []
        search = MatchContext(sentence, self._labels.of_nodes(sentence))

        def matches(node: int) -> bool:
            search.names = {THIS: node}
            return self._fits(search, node) and sentence.is_attached(node)

        try:
            return list(filter(matches, range(len(sentence.children))))
        except TooCostlyError as error:
            raise InputError(f"this pattern {error}") from None
