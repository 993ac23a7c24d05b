"""Cutting a rule file into tokens, and stepping through them."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from corpus.errors import InputError, suggest

MAX_CHARACTERS = 500_000
TOO_LONG = f"over {MAX_CHARACTERS:,} characters. Is it a rule file?"

WORD, QUOTED, SIGN, END = "word", "quoted", "sign", "end"

# Curly quotes and arrows are what word processors make of the plain ones.
_TOKEN = re.compile(
    r"""[^\S\n]*(?:\#[^\n]*)?(?:
        (?P<end>\n|\Z)
      | (?P<quoted>"(?:[^"\\\n]|\\.)*+"|[“„][^“”\n]*+[”“])
      | (?P<sign>->|→|!=|\.\.\.|…|[=|!<>()\[\],"“”„])
      | (?P<word>(?:(?!->)[^\s=|!<>()\[\],"“”„\#→])++)
    )""",
    re.VERBOSE,
)
_PLAIN_SIGNS = {"→": "->", "…": "..."}
_JOINERS = (">", "|", "->")


class Lexeme(NamedTuple):
    kind: str
    text: str
    line: int
    column: int
    start: int
    stop: int

    def reads(self, *texts: str) -> bool:
        """Whether it is one of these keywords or signs."""
        return self.text in texts and self.kind != QUOTED

    def __str__(self) -> str:
        return "the end of the line" if self.kind == END else f"'{self.text[:40]}'"


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def spell(value: str) -> str:
    """A label or word as it is written after `=`: in quotes unless it is plain."""
    return value if re.fullmatch(r"\w[\w$:'-]*", value) else quote(value)


def as_item(pattern: str) -> str:
    """A pattern as an action names it: in square brackets if it has several tests."""
    return f"[{pattern}]" if " " in pattern and not pattern.startswith("[") else pattern


class Tokens:
    """A cursor. A line goes on in brackets, next to >, | or ->, and if the next starts with [."""

    def __init__(self, text: str, file: Path | None) -> None:
        if len(text) > MAX_CHARACTERS:
            raise InputError(TOO_LONG, file)
        self.text, self.file = text, file
        self._tokens: list[Lexeme] = []
        opened: list[Lexeme] = []
        for token in self._scan():
            if token.kind == END and (opened or self._ends_in_joiner()):
                continue
            if token.kind == SIGN:
                self._balance(token, opened)
            self._tokens.append(token)
        if opened:
            raise self.error(f"this {opened[-1]} is never closed.", opened[-1])
        self._tokens.append(token)
        self._at = 0
        self.next = self.last = self._tokens[0]

    def _scan(self) -> Iterator[Lexeme]:
        line, line_start = 1, 0
        for found in _TOKEN.finditer(self.text):
            kind = found.lastgroup or END
            text, (start, stop) = found[kind], found.span(kind)
            if kind == QUOTED:
                text = re.sub(r'\\(["\\])', r"\1", text[1:-1])
            elif kind == SIGN:
                text = _PLAIN_SIGNS.get(text, text)
            yield Lexeme(kind, text, line, start - line_start + 1, start, stop)
            if kind == END and text:
                line, line_start = line + 1, stop

    def _ends_in_joiner(self) -> bool:
        return any(last.kind == SIGN and last.text in _JOINERS for last in self._tokens[-1:])

    def _balance(self, sign: Lexeme, opened: list[Lexeme]) -> None:
        if sign.text in '"“”„':
            raise self.error("this quotation mark is not closed on its line.", sign)
        if sign.text in "([":
            opened.append(sign)
        elif sign.text in ")]" and not (opened and opened.pop().text + sign.text in ("()", "[]")):
            raise self.error(f"this {sign} closes nothing. Check the brackets before it.", sign)
        while sign.text in (*_JOINERS, "[") and self._tokens and self._tokens[-1].kind == END:
            self._tokens.pop()

    @property
    def content(self) -> list[tuple[str, str]]:
        """All that the file says: its tokens, without comments, indents and empty lines."""
        pairs = pairwise([self._tokens[-1], *self._tokens])
        kept = (token for last, token in pairs if not last.kind == token.kind == END)
        return [(token.kind, "" if token.kind == END else token.text) for token in kept]

    @property
    def finished(self) -> bool:
        return self._at == len(self._tokens) - 1

    @property
    def after_next(self) -> Lexeme:
        return self._tokens[min(self._at + 1, len(self._tokens) - 1)]

    def ahead(self) -> Iterator[Lexeme]:
        """The tokens after the next."""
        return map(self._tokens.__getitem__, range(self._at + 1, len(self._tokens)))

    def take(self) -> Lexeme:
        self.last = self.next
        if self._at + 1 < len(self._tokens):
            self._at += 1
            self.next = self._tokens[self._at]
        return self.last

    def sees(self, *texts: str) -> bool:
        return self.next.text in texts and self.next.kind != QUOTED

    def accept(self, *texts: str) -> str:
        """Take the next token if it is one of these keywords or signs."""
        return self.take().text if self.next.text in texts and self.next.kind != QUOTED else ""

    def expect(self, choices: Collection[str]) -> str:
        if found := self.accept(*choices):
            return found
        if len(choices) > 4:
            hint = suggest(self.next.text, choices)
            raise self.error(f"{self.next} cannot stand here. {hint}")
        raise self.expected(" or ".join(f"'{choice}'" for choice in choices))

    def value(self, what: str) -> str:
        if self.next.kind not in (WORD, QUOTED):
            raise self.expected(what)
        return self.take().text

    def quoted(self, what: str) -> str:
        if self.next.kind != QUOTED:
            raise self.expected(f'{what} in "double quotes"')
        return self.take().text

    def skip_line_ends(self) -> None:
        last = self.last
        while self.next.kind == END and not self.finished:
            self.take()
        self.last = last

    def text_from(self, first: Lexeme) -> str:
        return self.text[first.start : self.last.stop]

    def expected(self, what: str) -> InputError:
        return self.error(f"expected {what}, but found {self.next}.")

    def error(self, message: str, token: Lexeme | None = None) -> InputError:
        token = token or self.next
        return InputError(message, self.file, token.line, token.column)
