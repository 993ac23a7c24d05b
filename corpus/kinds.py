"""What a user's file holds, known by its content. Every reader of such files asks here first."""

import re
from enum import Enum
from pathlib import Path

from corpus.errors import InputError
from corpus.foreign import KNOWN_ROOTS, foreign_xml, refuse_foreign_text
from corpus.scripture.books import holds_books, is_usfm
from corpus.scripture.verse_lines import has_references
from corpus.text import WORKBOOKS, format_of, read_opening

_AS_DICTIONARY = "Add it as a dictionary, on the Lexicon page or under `dictionaries`."
_AS_PAIRS = "Give it alone, as the sentence pairs of a corpus."
_AS_SCRIPTURE = "To make pairs, give it together with the same verses in the other language."


class Kind(Enum):
    """Each with what to say where it does not belong."""

    TEXT = "plain text", "Check that it is the right file."
    WORKBOOK = "an Excel workbook", "Save its column as plain text."
    TMX = "a translation memory (TMX)", _AS_PAIRS
    JSON = "JSON", _AS_PAIRS
    INTERLINEAR = "interlinear text", _AS_PAIRS
    USFM = "scripture in USFM", _AS_SCRIPTURE
    VERSES = "scripture with a verse on each line", _AS_SCRIPTURE
    LIFT = "a LIFT dictionary", _AS_DICTIONARY
    TOOLBOX = "a Toolbox dictionary", _AS_DICTIONARY
    TREES = "a file of trees", "Give it as the bridge language's file, beside the language's text."

    def __init__(self, what: str, remedy: str) -> None:
        self.what, self.remedy = what, remedy

    def misplaced(self, path: Path, wanted: str) -> InputError:
        return InputError(f"this is {self.what}, not {wanted}. {self.remedy}", path)


TABLES = (Kind.TEXT, Kind.WORKBOOK, Kind.TMX, Kind.JSON)
SCRIPTURE = (Kind.USFM, Kind.VERSES)

_LINES_TO_TELL = 300
_XML_KINDS = {"tmx": Kind.TMX, "lift": Kind.LIFT}
_PROLOGUE = r"(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*)?>)\s*+)*+"
_ROOT = re.compile(rf"({_PROLOGUE})<(?:[\w.-]+:)?([\w.-]+)[^<>]*+>?", re.DOTALL | re.IGNORECASE)
_TIGER = re.compile(r"<(?:annotation|graph|subcorpus)\b")
_REMARKS = r"(?:(?://|#|```).*\s*+)*+"  # JSON has none, but people add them
_OBJECT = re.compile(_REMARKS + r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_BRACKET = re.compile(_REMARKS + r"[\[{]")
_STORED_TREE = re.compile(r'\["(?:dependency|phrase|unparsed)",\s*\[')
_MARKER = re.compile(r"\s*\\([A-Za-z_][\w-]*)(?:\s|$)")
_TIERS = {"tx", "mb", "ge"}  # a Toolbox text of scripture has chapters and verses too


def kind_of(path: Path, encoding: str = "utf-8") -> Kind:
    """A format that we do not read is refused. A pipe cannot be looked into, and counts as text."""
    if format_of(path) in WORKBOOKS:
        return Kind.WORKBOOK
    if not (path.is_file() or path.is_dir()):
        return Kind.TEXT
    if holds_books(path):
        return Kind.USFM
    if path.is_dir():
        raise InputError("this is a folder with no USFM book in it. Name a file.", path)
    return kind_of_text(read_opening(path, encoding=encoding), path)


def kind_of_text(opening: str, path: Path) -> Kind:
    opening, suffix = opening.lstrip(), format_of(path)
    if root := _xml_root(opening, suffix):
        if root == "document" and "<interlinear-text" in opening:
            return Kind.INTERLINEAR
        if "<terminals>" in opening or (root == "corpus" and _TIGER.search(opening)):
            return Kind.TREES
        if root not in _XML_KINDS:
            raise foreign_xml(root, path)
        return _XML_KINDS[root]
    refuse_foreign_text(opening, path)
    if suffix == ".tmx":
        return Kind.TMX
    if _STORED_TREE.match(opening):
        return Kind.TREES
    if _OBJECT.match(opening) or (suffix.startswith(".json") and _BRACKET.match(opening)):
        return Kind.JSON
    lines = [line for line in opening.splitlines() if line.strip()][:_LINES_TO_TELL]
    markers = [found[1] for found in map(_MARKER.match, lines) if found]
    if "lx" in markers and not {"tx", "mb"} <= set(markers):
        return Kind.TOOLBOX
    if is_usfm(opening) and not _TIERS.intersection(markers):
        return Kind.USFM
    if 10 * len(markers) > len(lines) and any(map(_MARKER.match, lines[:5])):
        return Kind.INTERLINEAR
    return Kind.VERSES if has_references(lines) else Kind.TEXT


def check_plain(path: Path, encoding: str = "utf-8") -> None:
    """For a file whose every line is taken as it stands."""
    if (kind := kind_of(path, encoding)) not in (Kind.TEXT, Kind.WORKBOOK, Kind.VERSES):
        cause = f"this is {kind.what}, not plain text."
        raise InputError(f"{cause} Give a file with one sentence on each line.", path)


def _xml_root(opening: str, suffix: str) -> str | None:
    """A sentence may open with a tag too, as in `<b>Yes</b>` or `<range>`."""
    if not (found := _ROOT.match(opening)):
        return None
    root, rest = found[2].lower(), opening[found.end() :]
    is_known = root in KNOWN_ROOTS or root in _XML_KINDS
    encloses = root != "range" and re.match(r"\s*<\w", rest) and "</" in rest
    ends_its_line = re.search(rf"</{re.escape(root)}>", rest.partition("\n")[0], re.IGNORECASE)
    is_named = suffix in (".xml", ".html", ".htm")
    return root if found[1] or is_known or is_named or (encloses and not ends_its_line) else None
