"""Reading the patterns of one rule."""

from dataclasses import replace

from corpus.errors import suggest
from reorder.language.lexer import QUOTED, WORD, Tokens
from reorder.language.syntax import (
    ANY,
    ATTRIBUTES,
    KEYWORDS,
    LABEL,
    LINKS,
    PLACES,
    SELF,
    THIS,
    Condition,
    Link,
    Pattern,
    Place,
    Selector,
    Size,
    Test,
)
from reorder.language.values import Values

MAX_CONDITIONS = 50

_RESERVED = frozenset(KEYWORDS) - {"note"}  # too common a word to need quotes
_NOT_NAMES = _RESERVED | {*ATTRIBUTES, THIS, SELF, ANY, "size"}


class PatternReader:
    def __init__(self, tokens: Tokens, values: Values) -> None:
        self.tokens = tokens
        self.values = values
        self.names = {THIS}
        self._conditions_read = 0

    def node(self, *, linked: bool = False) -> Pattern:
        """`name=tests conditions`. A linked node leaves further links to the node it hangs on."""
        first = self.tokens.next
        name = self._name()
        tests: list[Test] = []
        conditions: list[Condition] = []
        if not self.sees_test():
            raise self.tokens.expected(
                "a label such as 'nsubj', a test such as 'pos=NOUN', or 'any'"
            )
        while True:
            if self.tokens.sees("size"):
                conditions.append(self._size())
            elif self.sees_test():
                tests += self._test()
            elif self.tokens.sees("(") or self.sees_condition(*(() if linked else LINKS)):
                conditions += self.conditions()
            else:
                return Pattern(tuple(tests), tuple(conditions), name, self.tokens.text_from(first))

    def sees_condition(self, *links: str) -> bool:
        keyword = self.tokens.after_next if self.tokens.sees("not") else self.tokens.next
        return keyword.kind == WORD and (keyword.text in PLACES or keyword.text in links)

    def conditions(self) -> list[Condition]:
        """One condition, or several in parentheses."""
        self._count()
        if not self.tokens.accept("("):
            return [self._condition()]
        conditions = self.conditions()
        while not self.tokens.accept(")"):
            conditions += self.conditions()
        return conditions

    def selector(self) -> Selector:
        """A name, one test, or a pattern in square brackets."""
        tokens, first = self.tokens, self.tokens.next
        if first.kind == WORD and first.text in self.names and not self._sees_equals():
            return tokens.take().text
        if tokens.accept("["):
            known = set(self.names)
            pattern = self.node()
            tokens.expect(["]"])
            self.names = known
            return replace(pattern, text=tokens.text_from(first))
        if not self.sees_test():
            raise tokens.expected("a label such as 'nsubj', 'self', 'this' or a node's name")
        return Pattern(tuple(self._test()), text=tokens.text_from(first))

    def selectors(self) -> tuple[Selector, ...]:
        items = [self.selector()]
        while self.tokens.accept(",") or self.sees_selector():
            items.append(self.selector())
        return tuple(items)

    def sees_selector(self) -> bool:
        return self.sees_test() or self.tokens.sees("[")

    def sees_test(self) -> bool:
        token = self.tokens.next
        if token.kind == WORD:
            return token.text not in _RESERVED
        return token.kind == QUOTED or token.text == "!"

    def _sees_equals(self) -> bool:
        return self.tokens.after_next.text in ("=", "!=") and self.tokens.after_next.kind != QUOTED

    def _name(self) -> str:
        token = self.tokens.next
        if token.kind != WORD or token.text in _NOT_NAMES or self.tokens.after_next.text != "=":
            return ""
        if token.text in self.names:
            raise self.tokens.error(f"the name {token} is taken in this rule. Choose another.")
        self.names.add(self.tokens.take().text)
        self.tokens.take()
        return token.text

    def _test(self) -> list[Test]:
        tokens, first = self.tokens, self.tokens.next
        if tokens.accept(ANY):
            return []
        if first.kind == WORD and self._sees_equals():
            if first.text not in ATTRIBUTES:
                raise tokens.error(f"{first} is no attribute. {suggest(first.text, ATTRIBUTES)}")
            attribute, negated = tokens.take().text, tokens.take().text == "!="
        else:
            attribute, negated = LABEL, bool(tokens.accept("!"))
        return [Test(attribute, self.values.read(tokens), negated, first.line, first.column)]

    def _size(self) -> Size:
        self._count()
        self.tokens.take()
        fewer = self.tokens.expect([">", "<"]) == "<"
        if not (self.tokens.next.text.isdecimal() and len(self.tokens.next.text) < 9):
            raise self.tokens.expected("a number of words")
        return Size(int(self.tokens.take().text) - fewer, negated=fewer)

    def _condition(self) -> Condition:
        tokens = self.tokens
        negated = bool(tokens.accept("not"))
        kind = tokens.expect((*LINKS, *PLACES))
        if kind == "without":
            kind, negated = "with", not negated
        if kind in LINKS:
            known = set(self.names)
            pattern = self.node(linked=True)
            if negated:  # what is absent cannot be named later
                self.names = known
            return Link(kind, pattern, negated)
        if adjacent := kind == "just":
            kind = tokens.expect(["before", "after"])
        landmarks = [] if kind in ("first", "last") else [self.selector()]
        if kind == "between":
            tokens.expect(["and"])
            landmarks.append(self.selector())
        return Place(kind, tuple(landmarks), adjacent, negated)

    def _count(self) -> None:
        self._conditions_read += 1
        if self._conditions_read > MAX_CONDITIONS:
            raise self.tokens.error(f"a rule has at most {MAX_CONDITIONS} conditions. Split it.")
