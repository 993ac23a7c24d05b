"""Translation memories in TMX: one row for each unit, one column for each language and script."""

import re
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from xml.parsers import expat

from corpus.limits import check_columns, check_held, check_length
from corpus.tables.row import Faults, Row
from corpus.xml import parse_in_pieces

_CODES = {"bpt", "ept", "it", "ph", "ut"}  # they hold the formatting codes of the original
_BREAK = re.compile(r"</?(?:br|p|li|td|div)\b|\\(?:par|line|tab|n)\b", re.IGNORECASE)
_REGION = re.compile(r"-(?:[a-z]{2}|\d{3})(?=-|$)", re.IGNORECASE)
_WAS_CONTROL, _GAP = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use
_GAP_BETWEEN_WORDS = re.compile(rf"{_GAP}(?=\w)")


def tmx_rows(path: Path) -> tuple[list[str], list[Row], Faults]:
    """The language codes, the units, and the lines of those that break the format."""
    reader = _Reader(path)
    for _ in parse_in_pieces(reader.parser, path, _WAS_CONTROL):
        check_held(len(reader.units), 0, path)
    # One memory often mixes en-US with en-GB. They are two columns only if a unit has both.
    column = {tag: _REGION.sub("", tag) for tag in reader.tags}
    for tags in {tuple(unit) for _, unit in reader.units}:
        columns = [column[tag] for tag in tags]
        column |= {tag: tag for tag in tags if columns.count(column[tag]) > 1}
    codes = list(dict.fromkeys(column.values()))
    units = ((line, {column[tag]: unit[tag] for tag in unit}) for line, unit in reader.units)
    rows = [Row(line, [unit.get(code, "") for code in codes]) for line, unit in units]
    return codes, rows, reader.faults


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.units: list[tuple[int, dict[str, str]]] = []
        self.faults: Faults = defaultdict(list)
        self.tags: dict[str, None] = {}
        self.tag = ""
        self.pieces: list[str] | None = None
        self.codes_open = 0
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.text

    def start(self, name: str, attributes: dict[str, str]) -> None:
        name = _local(name)
        if name == "tu":
            self.units.append((self.parser.CurrentLineNumber, {}))
        elif name == "tuv":
            label = next((value for key, value in attributes.items() if _local(key) == "lang"), "")
            self.tag, self.pieces = _tag(label), []
        elif name == "seg":
            self.pieces = []
        elif self.pieces is not None and name not in ("bpt", "ept", "it", "hi", "g", "sub"):
            self.pieces.append(_GAP)  # a line break, a picture or a variable stood here
        self.codes_open += name in _CODES or name in ("note", "prop")

    def end(self, name: str) -> None:
        name = _local(name)
        self.codes_open -= name in _CODES or name in ("note", "prop")
        if name in ("seg", "tuv") and self.pieces is not None and self.units:
            (line, unit), text = self.units[-1], "".join(self.pieces)
            check_length(len(text), self.path, line)
            if name == "tuv":
                self.faults["a unit has no <seg>, so its bare text is taken"].append(line)
            if _WAS_CONTROL in text:
                self.faults["a unit holds a control character, taken as a space"].append(line)
                text = text.replace(_WAS_CONTROL, " ")
            if _GAP in text:
                text = _GAP_BETWEEN_WORDS.sub(" ", text).replace(_GAP, "")
            if unit.setdefault(self.tag, text) != text:
                self.faults["a unit has a language twice, and the first is taken"].append(line)
            self.tags.setdefault(self.tag)
            check_columns(len(self.tags), self.path, line)
            self.pieces = None

    def text(self, text: str) -> None:
        if self.pieces is not None and (not self.codes_open or _BREAK.search(text)):
            self.pieces.append(" " if self.codes_open else text)


@lru_cache
def _tag(label: str) -> str:
    code, *subtags = re.split("[-_]", label.strip())
    return "-".join([code.lower(), *map(str.title, subtags)])


@lru_cache
def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()
