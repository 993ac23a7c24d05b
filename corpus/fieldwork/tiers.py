"""The tiers of interlinear text, and choosing among those that could play the same part."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, Protocol, get_args

from corpus.errors import InputError, suggest
from corpus.glosses import GlossedWord
from corpus.languages import Language, LanguagePair
from corpus.recognition import bridge_likeness
from corpus.scripts import sample

Role = Literal["text", "morphs", "glosses", "translation"]
ROLES: tuple[Role, ...] = get_args(Role)
Tiers = dict[Role, str]
"""The marker or the writing system that has each role. It is empty for a tier not to be read."""

_WORD = re.compile(r"[^\W\d_]+")
_CLEARLY_BETTER = 0.05


class GlossedSentence(NamedTuple):
    line: int
    text: str
    translation: str
    words: Sequence[GlossedWord] = ()
    fault: str = ""
    """Why some of its analysis is left out."""


class InterlinearFile(Protocol):
    def tiers(self, role: Role) -> Mapping[str, Sequence[str]]:
        """The text of every tier that could have this role, by name."""

    def usual(self, role: Role) -> list[str]:
        """Those of them that by convention do have it, the likeliest first."""

    def label(self, name: str) -> str: ...

    def language_of(self, name: str) -> Language | None:
        """The one that a tier declares."""

    def sentences(self, tiers: Tiers) -> Iterator[GlossedSentence]: ...


def choose_tiers(
    file: InterlinearFile, path: Path, languages: LanguagePair, named: Mapping[Role, str]
) -> Tiers:
    """Those that are `named`, and for the other roles the likeliest, if there is any."""
    tiers: Tiers = {role: name.strip().lstrip("\\") for role, name in named.items()}
    for role, name in tiers.items():
        if name and name not in (known := file.tiers(role)):
            hint = suggest(name, known) if known else "Leave it out."
            raise InputError(f"has no {file.label(name)} for the {role}. {hint}", path)

    def rivals(role: Role, language: Language) -> dict[str, Sequence[str]]:
        """A tier that declares the language has no rival."""
        taken = () if role in ("morphs", "glosses") else tiers.values()
        usual = [name for name in file.usual(role) if name not in taken]
        own = [
            name for name in usual if (its := file.language_of(name)) and its.code == language.code
        ]
        return {name: file.tiers(role)[name] for name in own[:1] or usual}

    language, bridge = languages
    tiers.setdefault("text", next(iter(rivals("text", language)), ""))
    tiers.setdefault("morphs", next(iter(rivals("morphs", language)), ""))
    likeness = {
        name: bridge_likeness(" ".join(sample(texts)), bridge)
        for name, texts in rivals("translation", bridge).items()
    }
    tiers.setdefault("translation", _best(likeness))
    translated = set(_words(file.tiers("translation").get(tiers["translation"], ())))
    glosses = {name: _words(texts) for name, texts in rivals("glosses", bridge).items()}
    shares = {n: sum(map(translated.__contains__, w)) / (len(w) or 1) for n, w in glosses.items()}
    tiers.setdefault("glosses", _best(shares))
    return {role: tiers[role] for role in ROLES}


def _best(scores: Mapping[str, float]) -> str:
    """The first that no other clearly beats."""
    least = max(scores.values(), default=0) - _CLEARLY_BETTER
    return next((name for name, score in scores.items() if score >= least), "")


def _words(texts: Sequence[str]) -> list[str]:
    return _WORD.findall(" ".join(sample(texts)).lower())
