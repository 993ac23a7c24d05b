"""Cutting words into a stem and affixes, and joining them again in the right form."""

import json
import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from corpus.files import write_text
from corpus.languages import Language, stored_language
from corpus.suffixes import VOWELS, last_vowel
from lexicon.affixes import affixes_of

LONGEST_WORD = 60
"""No longer word is cut."""

_ATTESTED = 10  # a word that the corpus has outweighs what harmony predicts
_UNKNOWN_LETTER = 2.2
_ODD_SEQUENCE = 4
"""Costs in nats: of each letter of a stem never seen, and of two affixes never seen in a row."""

_Best = dict[int, tuple[float, list[str]]]
"""The cheapest morphs for the first so many letters of a word, with their cost."""


class Morphology:
    """What the morphs of a language are, learned from the cuts of its words."""

    def __init__(
        self, language: Language, cuts: Mapping[str, Sequence[str]], *, is_given: bool = False
    ) -> None:
        """Cuts that a linguist has given show affixes well enough to find unknown stems by."""
        self.is_given = is_given
        self.language = language
        self.affixes = affixes_of(language)
        self.cuts = dict(cuts)
        self._morphs = Counter(morph for morphs in cuts.values() for morph in morphs)
        self._log_total = math.log(self._morphs.total() + 1)
        self._forms: dict[str, list[str]] = {}
        self._alike = {ord(x): group[0] for group in language.alternations.split() for x in group}
        for morph in filter(self.affixes.is_suffix, dict(self._morphs.most_common())):
            self._forms.setdefault(self._shape(morph), []).append(morph)
        self._boundaries: Counter[tuple[int, str, str]] = Counter()
        self._sequences: set[tuple[str, str]] = set()
        for morphs in cuts.values():
            shapes = [self._shape(m) if self.affixes.is_affix(m) else "" for m in morphs]
            self._sequences.update(pairwise(shapes))
            for end in range(1, len(morphs)):
                if self.affixes.is_suffix(morphs[end]):
                    stem = "".join(morphs[:end])
                    for kind, (left, right) in enumerate(_boundary(stem, morphs[end])):
                        self._boundaries.update([(kind, left, right), (kind, "", right)])

    def save(self, path: Path) -> None:
        cuts = {word: " ".join(morphs) for word, morphs in self.cuts.items()}
        stored = {"language": self.language.stored(), "is_given": self.is_given, "cuts": cuts}
        write_text(path, json.dumps(stored, ensure_ascii=False, indent=0))

    @classmethod
    def load(cls, path: Path) -> "Morphology":
        stored = json.loads(path.read_bytes())
        cuts = {word: morphs.split() for word, morphs in stored["cuts"].items()}
        language = stored_language(stored["language"])
        return cls(language, cuts, is_given=stored.get("is_given", False))

    def segment(self, words: Iterable[str]) -> list[str]:
        """Folded words as morphs, each suffix in its commonest variant: `evde` is `ev +da`."""
        return [self.usual_form(morph) for word in words for morph in self.cut(word)]

    def cut(self, word: str) -> Sequence[str]:
        """Its morphs as it spells them."""
        return self.cuts.get(word) or self._cut_unseen(word)

    def stem(self, word: str) -> str:
        return next((m for m in self.cut(word) if not self.affixes.is_affix(m)), word)

    def usual_form(self, morph: str) -> str:
        return self.variants(morph)[0] if self.affixes.is_suffix(morph) else morph

    def morphs_per_word(self, words: Iterable[str]) -> list[int]:
        return [len(self.segment([word])) for word in words]

    def stem_of(self, citation_form: str) -> str:
        """A verb without the ending that dictionaries give it, such as Turkish -mak."""
        for ending in self.language.citation_endings:
            if citation_form.endswith(ending) and citation_form != ending:
                return citation_form.removesuffix(ending)
        return citation_form

    def form_after(self, stem: str, suffix: str) -> str:
        """The variant of `suffix` that suits the last vowel and the last letter of `stem`."""

        def fit(form: str) -> float:
            score = math.log(self._morphs[form] or 1) + _ATTESTED * (stem + form[1:] in self.cuts)
            for kind, (left, right) in enumerate(_boundary(stem, form)):
                overall = self._boundaries[kind, "", right] + 1
                score += math.log(self._boundaries[kind, left, right] / overall + 1e-3)
            return score

        return max(self.variants(suffix), key=fit)

    def may_follow(self, before: str, affix: str) -> bool:
        """Whether some word has these two affixes in a row. Any may follow a bare stem, ""."""
        return not before or (self._shape(before), self._shape(affix)) in self._sequences

    def variants(self, suffix: str) -> list[str]:
        """The forms that a suffix takes, the commonest first."""
        return self._forms.get(self._shape(suffix), [suffix])

    def _shape(self, suffix: str) -> str:
        """What all variants of a suffix share. Turkish puts y or n between two vowels."""
        if self.affixes.is_prefix(suffix):
            return suffix
        letters = suffix[1:]
        buffered = letters[0] in "yn" and letters[1:2] in VOWELS and letters[:3] != "yor"
        if buffered and self.language.dotless_i:
            letters = letters[1:]
        return letters.translate(self._alike)

    def _cut_unseen(self, word: str) -> list[str]:
        """A known stem and known affixes, as few as will do. Failing that, the whole word."""
        if word[:1] == "'" and self.language.dotless_i:
            best = self._cheapest(word[1:], has_stem=False)
            return best or ([self.affixes.mark + word[1:]] if word[1:].isalpha() else [word])
        return self._cheapest(word, has_stem=True) or [word]

    def _cheapest(self, word: str, *, has_stem: bool) -> list[str] | None:
        if len(word) > LONGEST_WORD:
            return None
        mark = self.affixes.mark

        def ways(best: _Best, end: int, before: str, after: str) -> list[tuple[float, list[str]]]:
            return [
                (cost + self._cost(morphs, last), [*morphs, last])
                for start, (cost, morphs) in best.items()
                if (last := before + word[start:end] + after) in self._morphs
                or (self.is_given and before == after and end - start > 2)
            ]

        prefixed: _Best = {0: (0, [])} if has_stem else {}
        whole: _Best = {} if has_stem else {0: (0, [])}
        for end in range(1, len(word) + 1):
            if found := ways(prefixed, end, "", "") + ways(whole, end, mark, ""):
                whole[end] = min(found)
            if found := ways(prefixed, end, "", mark):
                prefixed[end] = min(found)
        return whole[len(word)][1] if len(word) in whole else None

    def _cost(self, before: Sequence[str], morph: str) -> float:
        if morph not in self._morphs:
            return self._log_total + _UNKNOWN_LETTER * len(morph)
        in_a_row = self.is_given and before and all(map(self.affixes.is_affix, (before[-1], morph)))
        is_odd = in_a_row and not self.may_follow(before[-1], morph)
        return self._log_total - math.log(self._morphs[morph]) + _ODD_SEQUENCE * bool(is_odd)


def _boundary(stem: str, suffix: str) -> tuple[tuple[str, str], tuple[str, str]]:
    """The two vowels and the two letters that meet where a suffix joins."""
    first_vowel = next((letter for letter in suffix if letter in VOWELS), "-")
    last = stem[-1]
    if "가" <= last <= "힣":  # a Korean particle depends on the last sound of a syllable
        last = unicodedata.normalize("NFD", last)[-1]
    return (last_vowel(stem), first_vowel), (last, suffix[1])
