"""Precedence rules as Xu et al. print them: a label, a weight and NORMAL or REVERSE on each row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from corpus.errors import InputError
from reorder.language.lexer import Tokens, as_item
from reorder.language.syntax import Order, Rule, RuleSet, Selector

REST = "..."

_COMMENT = re.compile(r"""("(?:[^"\\\n]|\\.)*+"|[“„][^“”\n]*+[”“])|#.*""")  # but not in quotes


class PrecedenceRow(NamedTuple):
    """Children are sorted by falling weight. `label` may be REST, for all that is not listed."""

    label: str
    weight: float
    reverse: bool = False


def tables_in(rule_set: RuleSet) -> list[tuple[Rule, Order]]:
    """The precedence tables in the file's own text."""
    own = (rule for rule in rule_set.rules if rule.file == rule_set.file)
    return [(rule, action) for rule in own for action in rule.actions if isinstance(action, Order)]


def table_rows(order: Order) -> list[PrecedenceRow]:
    """Weight 0 goes to the level of the unlisted children, or else to the last."""
    levels = order.levels
    zero = next((rank for rank, level in enumerate(levels) if level.rest), len(levels) - 1)
    return [
        PrecedenceRow(_label(item), zero - rank, level.reverse)
        for rank, level in enumerate(levels)
        for item in (*level.items, *[REST] * level.rest)
    ]


def with_table(text: str, order: Order, rows: Sequence[PrecedenceRow]) -> str:
    """The text that `order` was read from, with that table written anew.

    A table of several lines gets a line for each weight, and its comments follow their labels.
    """
    start, stop = order.span
    if several_lines := "\n" in text[start:stop]:
        rest = text[stop:].partition("\n")[0]
        stop += len(rest) if rest.lstrip().startswith("#") else 0
    earlier = [row.label for row in table_rows(order)]
    labels = [as_item(row.label.strip()) for row in rows]
    comments: dict[str, list[str]] = {}
    for label, comment in _comments(text[start:stop], earlier):
        if label not in labels and len(labels) == len(earlier):  # it was typed over
            label = labels[earlier.index(label)]
        comments.setdefault(label, []).append(comment)
    lines: list[str] = []
    for level, members in _levels(rows):
        own = [comment for label in members for comment in comments.pop(label, [])]
        lines += ["  ".join([f"{'>' if lines else 'order'} {level}", *own[:1]]), *own[1:]]
    lines += [comment for left in comments.values() for comment in left]
    line = text[:start].rpartition("\n")[2]
    indent = line[: len(line) - len(line.lstrip())]
    table = (f"\n{indent}  " if several_lines else " ").join(lines)
    if several_lines and text[stop:].partition("\n")[0].strip():  # the rule goes on in that line
        table += f"\n{indent}"
    return f"{text[:start]}{table}{text[stop:]}"


def with_test(text: str, line: int, test: str) -> str:
    """The text with another test in place of the one that starts at `line`. Comments stay."""
    lines = text.split("\n")
    tokens = Tokens(rest := "\n".join(lines[line - 1 :]), None)
    start, *_, last = [tokens.take() for _ in ("expect", "source", "->", "expected")]
    inside = [f"{found[0]}\n" for found in _COMMENT.finditer(rest, 0, last.stop) if not found[1]]
    changed = "".join([*inside, rest[: start.start], test, rest[last.stop :]])
    return "\n".join([*lines[: line - 1], changed])


def _levels(rows: Iterable[PrecedenceRow]) -> Iterator[tuple[str, list[str]]]:
    """The text of each level, and its labels."""
    filled = sorted((row for row in rows if row.label.strip()), key=lambda row: -row.weight)
    if not filled:
        raise InputError("A table needs at least one row with a label.")
    for weight, group in groupby(filled, key=lambda row: row.weight):
        level = list(group)
        if len({row.reverse for row in level}) > 1:
            raise InputError(f"The rows of weight {weight:g} must be all NORMAL or all REVERSE.")
        labels = [as_item(row.label.strip()) for row in level]
        yield ("reversed({})" if level[0].reverse else "{}").format(" ".join(labels)), labels


def _comments(table: str, labels: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each comment, with the first label that stands on its line or after it."""
    code = _without_comments(table).replace("…", REST)
    lines, at = [], len("order")
    for label in labels:
        found = re.compile(r"\s+".join(map(re.escape, label.split()))).search(code, at)
        at = found.end() if found else at  # REST is listed last in its level, wherever it stood
        lines.append((code.count("\n", 0, at), label))
    for comment in _COMMENT.finditer(table):
        if not comment[1]:
            line = table.count("\n", 0, comment.start())
            yield next((label for end, label in lines if end >= line), labels[-1]), comment[0]


def _without_comments(text: str) -> str:
    return _COMMENT.sub(r"\1", text)


def _label(item: Selector) -> str:
    text = item if isinstance(item, str) else item.text
    return " ".join(line.strip() for line in _without_comments(text).split("\n"))
