"""Precedence rules as Xu et al. print them: a label, a weight and NORMAL or REVERSE on each row."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from corpus.errors import InputError
from reorder.language.syntax import Order, Rule, RuleSet

REST = "..."


class Row(NamedTuple):
    """Children are sorted by falling weight. `label` may be REST, for all that is not listed."""

    label: str
    weight: float
    reverse: bool = False


def tables_in(rule_set: RuleSet) -> list[tuple[Rule, Order]]:
    """The precedence tables in the file's own text."""
    own = (rule for rule in rule_set.rules if rule.file == rule_set.file)
    return [(rule, action) for rule in own for action in rule.actions if isinstance(action, Order)]


def table_rows(order: Order) -> list[Row]:
    """Weight 0 goes to the level of the unlisted children, or else to the last."""
    levels = order.levels
    zero = next((rank for rank, level in enumerate(levels) if level.rest), len(levels) - 1)
    return [
        Row(item if isinstance(item, str) else item.text, zero - rank, level.reverse)
        for rank, level in enumerate(levels)
        for item in (*level.items, *[REST] * level.rest)
    ]


def with_table(text: str, order: Order, rows: Iterable[Row]) -> str:
    """The text that `order` was read from, with that table written anew."""
    levels = []
    filled = sorted((row for row in rows if row.label.strip()), key=lambda row: -row.weight)
    for weight, group in groupby(filled, key=lambda row: row.weight):
        level = list(group)
        if len({row.reverse for row in level}) > 1:
            raise InputError(f"The rows of weight {weight:g} must be all NORMAL or all REVERSE.")
        labels = " ".join(_item(row.label.strip()) for row in level)
        levels.append(f"reversed({labels})" if level[0].reverse else labels)
    if not levels:
        raise InputError("A table needs at least one row with a label.")
    start, stop = order.span
    return f"{text[:start]}order {' > '.join(levels)}{text[stop:]}"


def _item(label: str) -> str:
    return f"[{label}]" if " " in label and not label.startswith("[") else label
