"""Reading one action."""

from reorder.language.patterns import PatternReader
from reorder.language.syntax import (
    AFTER_FIRST_WORD,
    THIS,
    Action,
    Copy,
    Drop,
    Field,
    Flatten,
    Head,
    Insert,
    Join,
    Level,
    Move,
    Order,
    Replace,
    Selector,
    Text,
)
from reorder.language.texts import read_text

_PLACES = ("before", "after", "first", "last")


def read_action(reader: PatternReader) -> Action:
    tokens = reader.tokens
    match tokens.take().text:
        case "order":
            return _order(reader)
        case "head":
            last = tokens.expect(["first", "last"]) == "last"
            reverse = bool(tokens.accept("reversed"))
            limit = tokens.accept("except", "only")
            return Head(last, reverse, reader.selectors() if limit else (), limit == "only")
        case "move":
            return Move(reader.selector(), *_destination(reader, (*_PLACES, "second")))
        case "copy":
            return Copy(reader.selector(), *_destination(reader, _PLACES))
        case "insert" | "suffix" | "prefix" as keyword:
            return _insert(reader, keyword)
        case "replace":
            what = reader.selector()
            tokens.expect(["with"])
            return Replace(what, _replacement(reader))
        case "join":
            what = reader.selector()
            tokens.expect(["to"])
            is_next = tokens.expect(["previous", "next"]) == "next"
            return Join(what, "next" if is_next else "previous")
        case "flatten":
            return Flatten(_selector_or_this(reader))
        case _:
            return Drop(_selector_or_this(reader))


def _destination(reader: PatternReader, places: tuple[str, ...]) -> tuple[str, Selector | None]:
    tokens = reader.tokens
    if not tokens.sees(*places):
        raise tokens.expected(" or ".join(f"'{place}'" for place in places))
    where = tokens.take().text
    if where == "after" and "second" in places and tokens.accept("first"):
        tokens.expect(["word"])
        where = AFTER_FIRST_WORD
    has_landmark = where in ("before", "after") or tokens.accept("in")
    return where, reader.selector() if has_landmark else None


def _insert(reader: PatternReader, keyword: str) -> Insert:
    tokens = reader.tokens
    words = read_text(
        tokens, "the word to insert" if keyword == "insert" else f"the {keyword}", reader.names
    )
    if keyword != "insert":
        tokens.expect(["to"])
        return Insert(words, keyword == "suffix", reader.selector(), joined=True, on_head=True)
    after = tokens.expect(["before", "after"]) == "after"
    return Insert(words, after, _selector_or_this(reader), joined=bool(tokens.accept("joined")))


def _replacement(reader: PatternReader) -> tuple[Text, ...]:
    if reader.tokens.accept("lemma"):
        return ((Field("", "lemma"),),)
    return read_text(reader.tokens, "'lemma', or the new word", reader.names)


def _selector_or_this(reader: PatternReader) -> Selector:
    return reader.selector() if reader.sees_selector() or reader.tokens.sees("or") else THIS


def _order(reader: PatternReader) -> Order:
    tokens, start = reader.tokens, reader.tokens.last
    levels = [_level(reader)]
    while tokens.accept(">"):
        levels.append(_level(reader))
    if sum(level.rest for level in levels) > 1:
        raise tokens.error("'...' stands for all that is not listed, so use it only once.", start)
    return Order(tuple(levels), (start.start, tokens.last.stop))


def _level(reader: PatternReader) -> Level:
    tokens = reader.tokens
    if reverse := bool(tokens.accept("reversed")):
        tokens.expect(["("])
    items: tuple[Selector, ...] = ()
    rest = False
    while not (items or rest) or tokens.sees("...") or reader.sees_selector():
        if tokens.accept("..."):
            rest = True
        else:
            items += reader.selectors()
    if reverse:
        tokens.expect([")"])
    if tokens.sees("reversed"):
        raise tokens.error("'reversed( )' takes a whole level. Put '>' before it.")
    return Level(items, reverse, rest)
