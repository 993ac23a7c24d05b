"""Reading one rule: its pattern, then its actions."""

from dataclasses import replace

from reorder.language.lexer import Tokens
from reorder.language.patterns import PatternReader
from reorder.language.syntax import (
    ACTIONS,
    CLAUSES,
    HEADERS,
    LINKS,
    THIS,
    Action,
    Drop,
    Flatten,
    Head,
    Insert,
    Level,
    Move,
    Order,
    Pattern,
    Rule,
    Selector,
)
from reorder.language.values import Values


def read_rule(tokens: Tokens, values: Values) -> Rule:
    """Read what follows the keyword `rule`."""
    start = tokens.last
    name = tokens.quoted("the rule's name")
    tokens.skip_line_ends()
    if not tokens.accept("at"):
        raise tokens.expected("'at' and the nodes that the rule works on, as in 'at VERB'")
    reader = PatternReader(tokens, values)
    pattern = read_pattern(reader)
    actions: list[Action] = []
    barriers: tuple[Selector, ...] = ()
    while not (tokens.finished or tokens.sees(*HEADERS)):
        if reader.sees_condition(*LINKS):
            raise tokens.error("a rule's conditions come before its actions. Move this one up.")
        if tokens.sees("at"):
            raise tokens.error("a rule has one 'at'. Start a new one with: rule \"Its name\"")
        if not tokens.sees(*ACTIONS, "barrier"):
            tokens.expect([word for word in (*CLAUSES, *HEADERS) if word != tokens.next.text])
        if tokens.accept("barrier"):
            barriers += reader.selectors()
        else:
            actions.append(_action(reader))
        tokens.skip_line_ends()
    if not actions:
        raise tokens.error(f"this rule does nothing. Add one of: {', '.join(ACTIONS)}.", start)
    if barriers and not any(isinstance(action, Order | Head) for action in actions):
        raise tokens.error("'barrier' limits 'order' and 'head', and this rule has neither.", start)
    return Rule(pattern, tuple(actions), barriers, name, tokens.file, start.line, tokens.last.line)


def read_pattern(reader: PatternReader) -> Pattern:
    """Read what follows `at`. A condition that starts a line is one on the `at` node."""
    pattern = reader.node()
    reader.tokens.skip_line_ends()
    while reader.sees_condition(*LINKS) or reader.tokens.sees("("):
        pattern = replace(pattern, conditions=(*pattern.conditions, *reader.conditions()))
        reader.tokens.skip_line_ends()
    return pattern


def _action(reader: PatternReader) -> Action:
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
            what = reader.selector()
            where = tokens.expect(["before", "after", "first", "last"])
            has_landmark = where in ("before", "after") or tokens.accept("in")
            return Move(what, where, reader.selector() if has_landmark else None)
        case "insert":
            words = tuple(tokens.quoted("the word to insert").split())
            if not words:
                raise tokens.error("there is no word between these quotes.", tokens.last)
            after = tokens.expect(["before", "after"]) == "after"
            return Insert(words, after, _selector_or_this(reader))
        case "flatten":
            return Flatten(_selector_or_this(reader))
        case _:
            return Drop(_selector_or_this(reader))


def _selector_or_this(reader: PatternReader) -> Selector:
    return reader.selector() if reader.sees_selector(required=True) else THIS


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
