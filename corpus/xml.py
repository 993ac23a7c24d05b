"""XML from a user's file: streamed, in the encoding that it declares, and without entities."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import webencodings

from corpus.errors import InputError
from corpus.limits import check_held, check_length
from corpus.text import read_blocks

MAX_DEPTH = 100

_DECLARED = re.compile(rb"""<\?xml[^>]*encoding=["']([\w-]+)""")
# Tools write control characters, although XML allows none.
_CONTROL = re.compile(
    r"[\x01-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*(?:[0-8bcef]|1[\da-f])|0*(?:[0-8]|1[124-9]|2\d|3[01]));",
    re.IGNORECASE,
)


def read_elements(path: Path, *, inside: str) -> Iterator[tuple[int, Element]]:
    """Each child of the elements called `inside`, with its line. Only a few are held at a time."""
    parser, builder, done = expat.ParserCreate(), TreeBuilder(), list[tuple[int, Element]]()
    names, depth, line, size = list[str](), 0, 0, 0  # `depth` is that of the child being built

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal builder, depth, line
        if len(names) >= MAX_DEPTH:
            cause = f"its elements are nested more than {MAX_DEPTH} deep. Export it again."
            raise InputError(cause, path, parser.CurrentLineNumber)
        if not depth and names[-1:] == [inside]:
            builder, depth, line = TreeBuilder(), len(names), parser.CurrentLineNumber
        names.append(name.rpartition(":")[2])
        if depth:
            builder.start(names[-1], attributes)

    def end(_name: str) -> None:
        nonlocal depth, size
        name, size = names.pop(), 0
        if depth:
            builder.end(name)
        if depth and depth == len(names):
            done.append((line, builder.close()))
            depth = 0

    def text(piece: str) -> None:
        nonlocal size
        if depth:
            check_length(size := size + len(piece), path, line)
            builder.data(piece)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text
    for _ in parse_in_pieces(parser, path):
        yield from done
        done.clear()


def parse_in_pieces(parser: expat.XMLParserType, path: Path, control: str = " ") -> Iterator[None]:
    """Feed a file to a parser, and pause after each piece. `control` replaces such characters."""

    def refuse_entities(*_: object) -> None:
        cause = "it defines XML entities, which this format does not allow. Export it again."
        raise InputError(cause, path, parser.CurrentLineNumber)

    parser.buffer_text, parser.EntityDeclHandler, size = True, refuse_entities, 0
    try:
        for piece in _decoded(path):
            parser.Parse(_CONTROL.sub(control, piece if size else piece.lstrip()))
            check_held(0, size := size + len(piece), path)
            yield
        parser.Parse("", True)
        yield
    except expat.ExpatError as error:
        cause = f"this is not well-formed XML ({expat.ErrorString(error.code)})."
        raise InputError(f"{cause} Mend it, or export it again.", path, error.lineno) from None
    except UnicodeDecodeError as error:
        line = parser.CurrentLineNumber + error.object[: error.start].count(b"\n")
        cause = f"this is not valid {error.encoding} text."
        raise InputError(f"{cause} Export the file as UTF-8.", path, line) from None
    except LookupError:
        cause = "the encoding that it declares cannot be read."
        raise InputError(f"{cause} Export the file as UTF-8.", path, 1) from None


def _decoded(path: Path) -> Iterator[str]:
    """Pieces of the text, none of which ends inside a character reference."""
    blocks = read_blocks(path)
    declared = _DECLARED.match(first := next(blocks, b""))
    label = declared[1].decode() if declared else "utf-8"
    label = "utf-8" if label.lower().startswith("utf") else label  # UTF-16 has its byte-order mark
    rest = ""
    for piece in webencodings.iter_decode(chain([first], blocks), label, "strict")[0]:
        text = rest + piece
        cut = text.rfind("&", -12)
        text, rest = (text, "") if cut < 0 else (text[:cut], text[cut:])
        yield text
    yield rest
