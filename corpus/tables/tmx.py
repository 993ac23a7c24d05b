"""Translation memories in TMX: one row for each unit, one column for each language."""

from pathlib import Path
from xml.parsers import expat

from corpus.errors import InputError
from corpus.limits import check_columns, check_held, check_length
from corpus.tables.row import Row
from corpus.text import read_blocks

_NOT_TEXT = {"bpt", "ept", "it", "ph", "ut"}  # they hold the formatting codes of the original


def tmx_rows(path: Path) -> tuple[list[str], list[Row]]:
    """The language codes, and the units."""
    reader, size = _Reader(path), 0
    try:
        for block in read_blocks(path):
            reader.parser.Parse(block)
            check_held(len(reader.units), size := size + len(block), path)
        reader.parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = f"this is not well-formed XML ({expat.ErrorString(error.code)})."
        raise InputError(f"{cause} Export the TMX file again.", path, error.lineno) from None
    except (ValueError, LookupError):
        cause = "the encoding that it declares cannot be read."
        raise InputError(f"{cause} Export the TMX file as UTF-8.", path, 1) from None
    codes = list(reader.codes)
    return codes, [Row(line, [unit.get(code, "") for code in codes]) for line, unit in reader.units]


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.units: list[tuple[int, dict[str, str]]] = []
        self.codes: dict[str, None] = {}
        self.code = ""
        self.segment: list[str] | None = None
        self.codes_open = 0
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.text
        self.parser.EntityDeclHandler = self.refuse_entities

    def start(self, name: str, attributes: dict[str, str]) -> None:
        name = _local(name)
        if name == "tu":
            self.units.append((self.parser.CurrentLineNumber, {}))
        elif name == "tuv":
            label = next((value for key, value in attributes.items() if _local(key) == "lang"), "")
            # One memory often mixes en-US with en-GB.
            self.code = label.lower().replace("_", "-").partition("-")[0]
        elif name == "seg":
            self.segment = []
        self.codes_open += name in _NOT_TEXT

    def end(self, name: str) -> None:
        name = _local(name)
        self.codes_open -= name in _NOT_TEXT
        if name == "seg" and self.segment is not None and self.units:
            (line, unit), text = self.units[-1], "".join(self.segment)
            unit.setdefault(self.code, text)
            self.codes.setdefault(self.code)
            check_length(len(text), self.path, line)
            check_columns(len(self.codes), self.path, line)
            self.segment = None

    def text(self, text: str) -> None:
        if self.segment is not None and not self.codes_open:
            self.segment.append(text)

    def refuse_entities(self, *_: object) -> None:
        cause = "it defines XML entities, which TMX does not allow. Export it again."
        raise InputError(cause, self.path, self.parser.CurrentLineNumber)


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()
