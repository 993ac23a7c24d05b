"""Cutting words into a stem and suffixes, and joining them again in the right form."""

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
from lexicon.entries import SUFFIX, is_suffix

_ATTESTED = 10  # a word that the corpus has outweighs what harmony predicts


class Morphology:
    """What the morphs of a language are, learned from the cuts of its words."""

    def __init__(self, language: Language, cuts: Mapping[str, Sequence[str]]) -> None:
        self.language = language
        self.cuts = dict(cuts)
        self._morphs = Counter(morph for morphs in cuts.values() for morph in morphs)
        self._forms: dict[str, list[str]] = {}
        self._alike = {ord(x): group[0] for group in language.alternations.split() for x in group}
        for morph in filter(is_suffix, dict(self._morphs.most_common())):
            self._forms.setdefault(self._shape(morph), []).append(morph)
        self._boundaries: Counter[tuple[int, str, str]] = Counter()
        self._sequences: set[tuple[str, str]] = set()
        for morphs in cuts.values():
            self._sequences.update(pairwise(map(self._shape, morphs[1:])))
            for end in range(1, len(morphs)):
                for kind, (left, right) in enumerate(_boundary("".join(morphs[:end]), morphs[end])):
                    self._boundaries.update([(kind, left, right), (kind, "", right)])

    def save(self, path: Path) -> None:
        cuts = {word: " ".join(morphs) for word, morphs in self.cuts.items()}
        stored = {"language": self.language.stored(), "cuts": cuts}
        write_text(path, json.dumps(stored, ensure_ascii=False, indent=0))

    @classmethod
    def load(cls, path: Path) -> "Morphology":
        stored = json.loads(path.read_bytes())
        cuts = {word: morphs.split() for word, morphs in stored["cuts"].items()}
        return cls(stored_language(stored["language"]), cuts)

    def segment(self, words: Iterable[str]) -> list[str]:
        """Folded words as morphs, each suffix in its commonest variant: `evde` is `ev +da`."""
        morphs = (
            morph for word in words for morph in self.cuts.get(word) or self._cut_unseen(word)
        )
        return [self.variants(morph)[0] if is_suffix(morph) else morph for morph in morphs]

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

    def may_follow(self, before: str, suffix: str) -> bool:
        """Whether some word has these two suffixes in a row. Any may follow a bare stem, ""."""
        return not before or (self._shape(before), self._shape(suffix)) in self._sequences

    def variants(self, suffix: str) -> list[str]:
        """The forms that a suffix takes, the commonest first."""
        return self._forms.get(self._shape(suffix), [suffix])

    def _shape(self, suffix: str) -> str:
        """What all variants of a suffix share. Turkish puts y or n between two vowels."""
        letters = suffix[1:]
        buffered = letters[0] in "yn" and letters[1:2] in VOWELS and letters[:3] != "yor"
        if buffered and self.language.dotless_i:
            letters = letters[1:]
        return letters.translate(self._alike)

    def _cut_unseen(self, word: str) -> list[str]:
        """A known stem and known suffixes, as few as will do. Failing that, the whole word."""
        if word[:1] == "'" and self.language.dotless_i:
            best = self._cheapest(word[1:], SUFFIX)
            return best or ([SUFFIX + word[1:]] if word[1:].isalpha() else [word])
        return self._cheapest(word, "") or [word]

    def _cheapest(self, word: str, first_mark: str) -> list[str] | None:
        if len(word) > 60:
            return None
        total = math.log(self._morphs.total() + 1)
        best: dict[int, tuple[float, list[str]]] = {0: (0, [])}
        for end in range(1, len(word) + 1):
            last = {start: (SUFFIX if start else first_mark) + word[start:end] for start in best}
            ways = [
                (cost + total - math.log(count), [*morphs, last[start]])
                for start, (cost, morphs) in best.items()
                if (count := self._morphs[last[start]])
            ]
            if ways:
                best[end] = min(ways)
        return best[len(word)][1] if len(word) in best else None


def _boundary(stem: str, suffix: str) -> tuple[tuple[str, str], tuple[str, str]]:
    """The two vowels and the two letters that meet where a suffix joins."""
    first_vowel = next((letter for letter in suffix if letter in VOWELS), "-")
    last = stem[-1]
    if "가" <= last <= "힣":  # a Korean particle depends on the last sound of a syllable
        last = unicodedata.normalize("NFD", last)[-1]
    return (last_vowel(stem), first_vowel), (last, suffix[1])
