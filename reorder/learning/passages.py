"""Rules together with their text, so that a file can be put together from some of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reorder.language.loader import read_rule_text
from reorder.language.syntax import Rule, RuleSet

_DEFINITION = re.compile(r"^[ \t]*define[ \t]+([^\s=]+)(?:.*\|[ \t]*(?:#.*)?\n)*.*", re.MULTILINE)


class Passage(NamedTuple):
    rule: Rule
    text: str


def passages(rule_set: RuleSet) -> Iterator[Passage]:
    """Each rule as it is written, with the comment straight above it."""
    for rule in rule_set.rules:
        is_own = rule.file is None or rule.file == rule_set.file
        lines = (read_rule_text(rule.file) if rule.file and not is_own else rule_set.text).split(
            "\n"
        )
        start = rule.line - 1
        while start and lines[start - 1].startswith("#"):
            start -= 1
        yield Passage(rule, "\n".join(lines[start : rule.last_line]) + "\n")


def definitions(rule_set: RuleSet) -> dict[str, str]:
    """The text of each `define`, by the name that it gives."""
    texts = [*map(read_rule_text, rule_set.included), rule_set.text]
    return {found[1]: found[0] for text in texts for found in _DEFINITION.finditer(text)}


def used_definitions(rule_set: RuleSet, rules: str) -> list[str]:
    """Those that the text of some of its rules needs."""
    used: list[str] = []
    for name, text in reversed(definitions(rule_set).items()):
        lines = [line for line in rules.split("\n") if not line.lstrip().startswith(("#", "rule "))]
        if re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", "\n".join([*lines, *used])):
            used.insert(0, text)
    return used
