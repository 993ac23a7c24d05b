"""The shapes of the apostrophe, and telling those that are letters from quotation marks."""

import regex

APOSTROPHES = "'’‘`´′ʼʻʹꞌꞋ"
"""Keyboards and word processors give any of these for the same letter."""
_CLOSED_BY = {"‘": "’'", "‚": "‘’", "'": "'", "`": "'´`"}
_MARK = regex.compile(r"['’‘‚`´′]")  # Unicode has the other shapes as letters
_LETTER = regex.compile(r"[\p{L}\p{M}\p{N}]")


def has_apostrophe(letters: str) -> bool:
    return any(shape in letters for shape in APOSTROPHES)


def quotation_marks(line: str, letters: str = "") -> list[int]:
    """The places of single quotation marks. A shape that is among `letters` opens no quotation.

    If the other shapes do not all pair up, the line was typed with them as letters, and has none.
    """
    quotations: list[list[int]] = []
    for found in _MARK.finditer(line):
        at, mark = found.start(), found[0]
        last = quotations[-1] if quotations else []
        if last and mark in _CLOSED_BY[line[last[0]]] and _may_close(line, at):
            last.append(at)
        elif mark in _CLOSED_BY and mark not in letters and not _is_letter(line, at - 1):
            quotations.append([at])
        elif mark not in letters:
            return []
    places: list[int] = []
    for opening, *closing in quotations:
        sure = [at for at in closing if line[at] not in letters]
        if not closing or len(sure) > 1:
            return []
        # Of several that may be a word's last letter, none is taken away from its word.
        sure = sure or [at for at in closing if len(closing) == 1 or not _is_letter(line, at - 1)]
        places += opening, *sure[:1]
    return places


def _may_close(line: str, at: int) -> bool:
    return not line[at - 1].isspace() and not _is_letter(line, at + 1)


def _is_letter(line: str, at: int) -> bool:
    return at >= 0 and bool(_LETTER.match(line, at))
