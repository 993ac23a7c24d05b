"""Interlinear text in Standard Format, as Toolbox and ELAN write it and linguists type it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from statistics import fmean

from corpus.fieldwork.bundles import Bundle, glossed_words
from corpus.fieldwork.sfm import Field, read_fields
from corpus.fieldwork.tiers import GlossedSentence, Role, Tiers
from corpus.languages import Language

# Each role's markers, from the most usual to those that end in a language's letters, as \ftn does.
_MARKERS: dict[Role, Sequence[str]] = {
    "text": ("tx|t", "txt|text|gw|wd|words?", "trs|ut|utterance|or|orth|tx[a-z]"),
    "morphs": ("mb|m", "mr|mo|mph|morphs?|morphemes?|mb[a-z]"),
    "glosses": ("ge|g|gl", "mgl|gloss(?:es)?|g[a-vx-z]|g[el][-_]?[a-z]{1,3}"),
    "translation": (
        "ft|l|f",
        "free|trans|translation|tr|tl|f[a-z]|ft[-_]?[a-z]{1,3}|t[efns]|e|en|eng|es|spa|fra",
    ),
}
_REFERENCES = ("ref", "rf")
_ENDS_SENTENCE = re.compile(r"[.?!…。؟।።]\W{0,3}$")


@dataclass
class _Record:
    line: int
    bundles: list[dict[Role, str]] = field(default_factory=list)
    translation: list[str] = field(default_factory=list)


class ToolboxText:
    def __init__(self, path: Path, encoding: str) -> None:
        fields = read_fields(path, encoding=encoding)
        self._fields = [f._replace(marker=_name(f.marker)) for f in fields if f.marker]
        self._tiers: dict[str, list[str]] = defaultdict(list)
        for _, marker, text in self._fields:
            if text and not marker.startswith("_"):
                self._tiers[marker].append(text)

    def tiers(self, role: Role) -> Mapping[str, Sequence[str]]:
        return dict(self._tiers)

    def usual(self, role: Role) -> list[str]:
        return _usual(role, sorted(self._tiers, key=lambda name: -len(self._tiers[name])))

    def label(self, name: str) -> str:
        return f"\\{name}"

    def language_of(self, name: str) -> Language | None:
        """Only its text can tell, as `\\fr` and `\\tl` only happen to look like codes."""
        return None

    def sentences(self, tiers: Tiers) -> Iterator[GlossedSentence]:
        opener = self._record_marker(tiers)
        records = list(_records(self._fields, tiers, opener))
        for record in records if opener else _unless_wrapped(records):
            bundles = [Bundle(**{str(role): own[role] for role in own}) for own in record.bundles]
            text, translation = " ".join(b.text for b in bundles), " ".join(record.translation)
            analysis = glossed_words(bundles) if text.strip() and translation.strip() else ()
            yield GlossedSentence(record.line, text, translation, *analysis)

    def _record_marker(self, tiers: Tiers) -> str | None:
        """One that stands before the text, about once for each translation."""
        counts = Counter(field.marker for field in self._fields)
        heading = takewhile(lambda field: field.marker not in tiers.values(), self._fields)
        others = (field.marker for field in heading if not _is_tier(field.marker))
        least = counts[tiers["translation"]] / 2
        return next((name for name in (*_REFERENCES, *others) if counts[name] > least), None)


def _name(marker: str) -> str:
    """ELAN gives each speaker tiers of their own, such as `tx@Ana`."""
    return marker.partition("@")[0]


def _usual(role: Role, names: Sequence[str]) -> list[str]:
    found = (n for pattern in _MARKERS[role] for n in names if re.fullmatch(pattern, n.lower()))
    return list(dict.fromkeys(found))


def _is_tier(marker: str) -> bool:
    return marker.startswith("_") or any(_usual(role, [marker]) for role in _MARKERS)


def _records(fields: Sequence[Field], tiers: Tiers, opener: str | None) -> Iterator[_Record]:
    """A record ends at the next record's marker, or where a text and its translation are whole."""
    first = next((f.marker for f in fields if f.marker in tiers.values()), "")
    leading: Role = "translation" if first == tiers["translation"] else "text"
    roles = {name: [role for role in tiers if tiers[role] == name] for name in tiers.values()}
    record = None
    for line, marker, text in fields:
        own = roles.get(marker, [])
        is_whole = record and record.translation and record.bundles and leading in own
        if record and (is_whole or marker == opener or (marker == "id" and not opener)):
            yield record
            record = None
        for role in own:
            record = record or _Record(line)
            if role == "translation":
                record.translation.append(text)
            else:
                if not record.bundles or role in record.bundles[-1]:
                    record.bundles.append({})
                record.bundles[-1][role] = text
    if record:
        yield record


def _unless_wrapped(records: Sequence[_Record]) -> Iterator[_Record]:
    """Where no marker opens records, a text with no translation under it may run on or be whole.

    Lines that were wrapped are about as long as any, and seldom end a sentence.
    """
    lines = [[own for own in record.bundles if "text" in own] for record in records]
    inner = [own for record in lines for own in record[:-1]]
    last = [record[-1] for record in lines if record]
    if not inner or _are_wrapped(inner, last):
        yield from records
        return
    for record in records:
        starts = [n for n, own in enumerate(record.bundles) if "text" in own] or [0]
        yield from (_Record(record.line, [record.bundles[n]]) for n in starts[:-1])
        yield _Record(record.line, record.bundles[starts[-1] :], record.translation)


def _are_wrapped(inner: Sequence[dict[Role, str]], last: Sequence[dict[Role, str]]) -> bool:
    widths, others = (sorted(max(map(len, b.values())) for b in each) for each in (inner, last))
    ending, usual = (
        fmean(bool(_ENDS_SENTENCE.search(b["text"][-9:])) for b in each) for each in (inner, last)
    )
    widest = max(widths[-1], others[-1])
    if widths[-1] < 0.6 * widest:
        return False
    return ending < usual / 2 if usual > 0.3 else widths[len(widths) // 10] > widest / 4
