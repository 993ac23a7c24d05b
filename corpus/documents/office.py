"""The container of Word and Excel files: XML parts in a ZIP file."""

import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from lxml import etree

from corpus.archives import open_archive
from corpus.errors import InputError
from corpus.limits import check_document

Element = etree._Element

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


@dataclass(frozen=True)
class OfficeFile:
    path: Path
    parts: Mapping[str, bytes]
    damaged: str

    @classmethod
    def read(cls, path: Path, what: str) -> "OfficeFile":
        cause = f"this is not {what}, or it is damaged or has a password."
        damaged = f"{cause} Save it again as {path.suffix}."
        with open_archive(path, damaged) as archive:
            parts = {}
            for member in archive.infolist():
                with archive.open(member) as file:
                    parts[member.filename] = file.read(member.file_size)
        check_document(sum(len(parts[name]) for name in parts if name.endswith(".xml")), path)
        return cls(path, parts, damaged)

    def parsed(self, name: str) -> Element:
        """A new tree each time. Office files define no entities, so one that does is refused."""
        try:
            root = etree.fromstring(self.parts[name], etree.XMLParser(resolve_entities=False))
        except (KeyError, etree.XMLSyntaxError):
            raise InputError(self.damaged, self.path) from None
        if root.getroottree().docinfo.doctype:  # type: ignore[union-attr]
            raise InputError(self.damaged, self.path)
        return root

    def with_parts(self, changed: Mapping[str, Element]) -> bytes:
        file = BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in self.parts.items():
                if name in changed:
                    content = etree.tostring(changed[name], encoding="UTF-8", standalone=True)
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return file.getvalue()


def local_name(element: Element) -> str:
    """Without the namespace, of which each format has two. A comment has no name."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def sibling_tag(element: Element, name: str) -> str:
    return f"{element.tag.rpartition('}')[0]}}}{name}"
