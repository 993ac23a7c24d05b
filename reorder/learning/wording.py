"""Names in plain words for the rules that are proposed."""

import re
from collections.abc import Iterable

from reorder.language.syntax import ANY, SELF
from reorder.scheme import fitting_schemes, known_schemes
from reorder.tree import Tree

_WORDS = {SELF: "the head", ANY: "anything", "with": "with", "root": "main"}
_WORDS |= {"NN*": "noun", "VB*": "verb", "JJ*": "adjective", "RB*": "adverb"}


class Wording:
    def __init__(self, trees: Iterable[Tree]) -> None:
        self.scheme = next((known_schemes()[name] for name in fitting_schemes(trees)), None)

    def of(self, pattern: str) -> str:
        """`prep lemma=of` is: prepositional phrase 'of'. A tag that narrows a role stays a tag."""
        tests = pattern.replace('"', "").split()
        return " ".join(
            test if at and test.isupper() and test not in _WORDS else self._of_test(test)
            for at, test in enumerate(tests)
        )

    def name(self, what_happens: str, parent: str = "") -> str:
        where = f" ({self.of(parent)})" if parent else ""
        return f"{what_happens[:1].upper()}{what_happens[1:]}{where}"

    def _of_test(self, test: str) -> str:
        if test.startswith("lemma="):
            return f"'{test.removeprefix('lemma=')}'"
        if test.startswith("size"):
            return "if short" if "<" in test else "if long"
        meaning = self.scheme.explain(test.removeprefix("rel=")) if self.scheme else ""
        return _WORDS.get(test) or re.split("[:;,(]", meaning)[0].strip() or test
