"""Reading one rule: its pattern, then its actions."""

import re
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice

from corpus.errors import InputError
from reorder.language.actions import read_action
from reorder.language.lexer import WORD, Lexeme, Tokens
from reorder.language.patterns import PatternReader
from reorder.language.syntax import (
    ACTIONS,
    CLAUSES,
    HEADERS,
    LABEL,
    LINKS,
    SOFT_ACTIONS,
    Action,
    Chance,
    Head,
    Order,
    Pattern,
    Rule,
    Selector,
    patterns_in,
)
from reorder.language.values import Values

_ACTIONS = (*ACTIONS, *SOFT_ACTIONS)
_OTHER_NAMES = {
    "drop": ("delete", "remove", "omit"),
    "insert": ("add",),
    "order": ("swap", "sort", "reorder", "reverse"),
    "move": ("put", "front"),
    "replace": ("change", "substitute", "lemmatise", "lemmatize"),
    "copy": ("repeat", "duplicate"),
    "join": ("attach", "glue"),
    "optional": ("maybe", "sometimes", "probability"),
}
_MEANT = {other: action for action, others in _OTHER_NAMES.items() for other in others}
_PROBABILITY = re.compile(r"([0-9]{1,3}(?:\.[0-9]*)?|\.[0-9]+)(%?)")


def read_rule(tokens: Tokens, values: Values) -> Rule:
    """Read what follows the keyword `rule`."""
    start = tokens.last
    name = tokens.quoted("the rule's name")
    tokens.skip_line_ends()
    chance = _chance(tokens, name) if tokens.accept("optional") else None
    tokens.skip_line_ends()
    if not tokens.accept("at"):
        raise tokens.expected("'at' and the nodes that the rule works on, as in 'at VERB'")
    reader = PatternReader(tokens, values)
    pattern = read_pattern(reader)
    actions: list[Action] = []
    barriers: tuple[Selector, ...] = ()
    while not (tokens.finished or tokens.sees(*HEADERS)):
        if tokens.accept("barrier"):
            barriers += reader.selectors()
        elif not chance and tokens.accept("optional"):
            chance = _chance(tokens, name)
        elif tokens.sees(*_ACTIONS):
            actions.append(read_action(reader))
        else:
            raise tokens.error(_why_no_action(reader))
        tokens.skip_line_ends()
    if not actions:
        raise _does_nothing(pattern, tokens, start)
    if barriers and not any(isinstance(action, Order | Head) for action in actions):
        raise tokens.error("'barrier' limits 'order' and 'head', and this rule has neither.", start)
    place = tokens.file, start.line, tokens.last.line
    return Rule(pattern, tuple(actions), barriers, name, *place, chance)


def read_pattern(reader: PatternReader) -> Pattern:
    """Read what follows `at`. A condition that starts a line is one on the `at` node."""
    pattern = reader.node()
    reader.tokens.skip_line_ends()
    while reader.sees_condition(*LINKS) or reader.tokens.sees("("):
        pattern = replace(pattern, conditions=(*pattern.conditions, *reader.conditions()))
        reader.tokens.skip_line_ends()
    return pattern


def _chance(tokens: Tokens, rule: str) -> Chance:
    """Read what follows `optional`."""
    probability, seed = 0.5, 0
    if tokens.next.kind == WORD and not tokens.sees(*CLAUSES, *_ACTIONS, "seed"):
        found = _PROBABILITY.fullmatch(tokens.take().text)
        probability = (
            float(found[1]) / (100 if found[2] or tokens.accept("%") else 1) if found else 2
        )
        if probability > 1 or tokens.sees(","):
            raise tokens.error("write a probability as 30% or 0.3, up to 100%.", tokens.last)
    if tokens.accept("seed"):
        if not (tokens.next.text.isdecimal() and len(tokens.next.text) < 20):
            raise tokens.expected("a whole number")
        seed = int(tokens.take().text)
    return Chance(probability, rule, seed)


def _why_no_action(reader: PatternReader) -> str:
    token = reader.tokens.next
    if token.reads("or"):
        return "'or' stands between conditions, as in 'with dobj or with ccomp'."
    if reader.sees_condition(*LINKS):
        return "a rule's conditions come before its actions. Move this one up."
    if token.reads("at"):
        return "a rule has one 'at'. Start a new one with: rule \"Its name\""
    if token.reads("optional"):
        return "a rule has one 'optional'. Remove this one."
    if token.kind != WORD or token.line == reader.tokens.last.line:
        return f"{token} cannot stand here. {_advice(token.text) or 'Is an action missing?'}"
    advice = _advice(token.text) or f"The actions are: {', '.join(_ACTIONS)}."
    return f"{token} is no action. {advice}"


def _advice(word: str) -> str:
    known = {each: each for each in (*CLAUSES, *_ACTIONS, *HEADERS, "optional") if each != word}
    known |= _MEANT
    nearest = get_close_matches(word.lower(), known, n=1)
    return f"Did you mean '{known[nearest[0]]}'?" if nearest else ""


def _does_nothing(pattern: Pattern, tokens: Tokens, start: Lexeme) -> InputError:
    """An unknown action on the pattern's own line has been read as a label."""
    tests = (t for p in patterns_in(pattern) if isinstance(p, Pattern) for t in p.tests[1:])
    meant = _MEANT | {action: action for action in _ACTIONS}
    for test in islice((test for test in tests if test.attribute == LABEL), 20):
        word = test.values[0]
        if word not in _ACTIONS and (nearest := get_close_matches(word, meant, n=1, cutoff=0.75)):
            cause = f"'{word}' is no action. Did you mean '{meant[nearest[0]]}'?"
            return InputError(cause, tokens.file, test.line, test.column)
    return tokens.error(f"this rule does nothing. Add one of: {', '.join(_ACTIONS)}.", start)
