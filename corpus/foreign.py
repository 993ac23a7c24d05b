"""Formats that we do not read. Each is named, with what to give instead."""

import re
from pathlib import Path

from corpus.errors import InputError

_AS_TEXT = "Save its sentences as plain text, one on each line, or its table as .xlsx or CSV."
_AS_XLSX = "Save it as .xlsx or CSV."
_AS_JSON = "Export it as JSON lines or CSV."
_FROM_FLEX = "In FLEx, export the lexicon as LIFT, or interlinear texts as .flextext."
_FROM_ELAN = "In ELAN, export it as a FLEx file, a Toolbox file or tab-delimited text."
_AS_USFM = "Export the books as USFM."
_TRANSCRIBE = "Give its transcription as text."

# By the usual ending: what it is, and the remedy.
_FORMATS = {
    "pdf": ("a PDF file", _AS_TEXT),
    "docx": ("a Word document (.docx)", _AS_TEXT),
    "doc": ("an old Word document (.doc)", _AS_TEXT),
    "rtf": ("an RTF document", _AS_TEXT),
    "odt": ("an OpenDocument text (.odt)", _AS_TEXT),
    "epub": ("an EPUB book", _AS_TEXT),
    "pptx": ("a PowerPoint file", _AS_TEXT),
    "pages": ("a Pages document", _AS_TEXT),
    "html": ("an HTML page", _AS_TEXT),
    "tex": ("a LaTeX document", _AS_TEXT),
    "srt": ("a file of subtitles", _AS_TEXT),
    "sgm": ("an SGML test set", _AS_TEXT),
    "tei": ("TEI XML", _AS_TEXT),
    "cha": ("a CHAT transcript", _AS_TEXT),
    "xls": ("an old Excel workbook (.xls)", _AS_XLSX),
    "xlsb": ("a binary Excel workbook (.xlsb)", _AS_XLSX),
    "xlsx": ("an Excel workbook under another ending", "End its name in .xlsx."),
    "ods": ("an OpenDocument spreadsheet (.ods)", _AS_XLSX),
    "numbers": ("a Numbers spreadsheet", _AS_XLSX),
    "office": ("an old Word or Excel file (.doc, .xls), or one with a password", _AS_TEXT),
    "parquet": ("a Parquet table", _AS_JSON),
    "arrow": ("an Arrow table", _AS_JSON),
    "sqlite": ("an SQLite database", _AS_JSON),
    "xliff": ("an XLIFF file", "Export it as TMX."),
    "po": ("a gettext file (.po)", "Export it as TMX or CSV."),
    "eaf": ("an ELAN file (.eaf)", _FROM_ELAN),
    "textgrid": ("a Praat TextGrid", f"Import it into ELAN. {_FROM_ELAN}"),
    "fwdata": ("a FLEx project (.fwdata)", _FROM_FLEX),
    "fwbackup": ("a FLEx backup (.fwbackup)", _FROM_FLEX),
    "lift-ranges": ("the list of ranges of a LIFT export", "Give the .lift file beside it."),
    "usx": ("scripture in USX or USJ", _AS_USFM),
    "osis": ("scripture in XML", _AS_USFM),
    "audio": ("an audio or video recording", _TRANSCRIBE),
    "image": ("an image", _TRANSCRIBE),
    "zip": ("an archive (zip)", "Unpack it, and give the files in it."),
    "archive": ("an archive", "Unpack it, and give the files in it."),
}

_IN_ZIP = rb"PK\x03\x04(?:.*?PK\x03\x04)??.{26}"
_OLE = rb"\xd0\xcf\x11\xe0"
# The first that matches holds. Endings would mislead, as tar, zip, doc and wav are also languages.
_SIGNATURES = {
    "pdf": rb"%PDF-",
    "rtf": rb"\{\\rtf",
    "docx": _IN_ZIP + rb"word/",
    "xlsx": _IN_ZIP + rb"xl/workbook\.xml",
    "pptx": _IN_ZIP + rb"ppt/",
    "fwbackup": _IN_ZIP + rb"[^\0]{1,200}?\.fwdata",
    "odt": rb"PK\x03\x04.{26,99}?opendocument\.text",
    "ods": rb"PK\x03\x04.{26,99}?opendocument\.spreadsheet",
    "epub": rb"PK\x03\x04.{26,99}?application/epub",
    "zip": rb"PK\x03\x04|PK\x05\x06",
    "doc": _OLE + rb".*?W\0o\0r\0d\0D\0o\0c",
    "xls": _OLE + rb".*?W\0o\0r\0k\0b\0o\0o\0k",
    "office": _OLE,
    "archive": rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]",
    "parquet": rb"PAR1[\0-\x08\x0e-\x1f]",
    "arrow": rb"ARROW1\0|\xff\xff\xff\xff",
    "sqlite": rb"SQLite format 3\0",
    "audio": rb"RIFF.{4}(?:WAVE|AVI )|FORM.{4}AIF|ID3[\2-\4]|\xff[\xfb\xf3\xf2]|OggS\0|fLaC[\0\x80]"
    rb"|\0\0\0.ftyp|\x1a\x45\xdf\xa3",
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP",
}
_BINARY = {name: re.compile(pattern, re.DOTALL) for name, pattern in _SIGNATURES.items()}
_CONTAINERS = ("zip", "office")
_NO_LANGUAGES = ("pdf", "docx", "xls", "xlsb", "ods", "numbers", "parquet", "fwbackup", "fwdata")

_OPENINGS = {
    "rtf": r"\{\\rtf",
    "tex": r"(?:%.*\s+)*+\\(?:documentclass|begin\{)",
    "srt": r"WEBVTT|\d+\s+\d\d:\d\d:\d\d[,.]\d+ +--> ",
    "textgrid": r'File type = "ooTextFile',
    "cha": r"@(?:UTF8|Begin)\s*\n\s*@",
    "po": r'(?:#.*\s+)*+msgid +"',
    "usx": r'\{\s*"type": *"USJ"',
}
_ROOTS = {
    "html": "html head body",
    "eaf": "annotation_document",
    "fwdata": "languageproject",
    "lift-ranges": "lift-ranges",
    "usx": "usx",
    "osis": "osis usfx xmlbible",
    "xliff": "xliff",
    "tei": "tei teicorpus",
    "sgm": "srcset refset tstset seg",
}
KNOWN_ROOTS = {root: name for name, roots in _ROOTS.items() for root in roots.split()}


def refuse_binary(start: bytes, path: Path) -> None:
    """`start` is the first block of a file."""
    if name := next((name for name, found in _BINARY.items() if found.match(start)), None):
        raise _refusal(_ending(path) if name in _CONTAINERS and _is_packed(path) else name, path)


def refuse_foreign_text(opening: str, path: Path) -> None:
    """For text that is not XML."""
    if _ending(path) in _NO_LANGUAGES:
        raise _refusal(_ending(path), path)
    for name, start in _OPENINGS.items():
        if re.match(start, opening):
            raise _refusal(name, path)


def foreign_xml(root: str, path: Path) -> InputError:
    if name := KNOWN_ROOTS.get(root) or {"html": "html", "htm": "html"}.get(_ending(path)):
        return _refusal(name, path)
    cause = f"this is XML of a kind that cannot be read (<{root}>)."
    return InputError(f"{cause} Export it as TMX, LIFT, .flextext, CSV or plain text.", path)


def _ending(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def _is_packed(path: Path) -> bool:
    """Whether its ending names one of the formats that are kept inside a container."""
    return _ending(path) in (*_NO_LANGUAGES, "doc", "odt", "pptx", "pages", "epub")


def _refusal(name: str, path: Path) -> InputError:
    what, remedy = _FORMATS[name]
    return InputError(f"this is {what}, which cannot be read. {remedy}", path)
