"""Word documents. Only the text of their runs changes, so styles, lists and tables stay."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from corpus.documents.document import Document, DocumentBuilder
from corpus.documents.marks import Mark
from corpus.documents.office import XML_SPACE, Element, OfficeFile, local_name, sibling_tag
from corpus.errors import InputError
from corpus.languages import Language

_PARTS = ("document", "footnotes", "endnotes", "header", "footer")
_BREAKS = ("tab", "ptab", "br", "cr")
_OBJECTS = {
    **dict.fromkeys(("footnoteReference", "endnoteReference"), Mark.NOTE),
    **dict.fromkeys(("drawing", "pict", "object", "sym", "AlternateContent", "oMath"), Mark.WORD),
}
_NOT_TEXT = ("pPr", "rPr", "del", "moveFrom", "rt", "p")
_UNSEEN_PROPERTIES = ("lang", "noProof")


class _Look(NamedTuple):
    """What sets a run apart. Word also cuts runs where nothing does, even inside words."""

    properties: str
    container: Element | None
    """Such as a link."""
    field: int


def word_document(path: Path, language: Language) -> Document:
    file, builder = OfficeFile.read(path, "a Word document"), DocumentBuilder(language)
    names = [n for part in _PARTS for n in file.parts if re.fullmatch(rf"word/{part}\d*\.xml", n)]
    if not any("document" in name for name in names):
        raise InputError(file.damaged, path)
    slots: dict[str, list[int | None]] = {}
    for name in names:
        root, found = _parsed(file, name), dict[Element, int]()
        for paragraph in root.iter("{*}p"):
            found |= _read_paragraph(paragraph, builder)
            builder.line += 1
        slots[name] = [found.get(text) for text in root.iter("{*}t")]

    def assemble(pieces: list[str]) -> bytes:
        roots = {name: _parsed(file, name) for name in names}
        changed = {slot for placed in document.passages for slot in placed.slots}
        holders: dict[int, Element] = {}
        for name, root in roots.items():
            for text, slot in zip(root.iter("{*}t"), slots[name], strict=True):
                if slot is not None and slot in changed:
                    text.text = ""
                    holders.setdefault(slot, text)
        for placed in document.passages:
            _fill([(pieces[slot], holders.get(slot)) for slot in placed.slots])
        return file.with_parts(roots)

    document = builder.document(assemble)
    return document


def _parsed(file: OfficeFile, name: str) -> Element:
    root = file.parsed(name)
    for hyphen in root.iter("{*}noBreakHyphen"):
        hyphen.tag, hyphen.text = sibling_tag(hyphen, "t"), "\u2011"
    return root


def _read_paragraph(paragraph: Element, builder: DocumentBuilder) -> dict[Element, int]:
    """Gives the piece that each element of text went to."""
    looks = dict(_looks(paragraph))
    lengths = Counter[_Look]()
    for element, look in looks.items():
        if look and not look.field and look.container is None:
            lengths[look] += len(element.text or "")
    unstyled = _Look("", None, 0)
    usual = unstyled if lengths[unstyled] else max(lengths, key=lengths.__getitem__, default=None)
    slots, current = {}, usual
    for element, look in looks.items():
        if (look or usual) != current:
            for mark in [Mark.CLOSE] * (current != usual) + [Mark.OPEN] * (
                (look or usual) != usual
            ):
                builder.mark(mark)
            current = look or usual
        if look:
            slots[element] = builder.text(element.text or "")
        elif local_name(element) in _OBJECTS:
            builder.mark(_OBJECTS[local_name(element)])
        else:
            builder.end_passage()
    if current != usual:
        builder.mark(Mark.CLOSE)
    builder.end_passage()
    return slots


def _looks(paragraph: Element) -> Iterator[tuple[Element, _Look | None]]:
    """Its text, and with no look its objects and breaks."""
    fields, in_field = 0, False
    for element in _content(paragraph):
        name, run = local_name(element), element.getparent()
        assert run is not None
        if name == "fldChar":
            fields, in_field = fields + 1, "end" not in element.values()
        elif name != "t":
            yield element, None
        elif element.text:
            seen = (p for p in run.iterfind("{*}rPr/*") if local_name(p) not in _UNSEEN_PROPERTIES)
            properties = "".join(f"{p.tag}{sorted(p.items())}" for p in seen)
            container = None if run.getparent() is paragraph else run.getparent()
            yield element, _Look(properties, container, fields if in_field else 0)


def _content(parent: Element) -> Iterator[Element]:
    for child in parent:
        name = local_name(child)
        if name in ("t", "fldChar", *_BREAKS, *_OBJECTS):
            yield child
        elif name not in (*_NOT_TEXT, "oMathPara"):
            yield from _content(child)


def _fill(texts: list[tuple[str, Element | None]]) -> None:
    """Text that has no element of its own goes with the one before it."""
    holder, *later = (element for _, element in texts if element is not None)
    if texts[0][0] and texts[0][1] is None and later:
        holder = _run_before(holder, like=later[0])
    for text, element in texts:
        holder = holder if element is None else element
        holder.text = (holder.text or "") + text
        holder.set(XML_SPACE, "preserve")


def _run_before(text: Element, like: Element) -> Element:
    """For words that now come before a bold word or a link that opened the paragraph."""
    paragraph = next(text.iterancestors("{*}p"))
    if next(each for each in _content(paragraph) if local_name(each) != "fldChar") is not text:
        return text
    run = etree.Element(sibling_tag(text, "r"))
    run.extend(list(map(deepcopy, like.iterfind("../{*}rPr"))))
    paragraph.insert(len(paragraph.findall("{*}pPr")), run)
    return etree.SubElement(run, text.tag)
