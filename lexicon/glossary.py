"""What interlinear text says of words: where to cut them, and what the parts mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from corpus.glosses import GlossedWord
from corpus.languages import Language
from corpus.tokenise import Tokeniser
from lexicon.affixes import affixes_of
from lexicon.morphology import LONGEST_WORD, Morphology

Meanings = dict[str, Counter[str]]
"""For each word or morph, how often it has each meaning. That of a grammatical gloss is empty."""

_BETWEEN_SENSES = re.compile(r"[/;,|]")
_BETWEEN_WORDS = re.compile(r"[-=._:@\\~<>\s]+")
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# The abbreviations of the Leipzig Glossing Rules that are no word of a bridge, for texts that type
# them in lower case and print them in small capitals.
_ABBREVIATIONS = """abl abs acc adj adv agr antip appl aux ben caus clf com comp compl cond cop cvb
    dat decl def dem det dist distr erg excl foc fut gen imp incl ind indf inf ins intr ipfv irr loc
    neg nmlz nom obj obl pfv pl poss pred prf prog proh prox prs pst ptcp purp quot recp refl rel
    res sbj sbjv sg tr voc""".split()  # noqa: SIM905
_TO_FOLD = Tokeniser(Language("", ""))


class Piece(NamedTuple):
    """A stretch of a word as it is spelled, with the mark of an affix if it is one."""

    morph: str
    gloss: str


class Glossary:
    def __init__(self, sentences: Iterable[Sequence[GlossedWord]], language: Language) -> None:
        """The forms of the words are folded tokens."""
        self._affixes = affixes_of(language)
        self._counts = Counter(word for sentence in sentences for word in sentence)
        parts = [word.parts() for word in self._counts]
        self._words_with = Counter(part for own in parts for part in own)
        self._free = {own[0] for own in parts if not own[1:]}

    def cuts(self) -> dict[str, list[str]]:
        """For each word whose morphs are given, its commonest cut. The pieces spell the word."""
        words = (word for word, _ in reversed(self._counts.most_common()) if word.morphs)
        return {word.form: [piece.morph for piece in self._pieces(word)] for word in words}

    def meanings(self, morphology: Morphology | None) -> Meanings:
        """Those of morphs, or with no `morphology` those of whole words, which are their stems'."""
        found: Meanings = defaultdict(Counter)
        for word, count in self._counts.items():
            for unit, gloss in self._units(word, morphology):
                for sense in senses(gloss) or [""]:
                    found[unit][sense] += count
        return dict(found)

    def _units(self, word: GlossedWord, morphology: Morphology | None) -> Iterator[Piece]:
        if morphology and word.morphs:
            pieces = self._pieces(word)
            yield from (Piece(morphology.usual_form(morph), gloss) for morph, gloss in pieces)
        elif word.gloss:
            parts = word.parts()
            stem = morphology.stem(word.form) if morphology else word.form
            yield Piece(stem, parts[self._stem(parts)][1])

    def _pieces(self, word: GlossedWord) -> list[Piece]:
        """An affix that leaves no letter of its own in the word is left out."""
        parts, mark = word.parts(), self._affixes.mark
        stem = self._stem(parts)
        spelt = surface_pieces(word.form, [morph for morph, _ in parts])
        marked = [own + mark if n < stem else mark + own for n, own in enumerate(spelt)]
        kept = [n for n, morph in enumerate(marked) if n != stem and spelt[n]]
        if not spelt[stem] or not all(self._affixes.is_affix(marked[n]) for n in kept):
            return [Piece(word.form, parts[stem][1])]
        marked[stem] = spelt[stem]
        return [Piece(marked[n], parts[n][1]) for n in sorted([stem, *kept])]

    def _stem(self, parts: Sequence[tuple[str, str]]) -> int:
        """Of the morphs with a lexical gloss or that stand alone, that in the fewest words."""

        def unlikeness(n: int) -> tuple[bool, int, int]:
            could_be = parts[n] in self._free or bool(senses(parts[n][1]))
            return not could_be, self._words_with[parts[n]], -len(parts[n][0])

        return min(range(len(parts)), key=unlikeness)


@lru_cache(maxsize=1 << 16)
def senses(gloss: str) -> tuple[str, ...]:
    """What a gloss says in words of the bridge: `get.up.IMPR` gives "get up", and `ERG` nothing."""
    found = []
    for sense in _BETWEEN_SENSES.split(_NOTE.sub("", gloss)):
        words = [word.strip("¿?*¡!\"'‘’“”") for word in _BETWEEN_WORDS.split(sense)]
        found.append(" ".join(_TO_FOLD.fold(filter(_is_lexical, words))))
    return tuple(filter(None, found))


def _is_lexical(word: str) -> bool:
    is_label = word.isupper() or word in _ABBREVIATIONS or any(map(str.isdigit, word))
    return word[:1].isalpha() and not is_label


def surface_pieces(form: str, morphs: Sequence[str]) -> list[str]:
    """The stretch of a word that stands for each underlying morph: `uži-a` cuts `užä` as `už|ä`."""
    underlying = "".join(morphs)
    if max(len(form), len(underlying)) > LONGEST_WORD:
        return [form, *[""] * (len(morphs) - 1)]
    edits = SequenceMatcher(None, underlying, form, autojunk=False).get_opcodes()

    def place(boundary: int) -> int:
        _, start, end, first, last = next(edit for edit in edits if edit[2] >= boundary)
        return first + (boundary - start) * (last - first) // (end - start)

    places = [0, *map(place, accumulate(map(len, morphs[:-1]))), len(form)]
    return [form[start:end] for start, end in pairwise(places)]
