"""Names in plain words for the rules that are proposed."""

import re
from collections.abc import Collection, Iterable

from reorder.language.syntax import ANY, SELF
from reorder.scheme import fitting_schemes, known_schemes
from reorder.tree import Tree

_WORDS = {SELF: "the head", ANY: "anything", "with": "with", "root": "main"}
_WORDS |= {"NN*": "noun", "VB*": "verb", "JJ*": "adjective", "RB*": "adverb"}


class Wording:
    def __init__(self, trees: Iterable[Tree], defined: Collection[str] = ()) -> None:
        self._defined = defined
        self.scheme = next((known_schemes()[name] for name in fitting_schemes(trees)), None)

    def of(self, pattern: str) -> str:
        """`prep lemma=of` is: prepositional phrase 'of'. A tag that narrows a role stays a tag."""
        tests = pattern.replace('"', "").split()
        return " ".join(
            test if at and test.isupper() and test not in _WORDS else self._of_test(test)
            for at, test in enumerate(tests)
        )

    def known(self, *labels: str) -> str:
        """Those of the relations that these trees have, as alternatives."""
        return "|".join(each for each in labels if self.scheme and self.scheme.explain(each))

    def literal(self, text: str) -> str:
        """Lemmas that the rule file has defined as names are put in quotes, to stay lemmas."""
        return re.sub(
            r"(?<=lemma=)[\w-]+", lambda m: f'"{m[0]}"' if m[0] in self._defined else m[0], text
        )

    def name(self, what_happens: str, parent: str = "") -> str:
        where = f" ({self.of(parent)})" if parent else ""
        return f"{what_happens[:1].upper()}{what_happens[1:]}{where}"

    def _of_test(self, test: str) -> str:
        if test.startswith("lemma="):
            return f"'{test.removeprefix('lemma=')}'"
        if test.startswith("size"):
            return "if short" if "<" in test else "if long"
        if test.startswith(f"{SELF}|"):
            return "the head and its auxiliaries"
        meaning = self.scheme.explain(test.removeprefix("rel=")) if self.scheme else ""
        return _WORDS.get(test) or re.split("[:;,(]", meaning)[0].strip() or test
