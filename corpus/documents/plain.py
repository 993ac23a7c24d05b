"""Plain text, a line for a line."""

from collections.abc import Iterable

from corpus.documents.document import Document, DocumentBuilder
from corpus.languages import Language


def plain_document(lines: Iterable[str], language: Language) -> Document:
    builder = DocumentBuilder(language)
    for number, line in enumerate(lines, 1):
        builder.line = number
        builder.text(line)
        builder.end_passage()
        builder.keep("\n")
    return builder.document()
