"""Reading the patterns of one rule."""

from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, pairwise, takewhile

from corpus.errors import suggest
from reorder.language.lexer import END, QUOTED, WORD, Tokens
from reorder.language.syntax import (
    ACTIONS,
    ANY,
    ATTRIBUTES,
    ENTITY_TYPES,
    KEYWORDS,
    LABEL,
    LINKS,
    PLACES,
    SELF,
    SOFT_ACTIONS,
    THIS,
    Condition,
    Either,
    Link,
    Pattern,
    Place,
    Selector,
    Size,
    Test,
)
from reorder.language.values import Values
from reorder.scheme import known_schemes

MAX_CONDITIONS = 50

_RESERVED = frozenset(KEYWORDS) - {"note"}  # too common a word to need quotes
_NOT_NAMES = _RESERVED | {*ATTRIBUTES, THIS, SELF, ANY, "size"}
_LONGEST_ITEM = 40  # in tokens: how far to look for the rest of an action
_OPENERS = (*LINKS, *PLACES, "(", "size")


class PatternReader:
    def __init__(self, tokens: Tokens, values: Values) -> None:
        self.tokens = tokens
        self.values = values
        self.names = {THIS}
        self._conditions_read = 0

    def node(self, *, linked: bool = False) -> Pattern:
        """`name=tests conditions`. A linked node leaves further links to the node it hangs on."""
        tokens, first = self.tokens, self.tokens.next
        name = self._name()
        if opened := tokens.accept("[", "("):
            self._count()
            inner = self.node()
            tokens.expect(["]" if opened == "[" else ")"])
            if name and inner.name:
                raise tokens.error(f"this node has two names. Remove '{inner.name}='.", first)
            name, tests, conditions = name or inner.name, [*inner.tests], [*inner.conditions]
        elif self.sees_test(required=True):
            tests, conditions = [], []
            self._add_test(tests, conditions, linked)
        else:
            raise tokens.expected("a label such as 'nsubj', a test such as 'pos=NOUN', or 'any'")
        while True:
            if self.sees_test():
                self._add_test(tests, conditions, linked)
            elif tokens.sees("(") or self.sees_condition(*(() if linked else LINKS)):
                conditions += self.conditions(linked=linked)
            elif self._sees_or() and not (linked and self._or_before(*_OPENERS)):
                advice = "Between labels or words write '|', as in nsubj|dobj."
                raise tokens.error(f"'or' stands between conditions such as 'with dobj'. {advice}")
            else:
                return Pattern(tuple(tests), tuple(conditions), name, tokens.text_from(first))

    def sees_condition(self, *links: str) -> bool:
        """A place, or one of these links. Where links may stand, so may `not (`."""
        if not self.tokens.sees("not"):
            return self.tokens.sees(*PLACES, *links)
        return self.tokens.after_next.reads(*PLACES, *links, *["("] * bool(links))

    def conditions(self, *, linked: bool = False) -> list[Condition]:
        """One condition or group, and those that `or` joins to it.

        A linked node keeps only a place after a place, and a group after a group.
        """
        own = _OPENERS if not linked else ("(",) if self.tokens.sees("(") else (*PLACES, "size")
        known = set(self.names)
        alternatives, shared = [self._group()], self.names
        while self._or_before(*own, next_line=not linked):
            self.tokens.skip_line_ends()
            self.tokens.take()
            self.tokens.skip_line_ends()
            self.names = set(known)
            alternatives.append(self._group())
            shared &= self.names  # a name must stand for a node whichever alternative holds
        self.names = shared
        if len(alternatives) == 1:
            return alternatives[0]
        return [Either(tuple(map(tuple, alternatives)))]

    def _group(self) -> list[Condition]:
        self._count()
        tokens, known = self.tokens, set(self.names)
        if tokens.sees("size"):
            return [self._size()]
        negated = bool(tokens.accept("not"))
        if not tokens.accept("("):
            return [self._condition(negated)]
        conditions = self.conditions()
        while not tokens.accept(")"):
            conditions += self.conditions()
        if not negated:
            return conditions
        self.names = known
        return [Either((tuple(conditions),), negated=True)]

    def _sees_or(self) -> bool:
        return self.tokens.sees("or") and not self._is_declared() and not self._sees_equals()

    def _sees_soft_keyword(self) -> bool:
        tokens, word = self.tokens, self.tokens.next.text
        if word not in (*SOFT_ACTIONS, "optional") or self._is_declared() or self._sees_equals():
            return self._sees_or()
        if word == "optional":
            return tokens.after_next.kind == WORD and tokens.after_next.text[0] in "0123456789."
        rest = takewhile(lambda t: t.kind != END and not t.reads(*ACTIONS, "rule"), tokens.ahead())
        return any(token.reads(*SOFT_ACTIONS[word]) for token in islice(rest, 1, _LONGEST_ITEM))

    def _or_before(self, *openers: str, next_line: bool = False) -> bool:
        """Whether `or` comes next, and then a condition that opens in one of these ways."""
        tokens = self.tokens
        if not (self._sees_or() or (next_line and tokens.next.kind == END)):
            return False
        coming = (t for t in chain([tokens.next], tokens.ahead()) if t.kind != END)
        if not next(coming, tokens.next).reads("or"):
            return False
        return next((t for t in coming if not t.reads("not")), tokens.next).reads(*openers)

    def _is_declared(self) -> bool:
        word = self.tokens.next.text
        return word in self.names or word in self.values.definitions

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
        if not self.sees_test(required=True):
            raise tokens.expected("a label such as 'nsubj', 'self', 'this' or a node's name")
        return Pattern(tuple(self._test()), text=tokens.text_from(first))

    def selectors(self) -> tuple[Selector, ...]:
        items = [self.selector()]
        while self.tokens.accept(",") or self.sees_selector():
            items.append(self.selector())
        return tuple(items)

    def sees_selector(self) -> bool:
        return self.sees_test() or self.tokens.sees("[")

    def sees_test(self, *, required: bool = False) -> bool:
        """Where a test is `required`, a soft keyword is a label."""
        token = self.tokens.next
        if token.kind == WORD:
            return token.text not in _RESERVED and (required or not self._sees_soft_keyword())
        return token.kind == QUOTED or token.text == "!"

    def _sees_equals(self) -> bool:
        return self.tokens.after_next.text in ("=", "!=") and self.tokens.after_next.kind != QUOTED

    def _name(self) -> str:
        token = self.tokens.next
        if token.kind != WORD or self.tokens.after_next.text != "=":
            return ""
        if token.text in _NOT_NAMES and not (token.text == "entity" and self._entity_is_a_name()):
            return ""
        if token.text in self.names:
            raise self.tokens.error(f"the name {token} is taken in this rule. Choose another.")
        self.names.add(self.tokens.take().text)
        self.tokens.take()
        return token.text

    def _entity_is_a_name(self) -> bool:
        """`entity=` names a node unless a type follows, and the rule does not use that name."""
        value = next(islice(self.tokens.ahead(), 1, None)).text
        value = self.values.definitions.get(value, (value,))[0]
        is_label = any(scheme.explain(value.rstrip("*")) for scheme in known_schemes().values())
        is_type = value.upper() in (*ENTITY_TYPES, "*") or (value.isupper() and not is_label)
        return not is_type or self._uses_entity

    @cached_property
    def _uses_entity(self) -> bool:
        rest = takewhile(lambda token: not token.reads("rule"), self.tokens.ahead())
        uses = (
            word.reads("entity") and not after.reads("=", "!=") and not before.reads("=", "|")
            for (before, word), (_, after) in pairwise(pairwise(rest))
        )
        return any(uses)

    def _add_test(self, tests: list[Test], conditions: list[Condition], linked: bool) -> None:
        if self.tokens.sees("size"):
            conditions += self.conditions(linked=linked)
        else:
            tests += self._test()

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
            if tokens.sees(*self.values.classes):
                attribute = "lemma"
        values = self.values.read(tokens, features=attribute == "feature")
        return [Test(attribute, values, negated, first.line, first.column)]

    def _size(self) -> Size:
        self.tokens.take()
        fewer = self.tokens.expect([">", "<"]) == "<"
        if not (self.tokens.next.text.isdecimal() and len(self.tokens.next.text) < 9):
            raise self.tokens.expected("a number of words")
        return Size(int(self.tokens.take().text) - fewer, negated=fewer)

    def _condition(self, negated: bool) -> Condition:
        tokens = self.tokens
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
