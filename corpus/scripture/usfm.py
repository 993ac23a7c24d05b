"""The verses of USFM books, without their notes, headings and other markup."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise, zip_longest
from pathlib import Path
from typing import Literal

from corpus.errors import InputError
from corpus.limits import check_length
from corpus.scripture.references import VERSE_NUMBERS, Faults, Reference, Verse, book_code, verse_at

Role = Literal["heading", "paragraph", "aside", "attributes", "style", "unknown"]

_MARKERS: dict[Role, str] = {
    # They and their text, up to the next paragraph or verse, belong to no verse.
    "heading": "ide usfm sts rem h toc toca mt mte ms mr s sr r d sp sd cl cd cp qa qd lit restore "
    "periph imt imte is ip ipi ipq ipr ipc im imi imq iq ib ili iot io iex ie",
    "paragraph": "p m po pr cls pmo pm pmc pmr pi mi nb pc ph b q qr qc qm lh li lf lim pb "
    "tr th thr thc tc tcr tcc",
    # Left out up to their closing marker.
    "aside": "f fe ef efe x ex fig rq va vp ca cat ndx pro fm esb",
    # What follows a bar in them is an attribute, even without a name.
    "attributes": "w wg wh wa wl rb jmp ref xt",
    "style": "add addpn bk dc k nd ord pn png qac qs qt sig sls tl wj em bd it bdit no sc sup "
    "lik liv litl ior iqt ts t vid zaln",
}
_ROLES = {marker: role for role, markers in _MARKERS.items() for marker in markers.split()}

_DIVISION = re.compile(
    rf"\\(?:v\s*{VERSE_NUMBERS}|c\s*(?P<chapter>\d{{1,4}})|id\b\s*(?P<book>\w*)|[cv]\b)"
)
_MARKER = re.compile(r"\\\+?([A-Za-z][A-Za-z\d_-]*+|(?=\*))(?:(\*)|\s?)")
_LEVEL = re.compile(r"\d*(?:-(?:\d+|[se]))?$")  # q2, tc1-2, qt1-s
_NAMED_ATTRIBUTES = re.compile(r'\|\s*[\w-]+\s*=\s*".*', re.DOTALL)
_OPTIONAL_BREAK = re.compile(r"//(?<!://)")


def usfm_verses(text: str, path: Path, faults: Faults) -> Iterator[Verse]:
    """Each verse, also an empty one. The book is blank until an `\\id` names it."""
    book, chapter, line, counted = "", 1, 1, 0
    for found, following in pairwise(chain(_DIVISION.finditer(text), [None])):
        assert found
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if found["first"]:
            verse = verse_at(book, chapter, found, line)
            marked = text[found.end() : following.start() if following else None]
            check_length(len(marked), path, line)
            yield verse._replace(text=without_markup(marked, verse.reference, faults))
        elif found["chapter"]:
            chapter = int(found["chapter"])
        elif found["book"] is not None:
            book, chapter = book_code(found["book"]), 1
        else:
            raise InputError(f"{found[0]} has no number after it. Add the number.", path, line)


def without_markup(text: str, reference: Reference, faults: Faults) -> str:
    """The words of one verse."""
    kept, aside, in_heading = [], "", False
    parts = _MARKER.split(text)
    for piece, marker, closes in zip_longest(parts[::3], parts[1::3], parts[2::3]):
        name, role = marker_role(marker or "")
        if not (aside or in_heading):
            if closes and role == "attributes":
                piece = piece.partition("|")[0]
            # Elsewhere a bar may be text, such as a typed danda.
            kept.append(_NAMED_ATTRIBUTES.sub("", piece) if "|" in piece else piece)
        if aside:
            aside = "" if (closes and name == aside) or name == "esbe" else aside
        elif role == "aside" and not closes:
            aside = name
        elif role in ("heading", "paragraph"):
            in_heading = role == "heading"
            kept.append(" ")
        elif role == "unknown" and not closes:
            faults[f"the marker \\{marker} is not known, and its text is kept"].append(reference)
    if aside:
        faults[f"\\{aside} is not closed, so the rest of its verse is left out"].append(reference)
    words = _OPTIONAL_BREAK.sub(" ", "".join(kept)).replace("~", " ").replace("¶", " ")
    return " ".join(words.split())


@lru_cache(maxsize=1000)
def marker_role(marker: str) -> tuple[str, Role]:
    """A milestone, which ends at a bare `\\*`, holds nothing but attributes."""
    name = _LEVEL.sub("", marker[:30], count=1).lower()
    return name, _ROLES.get(name, "unknown") if name else "attributes"
