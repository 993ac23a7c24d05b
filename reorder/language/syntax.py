"""What a rule file says, as plain data. Two rules that do the same thing are equal."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from corpus.errors import InputError
from corpus.languages import Language, find_language
from corpus.token import Side
from reorder.tree import Annotation, Tree

HEADERS = ("language", "trees", "parser", "note", "include", "define", "rule", "expect")
LINKS = ("with", "without", "under", "inside", "contains", "beside")
PLACES = ("before", "after", "between", "just", "first", "last")
ACTIONS = ("order", "head", "move", "flatten", "insert", "drop")
CLAUSES = ("at", "not", "barrier", *LINKS, *PLACES, *ACTIONS)
KEYWORDS = (*HEADERS, *CLAUSES, "and", "in", "except", "only", "reversed")
SOFT_ACTIONS = {
    "replace": ("with",),
    "copy": ("before", "after", "first", "last"),
    "suffix": ("to",),
    "prefix": ("to",),
    "join": ("to",),
}
"""Each with the words that complete it, by which it is told from a label in the midst of a line."""
SOFT_KEYWORDS = (*SOFT_ACTIONS, "or", "optional", "seed", "second", "joined", "to", "from")
"""Keywords only where they can be nothing else, so they are free as names and labels."""
ATTRIBUTES = ("rel", "cat", "tag", "pos", "word", "lemma", "feature", "entity")
# Those of OntoNotes and WikiNER, which spaCy's models use.
ENTITY_TYPES = (
    *("PERSON", "NORP", "FAC", "ORG", "GPE", "LOC", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW"),
    *("LANGUAGE", "DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"),
    *("PER", "MISC"),
)

THIS, SELF, ANY = "this", "self", "any"
AFTER_FIRST_WORD = "after first word"
LABEL = "label"  # the attribute of a test that names none: relation, category or part of speech


@dataclass(frozen=True)
class Test:
    """`tag=NN*|PRP`: the attribute has one of the values."""

    attribute: str
    values: tuple[str, ...]
    negated: bool = False
    line: int = field(default=0, compare=False)
    column: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Pattern:
    """One node: tests on its own labels, and conditions on its surroundings."""

    tests: tuple[Test, ...] = ()
    conditions: tuple["Condition", ...] = ()
    name: str = ""
    text: str = field(default="", compare=False)


Selector = str | Pattern
"""The name of a node that was matched already, or a pattern that picks nodes."""


@dataclass(frozen=True)
class Link:
    """There is a child (with), parent (under), ancestor, descendant or sibling that fits."""

    kind: str
    pattern: Pattern
    negated: bool = False


@dataclass(frozen=True)
class Place:
    """The node stands first, last, before, after or between others."""

    kind: str
    landmarks: tuple[Selector, ...] = ()
    adjacent: bool = False
    negated: bool = False


@dataclass(frozen=True)
class Size:
    """The node has more than `words` words or, if negated, no more."""

    words: int
    negated: bool = False


@dataclass(frozen=True)
class Either:
    """All the conditions of at least one alternative hold."""

    alternatives: tuple[tuple["Condition", ...], ...]
    negated: bool = False


Condition = Link | Place | Size | Either


@dataclass(frozen=True)
class Level:
    """Children of equal precedence. `rest` takes in all that the table does not list."""

    items: tuple[Selector, ...]
    reverse: bool = False
    rest: bool = False


@dataclass(frozen=True)
class Order:
    levels: tuple[Level, ...]
    span: tuple[int, int] = field(default=(0, 0), compare=False)  # offsets in the file's text


@dataclass(frozen=True)
class Head:
    last: bool
    reverse: bool = False
    listed: tuple[Selector, ...] = ()
    only: bool = False  # the listed children are the ones to pass, not the exceptions


@dataclass(frozen=True)
class Move:
    what: Selector
    where: str  # before, after, first, last, second or AFTER_FIRST_WORD
    landmark: Selector | None = None


@dataclass(frozen=True)
class Copy:
    what: Selector
    where: str  # before, after, first or last
    landmark: Selector | None = None


@dataclass(frozen=True)
class Flatten:
    what: Selector


@dataclass(frozen=True)
class Field:
    """`{subject.Person|3}`. With no `node`, it reads the one that the action works on."""

    node: str
    attribute: str
    default: str = ""


Text = str | tuple[str | Field, ...]
"""One word that an action writes: plain, or in parts."""


@dataclass(frozen=True)
class Insert:
    words: tuple[Text, ...]
    after: bool
    what: Selector
    joined: bool = False
    on_head: bool = False  # beside the head word, not the whole phrase


@dataclass(frozen=True)
class Replace:
    what: Selector
    words: tuple[Text, ...]


@dataclass(frozen=True)
class Join:
    what: Selector
    side: Side


@dataclass(frozen=True)
class Drop:
    what: Selector


Action = Order | Head | Move | Copy | Flatten | Insert | Replace | Join | Drop


@dataclass(frozen=True)
class Chance:
    """An optional rule's probability, and what its draws depend on besides the sentence."""

    probability: float
    rule: str
    seed: int = 0


@dataclass(frozen=True)
class Rule:
    pattern: Pattern
    actions: tuple[Action, ...]
    barriers: tuple[Selector, ...] = ()
    name: str = field(default="", compare=False)
    file: Path | None = field(default=None, compare=False)
    line: int = field(default=0, compare=False)
    last_line: int = field(default=0, compare=False)
    chance: Chance | None = None


@dataclass(frozen=True)
class Example:
    source: str
    expected: str
    line: int


@dataclass(frozen=True)
class RuleSet:
    """A rule file with its includes in place. The examples are the file's own."""

    rules: tuple[Rule, ...] = ()
    examples: tuple[Example, ...] = ()
    language: str = ""
    kind: str = ""  # dependency or phrase; empty for any tree
    scheme: str = ""
    parser: str = ""  # a published model's name; empty for the default
    notes: tuple[str, ...] = ()  # what a run with these rules should say, its includes' too
    file: Path | None = None
    text: str = ""
    included: tuple[Path, ...] = ()  # rule files and word classes
    digest: str = ""  # of its tokens and those of its includes, so that comments do not count

    @property
    def annotation(self) -> Annotation:
        return Annotation(self.language, self.kind, self.scheme)

    @property
    def reads_entities(self) -> bool:
        parts = (part for r in self.rules for part in (r.pattern, *r.actions, *r.barriers))
        return any(map(reads_entities, parts))

    @property
    def joins_words(self) -> bool:
        actions = (action for rule in self.rules for action in rule.actions)
        return any(isinstance(a, Join) or (isinstance(a, Insert) and a.joined) for a in actions)

    def for_language(self, language: Language) -> "RuleSet":
        """The rules as they are used on text in `language`. Those for another one are refused."""
        if language.code and self.language not in ("", language.code):
            own = find_language(self.language).name
            cause = f"these rules are for {own}, but the text is {language.name}."
            raise InputError(f"{cause} Choose other rules.", self.file)
        return replace(self, language=self.language or language.code)

    def check(self, tree: Tree) -> None:
        """Refuse a tree in another language, of another kind or with other labels."""
        if not self.annotation.admits(tree.annotation):
            cause = f"these rules are for {self.annotation}, not {tree.annotation}."
            raise InputError(f"{cause} Choose other rules, or other trees.", self.file)


def reads_entities(part: Selector | Action) -> bool:
    """Parsers find entity types only for the rules that ask about them."""
    patterns = (each for each in patterns_in(part) if isinstance(each, Pattern))
    tested = (test.attribute for pattern in patterns for test in pattern.tests)
    return "entity" in (*tested, *(each.attribute.lower() for each in fields_in(part)))


def fields_in(part: Selector | Action) -> list[Field]:
    words = part.words if isinstance(part, Insert | Replace) else ()
    return [p for word in words if not isinstance(word, str) for p in word if isinstance(p, Field)]


def patterns_in(part: Selector | Condition | Action | None) -> Iterator[Selector]:
    """Every pattern and every use of a name in a part of a rule, however deep."""
    inner: tuple[Selector | Condition | None, ...] = ()
    match part:
        case str():
            yield part
        case Pattern():
            yield part
            inner = part.conditions
        case Link():
            inner = (part.pattern,)
        case Place():
            inner = part.landmarks
        case Either():
            inner = tuple(each for alternative in part.alternatives for each in alternative)
        case Order():
            inner = tuple(item for level in part.levels for item in level.items)
        case Head():
            inner = part.listed
        case Move() | Copy():
            inner = (part.what, part.landmark)
        case Insert() | Replace():
            inner = (part.what, *(each.node for each in fields_in(part)))
        case Flatten() | Join() | Drop():
            inner = (part.what,)
    for each in inner:
        yield from patterns_in(each)
