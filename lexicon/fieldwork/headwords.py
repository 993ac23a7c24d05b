"""What LIFT and Toolbox dictionaries have in common: headwords with forms and senses."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from corpus.cleaning import left_out
from corpus.errors import InputError, suggest
from corpus.languages import LanguagePair
from corpus.progress import Note, Progress
from corpus.sifting import without_brackets
from corpus.token import is_marker
from lexicon.affixes import affixes_of

Attachment = Literal["free", "suffix", "prefix", "inside"]

_BETWEEN_GLOSSES = re.compile(r"[;|/+、，；،؛]|,(?!\d)")
_IN_A_GLOSS = re.compile(r"[\s_=:]+|\.(?!\s)")
_LABEL = re.compile(r"\W*(?:\w*[A-Z]{2}|[123](?i:sg?|du?|pl?))[A-Z\d\W]*")  # PL, 1sg
_BOUNDARY_MARKS = "-=*‐– "
_MOST_FORMS, _MOST_GLOSSES = 20, 100
_WEIGHTS = {"citation": 1, "lexeme": 0.8, "variant": 0.25}
_OF_A_REVERSAL = _OF_ANOTHER_SPELLING = 0.5


class Form(NamedTuple):
    kind: Literal["citation", "lexeme", "variant"]
    tier: str
    text: str


class Meaning(NamedTuple):
    kind: Literal["gloss", "definition", "reversal"]
    tier: str
    text: str


@dataclass
class Headword:
    line: int
    forms: list[Form] = field(default_factory=list)
    senses: list[list[Meaning]] = field(default_factory=list)
    attachment: Attachment = "free"


@dataclass
class FieldDictionary(ABC):
    """A tier is a writing system of LIFT, or a marker of Toolbox."""

    path: Path
    languages: LanguagePair
    headwords: list[Headword]

    def __post_init__(self) -> None:
        if not (self.gloss_tiers and self.form_tiers):
            cause = "holds no headword with a gloss or a definition."
            raise InputError(f"{cause} Export it again with those fields.", self.path)

    @cached_property
    def gloss_tiers(self) -> Counter[str]:
        return Counter(m.tier for word in self.headwords for sense in word.senses for m in sense)

    @cached_property
    def form_tiers(self) -> Counter[str]:
        return Counter(form.tier for word in self.headwords for form in word.forms)

    @abstractmethod
    def usual_gloss_tier(self) -> str | None:
        """The one in the bridge language, if any is."""

    @abstractmethod
    def usual_form_tiers(self) -> list[str]:
        """Those in a practical orthography, the main one first."""

    def tiers(self, columns: Sequence[str | int] | None) -> tuple[str, list[str]]:
        """That of the glosses and those of the forms: as `columns` names them, or as is usual."""
        glosses = self.gloss_tiers
        if columns:
            return self._named(columns[0], glosses), [self._named(columns[1], self.form_tiers)]
        usual, forms = self.usual_gloss_tier(), self.usual_form_tiers()
        if usual is None:
            name, marked = self.languages.bridge.name, [n for n, _ in glosses.most_common(12)]
            example = f'columns = ["{marked[0]}", "{forms[0]}"]'.replace("\\", "")
            raise InputError(
                f"none of its glosses is known to be in {name}. They are marked "
                f"{', '.join(marked)}. Choose their language as the bridge, or if they are in "
                f"{name}, set {example}.",
                self.path,
            )
        return usual, forms

    def senses(
        self, columns: Sequence[str | int] | None, progress: Progress
    ) -> Iterator[tuple[str, str, float]]:
        """Each gloss with a form and a weight. An affix has its mark where it joins its stem."""
        (tier, spellings), used, lacking = self.tiers(columns), 0, dict[str, list[int]]()
        mark = affixes_of(self.languages.language).mark
        for word in self.headwords:
            forms, glosses = _forms(word, spellings, mark), _glosses(word, tier)
            if fault := _fault(word, tier, bool(forms), bool(glosses)):
                lacking.setdefault(fault, []).append(word.line)
                continue
            used += 1
            for gloss, standing in glosses.items():
                yield from ((gloss, form, standing * weight) for form, weight in forms.items())
        read = f"read {used:,} of {len(self.headwords):,} headwords"
        tiers = f"from {' and '.join(spellings)}, with {self.languages.bridge.name} from {tier}"
        progress(Note(f"{self.path.name}: {read}, {tiers}."))
        for fault, lines in lacking.items():
            progress(left_out(self.path.name, fault, lines))

    def _named(self, column: str | int, known: Counter[str]) -> str:
        name = str(column).strip().lstrip("\\")
        if found := [tier for tier in known if tier.lstrip("\\").casefold() == name.casefold()]:
            return found[0]
        raise InputError(f"has nothing marked '{name}'. {suggest(name, known)}", self.path)


def _fault(word: Headword, tier: str, has_form: bool, has_gloss: bool) -> str | None:
    if not has_form:
        return "an entry has no form"
    if word.attachment == "inside":
        return "an entry is an infix or a circumfix"
    if has_gloss:
        return None
    if any(meaning.tier == tier for sense in word.senses for meaning in sense):
        return "the only gloss is a mark such as ?"
    return f"an entry has no gloss in {tier}"


def _forms(word: Headword, tiers: Sequence[str], mark: str) -> dict[str, float]:
    before, after = mark * (word.attachment == "suffix"), mark * (word.attachment == "prefix")
    found: dict[str, float] = {}
    for kind, tier, text in word.forms:
        for part in re.split(r"[;,] | [~/] ", text) if tier in tiers else ():
            if (bare := without_brackets(part).strip(_BOUNDARY_MARKS)) not in ("", "Ø", "∅", "^0"):
                weight = _WEIGHTS[kind] * (1 if tier == tiers[0] else _OF_ANOTHER_SPELLING)
                form = before + bare + after
                found[form] = max(weight, found.get(form, 0))
    best = sorted(found, key=lambda form: -found[form])[:_MOST_FORMS]
    return {form: found[form] / found[best[0]] for form in best}


def _glosses(word: Headword, tier: str) -> dict[str, float]:
    """A definition serves where no gloss is a word. Earlier senses and glosses weigh more."""
    found: dict[str, float] = {}
    for sense in word.senses:
        own = [meaning for meaning in sense if meaning.tier == tier]
        glosses = [g for kind, _, text in own if kind == "gloss" for g in _as_words(text)]
        defined = (d for kind, _, text in own if kind == "definition" for d in _definitions(text))
        for gloss in [*defined, *glosses] if all(map(is_marker, glosses)) else glosses:
            found.setdefault(gloss, 1 / (len(found) + 1))
        for kind, _, text in own:
            # An index turns "younger brother" into "brother, younger".
            for listed in text.split(";") if kind == "reversal" else ():
                for gloss in _as_words(without_brackets(listed).partition(",")[0]):
                    found.setdefault(gloss, _OF_A_REVERSAL / (len(found) + 1))
    return dict(list(found.items())[:_MOST_GLOSSES])


def _as_words(gloss: str) -> Iterator[str]:
    """`go_up|climb.PST` gives "go up" and "climb". Labels alone give a marker such as `_pl`."""
    for part in _BETWEEN_GLOSSES.split(without_brackets(gloss)):
        bare = (word.strip("?*-") for word in _IN_A_GLOSS.split(part))
        words = [word for word in bare if any(map(str.isalnum, word))]
        if lexical := [word for word in words if not _LABEL.fullmatch(word[:60])]:
            yield " ".join(lexical)
        elif words:
            yield re.sub(r"\W+", "_", f"_{'_'.join(words)}").lower()


def _definitions(text: str) -> Iterator[str]:
    """A comma parts "big, large", but not "a large, red bird"."""
    for part in re.split(r";|\.\s", without_brackets(text)):
        listed = [each.strip() for each in part.split(",")]
        is_list = all(" " not in each.removeprefix("to ") for each in listed)
        yield from filter(None, listed if is_list else [part.strip()])
