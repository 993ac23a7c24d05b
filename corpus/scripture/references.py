"""Books, chapters and verses."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

# In the order that numbers them. Each has its code in USFM, its English name, and other forms.
_BOOKS = """
GEN Genesis, EXO Exodus Exod, LEV Leviticus, NUM Numbers, DEU Deuteronomy Deut, JOS Joshua Josh,
JDG Judges Judg, RUT Ruth, 1SA 1Samuel 1Sam, 2SA 2Samuel 2Sam, 1KI 1Kings 1Kgs, 2KI 2Kings 2Kgs,
1CH 1Chronicles 1Chr, 2CH 2Chronicles 2Chr, EZR Ezra, NEH Nehemiah, EST Esther Esth, JOB,
PSA Psalms Psalm Ps, PRO Proverbs Prov, ECC Ecclesiastes Eccl,
SNG SongOfSongs SongOfSolomon Song SOL,
ISA Isaiah, JER Jeremiah, LAM Lamentations, EZK Ezekiel Ezek EZE, DAN Daniel, HOS Hosea,
JOL Joel JOE, AMO Amos, OBA Obadiah Obad, JON Jonah, MIC Micah, NAM Nahum NAH, HAB Habakkuk,
ZEP Zephaniah Zeph, HAG Haggai, ZEC Zechariah Zech, MAL Malachi, MAT Matthew Matt, MRK Mark MAR,
LUK Luke, JHN John JOH, ACT Acts, ROM Romans, 1CO 1Corinthians 1Cor, 2CO 2Corinthians 2Cor,
GAL Galatians, EPH Ephesians, PHP Philippians Phil PHI, COL Colossians, 1TH 1Thessalonians 1Thess,
2TH 2Thessalonians 2Thess, 1TI 1Timothy 1Tim, 2TI 2Timothy 2Tim, TIT Titus, PHM Philemon Phlm,
HEB Hebrews, JAS James JAM, 1PE 1Peter 1Pet, 2PE 2Peter 2Pet, 1JN 1John 1JO, 2JN 2John 2JO,
3JN 3John 3JO, JUD Jude, REV Revelation
"""
_NAMES = [book.split() for book in _BOOKS.split(",")]
BOOKS = [code for code, *_ in _NAMES]
_CODES = {name.upper(): names[0] for names in _NAMES for name in names}

VERSE_NUMBERS = (
    r"(?P<first>\d{1,4})(?P<part>[a-z]\b)?"
    r"(?:[\u200e\u200f]?[-–,](?:\d{1,4},){0,20}(?P<last>\d{1,4})(?P<last_part>[a-z]\b)?)?"
)
"""Such as `3`, `3a`, `3-4` or `3,4`."""

_REFERENCES_NAMED = 8


class Reference(NamedTuple):
    book: str
    chapter: int
    first: int
    last: int

    def __str__(self) -> str:
        verses = f"{self.first}-{self.last}" if self.last > self.first else self.first
        return f"{self.book} {self.chapter}:{verses}".lstrip()


class Verse(NamedTuple):
    reference: Reference
    line: int
    text: str
    is_part: bool = False
    """As `3a` is, so that another may have the same number."""


Faults = defaultdict[str, list[Reference]]
"""What was wrong with a file that could still be read, and where."""


def verse_at(book: str, chapter: int, numbers: re.Match[str], line: int, text: str = "") -> Verse:
    """`numbers` is a match that includes `VERSE_NUMBERS`."""
    first = int(numbers["first"])
    reference = Reference(book, chapter, first, max(first, int(numbers["last"] or 0)))
    return Verse(reference, line, text, bool(numbers["part"] or numbers["last_part"]))


@lru_cache(maxsize=1000)
def book_code(name: str) -> str:
    """A book that we do not know keeps its name, and so pairs with one of the same name."""
    plain = re.sub(r"[\s._]", "", unicodedata.normalize("NFC", name)).upper()
    return _CODES.get(plain, plain)


def name_some(references: Sequence[object]) -> str:
    named, left = references[:_REFERENCES_NAMED], len(references) - _REFERENCES_NAMED
    return ", ".join(map(str, named)) + (f" and {left:,} more" if left > 0 else "")
