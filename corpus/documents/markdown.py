"""Markdown, with GitHub's additions. The parser gives places, so the rest stays byte for byte."""

import html
import re
from typing import Any

from pyromark import Options, events_with_range

from corpus.documents.document import Document, DocumentBuilder
from corpus.documents.marks import Mark
from corpus.documents.passage import Escaping
from corpus.languages import Language

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
)
_SPANS = ("Emphasis", "Strong", "Strikethrough", "Link")
_UNTRANSLATED = ("CodeBlock", "HtmlBlock", "MetadataBlock")
_LEAVES = {"Code": Mark.WORD, "InlineMath": Mark.WORD, "FootnoteReference": Mark.NOTE}
_QUOTE_AS_SPACE = "\x85"  # so the `>` of a quotation's next line stays or goes with its line break
_MARKUP = re.compile(r"[\\`*_\[\]<|~${]|&(?=#?\w+;)|#(?!\w)|^[-+=>:]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?:\s|$))")


def markdown_document(text: str, language: Language) -> Document:
    reader = _Reader(text.encode(), language)
    for event, span in events_with_range(text, options=_OPTIONS):
        reader.read(event, span["start"], span["end"])
    reader.builder.end_passage()
    reader.keep_until(len(reader.source))
    return reader.builder.document(reader.assemble)


class _Reader:
    def __init__(self, source: bytes, language: Language) -> None:
        self.source, self.builder = source, DocumentBuilder(language, Escaping(_read, _written))
        self._done = 0
        self._skipped_depth = 0
        self._after_wrap = False
        self._wrapped: set[int] = set()
        self._spans: set[int] = set()
        self._just_opened = False

    def read(self, event: Any, start: int, end: int) -> None:
        kind, detail = _named(event)
        if self._skipped_depth:
            self._skipped_depth += (kind == "Start") - (kind == "End")
            return
        if kind == "Text" and start > self._done and self.source[start - 1 : start] == b"\\":
            start -= 1  # the parser leaves an escape's backslash out
        if self._after_wrap:
            self._wrapped.add(self.builder.text(self._take(start).replace(">", _QUOTE_AS_SPACE)))
        self._after_wrap = kind == "SoftBreak"
        if kind == "Start":
            self._start(*_named(detail), start, end)
        elif kind == "End":
            self._end(_named(detail)[0], end)
        elif kind == "Text":
            self.keep_until(start)
            slot = self.builder.text(self._take(end))
            if self._just_opened:
                self._spans.add(slot)
        elif mark := _html_mark(detail) if kind == "InlineHtml" else _LEAVES.get(kind):
            self._mark(mark, start, end)
        elif kind != "SoftBreak":
            self.builder.end_passage()
        opens = kind == "Start" and _named(detail)[0] in _SPANS
        self._just_opened = opens and not self._skipped_depth

    def assemble(self, pieces: list[str]) -> bytes:
        for slot in self._wrapped:
            pieces[slot] = pieces[slot].replace(_QUOTE_AS_SPACE, ">")
        for slot in self._spans:  # an empty span would show its asterisks
            pieces[slot] = pieces[slot] or "…"
        return "".join(pieces).encode()

    def keep_until(self, end: int) -> None:
        self.builder.keep(self._take(end))

    def _start(self, tag: str, detail: Any, start: int, end: int) -> None:
        # In `[label]` and `<address>`, the text is also what the link points to.
        if tag in ("Link", "Image") and _named(detail["link_type"])[0] not in (
            "Inline",
            "Reference",
        ):
            self._mark(Mark.WORD, start, end)
            self._skipped_depth = 1
        elif tag == "Image":
            self.keep_until(start)
            self.builder.start_aside(Mark.WORD)
        elif tag in _SPANS:
            self._mark(Mark.OPEN, start, start)
        else:
            self.builder.end_passage()
            self._skipped_depth = int(tag in _UNTRANSLATED)

    def _end(self, tag: str, end: int) -> None:
        if tag == "Image":
            self.builder.end_aside()
            self.keep_until(end)
        elif tag in _SPANS:
            self.builder.mark(Mark.CLOSE)
            self.keep_until(end)
        else:
            self.builder.end_passage()

    def _mark(self, mark: Mark, start: int, end: int) -> None:
        self.keep_until(start)
        self.builder.mark(mark)
        self.keep_until(end)

    def _take(self, end: int) -> str:
        taken, self._done = self.source[self._done : end], max(self._done, end)
        self.builder.line += taken.count(b"\n")
        return taken.decode()


def _named(value: Any) -> tuple[str, Any]:
    """The parser gives a name alone, or as the one key of a dictionary."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def _html_mark(tag: str) -> Mark | None:
    if re.match(r"<br\b", tag, re.IGNORECASE):
        return None
    if re.match(r"<(?:[!?]|img\b|.*/>)", tag, re.IGNORECASE | re.DOTALL):
        return Mark.WORD
    return Mark.CLOSE if tag.startswith("</") else Mark.OPEN


def _read(text: str) -> str:
    return re.sub(r"\\([!-/:-@\[-`{-~])|&#?\w+;", lambda m: m[1] or html.unescape(m[0]), text)


def _written(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", text))
