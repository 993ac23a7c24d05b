"""Interlinear text as FLEx and ELAN export it: phrases of words of morphs, each with its items."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from corpus.fieldwork.bundles import as_one_gloss
from corpus.fieldwork.tiers import ROLES, GlossedSentence, Role, Tiers
from corpus.glosses import BOUNDARIES, GlossedWord, cut
from corpus.languages import Language, find_language
from corpus.spacing import Spacing
from corpus.xml import read_elements

Items = dict[str, str]
"""The text of an element's items of one type, by writing system."""


class _Unit(NamedTuple):
    """A phrase, a word or a morph."""

    forms: Items
    glosses: Items
    """Of a phrase, its free translations."""
    parts: Sequence["_Unit"]
    kind: str


class FlexText:
    def __init__(self, path: Path) -> None:
        # Some versions of FLEx call a phrase <word>, so it is known by where it stands.
        self._seen: dict[object, _Unit] = {}
        self._phrases = [(n, self._unit(each)) for n, each in read_elements(path, inside="phrases")]
        self._tiers = {role: defaultdict[str, list[str]](list) for role in ROLES}
        for _, phrase in self._phrases:
            self._add("text", phrase.forms)
            self._add("translation", phrase.glosses)
            for word in phrase.parts:
                self._add("text", word.forms)
                self._add("glosses", word.glosses)
                for morph in word.parts:
                    self._add("morphs", morph.forms)
                    self._add("glosses", morph.glosses)

    def tiers(self, role: Role) -> Mapping[str, Sequence[str]]:
        return dict(self._tiers[role])

    def usual(self, role: Role) -> list[str]:
        """The fullest first, but a phonetic transcription after any spelling."""
        own = self._tiers[role]
        return sorted(own, key=lambda name: ("fonipa" in name.lower(), -len(own[name])))

    def label(self, name: str) -> str:
        return f"writing system '{name}'"

    def language_of(self, name: str) -> Language | None:
        return find_language(name.partition("-")[0].lower())

    def sentences(self, tiers: Tiers) -> Iterator[GlossedSentence]:
        for line, phrase in self._phrases:
            words = [_word(word, tiers) for word in phrase.parts]
            text = phrase.forms.get(tiers["text"]) or _text(words)
            yield GlossedSentence(line, text, phrase.glosses.get(tiers["translation"], ""), words)

    def _add(self, role: Role, items: Items) -> None:
        for name, text in items.items():
            self._tiers[role][name].append(text)

    def _unit(self, element: Element, inner: Sequence[str] = ("words", "morphemes")) -> _Unit:
        """Words and morphs recur, and each is kept only once."""
        items = [
            (item.get("type", ""), item.get("lang") or "und", "".join(item.itertext()))
            for item in element.findall("item")
        ]
        groups = element.findall(inner[0]) if inner else []
        parts = [self._unit(part, inner[1:]) for group in groups for part in group]
        key = (kind := element.get("type", "")), *items, *map(id, parts)
        if key not in self._seen:
            found: dict[str, Items] = defaultdict(dict)
            for what, name, text in items:
                if text.strip():
                    found[what].setdefault(name, " ".join(text.split()))
            forms = found["cf"] | found["punct"] | found["txt"]
            self._seen[key] = _Unit(forms, found["gls"], parts, kind)
        return self._seen[key]


def _word(word: _Unit, tiers: Tiers) -> GlossedWord:
    """A word that the chosen writing system lacks is taken from another, lest it be lost."""
    form = word.forms.get(tiers["text"]) or next(iter(word.forms.values()), "")
    morphs, glosses, boundary = "", "", "-"
    for morph in word.parts:
        written = morph.forms.get(tiers["morphs"], "").strip("*~")
        boundary = "=" if written[:1] == "=" or morph.kind == "enclitic" else boundary
        joint = boundary * bool(morphs)
        morphs += joint + ("".join("".join(cut(written)).split()) or "?")
        glosses += joint + (as_one_gloss(morph.glosses.get(tiers["glosses"], "")) or "?")
        boundary = "=" if written[-1:] == "=" or morph.kind == "proclitic" else "-"
    morphs, glosses = (own if own.strip(f"?{BOUNDARIES}") else "" for own in (morphs, glosses))
    glosses = glosses or ".".join(word.glosses.get(tiers["glosses"], "").split())
    return GlossedWord(form, morphs, glosses)


def _text(words: Sequence[GlossedWord]) -> str:
    """FLEx keeps no spacing around punctuation, so it gets the usual."""
    tokens = []
    for form, *_ in words:
        is_word = any(map(str.isalnum, form))
        tokens += [form] if is_word else ["".join(run) for m, run in groupby(form) if m != " "]
    return Spacing().join(tokens)
