"""Scripture in USFM. Verses, headings and notes are translated, and every marker stays."""

import re

from corpus.documents.document import Document, DocumentBuilder
from corpus.documents.marks import Mark
from corpus.documents.passage import Escaping
from corpus.languages import Language
from corpus.scripture.usfm import marker_role

_NOTES = {"f", "fe", "ef", "efe", "fig"}
_PARTS_OF_NOTES = {"ft", "fq", "fqa", "fk", "fl", "fw", "fp"}
_MARKUP = re.compile(
    r"""(?P<line>\\(?:id|ide|usfm|sts|rem|restore|toca?3|r|mr|sr|cp|periph)\b[^\\]*
        | \\[cv]\s*\d[^\s\\]*\s? | \\fr\b[^\\]*(?:\\fr\*)? | \\esbe?\b\s?)
    | (?P<whole>\\(?P<kept>\+?(?:x|ex|rq|va|vp|ca|cat|ndx|pro|fm|fv|xt|ior|ref))\s
        (?:(?!\\(?:[cv]|(?P=kept))\s).){0,5000}?\\(?P=kept)\*
        | \\fig\s[^\\="]*\\fig\*)
    | (?P<milestone>\\[\w-]++\s*+(?:\|[^\\]*+)?\\\*)
    | (?P<attributes>\|[^\\|]*+)?\\\+?(?P<closed>[A-Za-z][\w-]*+)\*
    | \\(?P<note>e?fe?)\s+[^\s\\]+\s*
    | \\\+?(?P<name>[A-Za-z][A-Za-z\d_-]*)(?:\r\n|\s)?""",
    re.VERBOSE | re.DOTALL,
)
# USFM has no escapes, so a look-alike stands for a character that would be markup.
_LOOK_ALIKES = str.maketrans("\\|~", "⧵∣∼")
_ESCAPING = Escaping(
    read=lambda text: re.sub(r"~|¶|(?<!:)//", " ", text),
    write=lambda text: re.sub(r"(?<!:)/(?=/)", "∕", text.translate(_LOOK_ALIKES)),
)


def usfm_document(text: str, language: Language) -> Document:
    text = re.sub(r"(?<=\\ide )(?!UTF-8|65001)[^\\\r\n]+", "UTF-8", text, count=1)  # as written
    closed = set(re.findall(r"\\\+?([A-Za-z][\w-]*+)\*", text))
    builder, done = DocumentBuilder(language, _ESCAPING), 0
    for found in _MARKUP.finditer(text):
        builder.text(text[done : found.start()])
        _read_marker(found, builder, closed)
        builder.keep(found[0])
        builder.line += text.count("\n", done, found.end())
        done = found.end()
    builder.text(text[done:])
    return builder.document()


def _read_marker(found: re.Match[str], builder: DocumentBuilder, closed: set[str]) -> None:
    name, role = marker_role(found["note"] or found["name"] or found["closed"] or "")
    ends_note = bool(found["closed"]) and name in _NOTES
    if builder.in_aside and (ends_note or role == "paragraph" or found[0].startswith("\\v ")):
        builder.end_aside()
        if ends_note:
            return
    if found["line"] or name in _PARTS_OF_NOTES:
        builder.end_passage()
    elif found["whole"]:
        builder.mark(Mark.WORD if found["kept"] in ("xt", "+xt", "ref", "ior") else Mark.NOTE)
    elif found["milestone"]:
        edge = re.match(r"\\\w+-([se])\b", found[0])
        builder.mark({"s": Mark.OPEN, "e": Mark.CLOSE}[edge[1]] if edge else Mark.NOTE)
    elif found["closed"]:
        builder.mark(Mark.CLOSE)
    elif name in _NOTES and not builder.in_aside:
        builder.start_aside(Mark.NOTE)
    elif role in ("style", "attributes") or found["name"] in closed:
        builder.mark(Mark.OPEN)
    else:
        builder.end_passage()
