"""Reading the text that an action writes, with fields such as {subject.Number}."""

import re
from collections.abc import Container

from reorder.language.lexer import Tokens
from reorder.language.syntax import SELF, THIS, Field, Text

FIELD = re.compile(r"\{([^\s{}.|]+)\.([\w\[\]]+)(?:\|([^\s{}]*))?\}")
MAX_FIELDS = 20


def read_text(tokens: Tokens, what: str, names: Container[str]) -> tuple[Text, ...]:
    """Braces that name no node of the rule are plain text."""
    text = tokens.quoted(what)
    if not text.strip():
        raise tokens.error("there is no word between these quotes.", tokens.last)
    if len(FIELD.findall(text)) > MAX_FIELDS:
        raise tokens.error(f"a text has at most {MAX_FIELDS} fields in braces.", tokens.last)
    return tuple(_word(word, names) for word in text.split())


def _word(word: str, names: Container[str]) -> Text:
    parts: list[str | Field] = []
    at = 0
    for found in FIELD.finditer(word):
        node, attribute, default = found.groups("")
        if (node := THIS if node == SELF else node) in names:
            parts += [word[at : found.start()], Field(node, attribute, default)]
            at = found.end()
    return (*parts, word[at:]) if parts else word
