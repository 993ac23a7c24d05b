"""Putting translations together into words, so that affixes join their stems."""

from collections.abc import Iterable, Mapping, Sequence

from corpus.token import INSERTED, Token, is_marker, is_word
from lexicon.affixes import USUAL_AFFIXES, Affixes
from lexicon.entries import NAME_TAGS, Entry, Origin
from lexicon.morphology import Morphology

# Beginnings of Penn and universal tags.
_VERB = ("V",)
_NEVER_A_SUFFIX = ("PRP", "PRON", "D", "N", "J", "ADJ", "W", "CD")

_NO_WORD = Token("", relation=INSERTED)
_IN_CITATION_FORM = (Origin.EDIT, Origin.DICTIONARY, Origin.EMBEDDINGS)


class Spelling:
    """A pseudo-source sentence as it grows. With no morphology, every unit is a word."""

    def __init__(self, morphology: Morphology | None, affixes: Affixes) -> None:
        self.words: list[str] = []
        self._morphology = morphology
        self._affixes = affixes
        self._prefixes: list[str] = []  # that wait for a stem
        self._after_name = False
        self._last_suffix = ""
        self._has_host = False  # whether the last word of the bridge gave a word
        self._joins_next = False

    def add(self, token: Token, choices: Sequence[Entry]) -> bool:
        """Add the first choice that can join here, and say whether there was one."""
        if token.is_affix:
            if token.joins == "previous" and not self._has_host:
                return False
            if not is_marker(token.word):  # the rule spells it in the language already
                choices = [Entry(token.word, token.word.lower(), Origin.EDIT)]
        for entry in choices:
            if not self._morphology or self._fits(token, entry, self._morphology):
                size = len(self.words)
                self._append(token, entry)
                self._bind(token, entry, size)
                return True
        self._has_host &= token.relation == INSERTED
        return False

    def extend(self, morphs: str) -> None:
        """Add what no word of the bridge stands for, if it can join here."""
        self.add(_NO_WORD, [Entry("", morphs, Origin.LINKS)])

    def _bind(self, token: Token, entry: Entry, start: int) -> None:
        """Join the words from `start` on to those before them, where a rule has said so."""
        words = self.words
        if len(words) == start:
            self._has_host &= token.relation == INSERTED or bool(entry.translation)
            return
        if self._joins_next:
            joins = is_word(words[start])
        else:
            joins = token.joins == "previous" and self._has_host
            # A suffix that stands apart after a name does so on purpose.
            joins &= not (self._morphology and self._affixes.is_suffix(entry.translation))
        if joins:
            words[start - 1 : start + 1] = [words[start - 1] + words[start]]
        self._has_host, self._joins_next = is_word(words[-1]), token.joins == "next"

    def _append(self, token: Token, entry: Entry) -> None:
        morphs = entry.translation.split()
        if not self._morphology:
            is_typed = entry.origin in _IN_CITATION_FORM  # the corpus's own units are all words
            self.words += map(self._affixes.bare, morphs) if is_typed else morphs
            return
        if morphs and token.tag.startswith(_VERB) and entry.origin in _IN_CITATION_FORM:
            morphs[-1] = self._morphology.stem_of(morphs[-1])
        for morph in morphs:
            if self._affixes.is_suffix(morph):
                self._join(morph, self._morphology)
            elif self._affixes.is_prefix(morph):
                fits = self._morphology.may_follow("".join(self._prefixes[-1:]), morph)
                self._prefixes = [*self._prefixes * fits, morph]
            else:
                self._after_name = token.tag.startswith(NAME_TAGS) or morph[-1].isdigit()
                takes_prefixes = any(map(str.isalpha, morph)) and not self._after_name
                prefixes = map(self._affixes.bare, self._prefixes * takes_prefixes)
                self.words.append("".join(prefixes) + morph)
                self._prefixes, self._last_suffix = [], ""

    def _fits(self, token: Token, entry: Entry, morphology: Morphology) -> bool:
        if not self._affixes.is_suffix(entry.translation):
            return True
        if not self.words or not any(map(str.isalnum, self.words[-1])):
            return False
        if entry.origin is Origin.EDIT:
            return True
        # "I" and "my" are often linked to a personal ending, but their host is yet to come.
        return not token.tag.startswith(_NEVER_A_SUFFIX) and morphology.may_follow(
            self._last_suffix, entry.translation.split()[0]
        )

    def _join(self, suffix: str, morphology: Morphology) -> None:
        letters = self._affixes.bare(morphology.form_after(self.words[-1], suffix))
        if self._after_name and morphology.language.dotless_i:
            self.words.append(f"'{letters}")  # Ankara'da, as the tokeniser cuts it
        elif self._after_name and self.words[-1].isascii() and not letters.isascii():
            self.words.append(letters)  # what is copied stays a token that the model can copy
        else:
            self.words[-1] += letters
        self._after_name, self._last_suffix = False, suffix


def join_morphs(
    morphs: Iterable[str],
    morphology: Morphology | None,
    bound: Mapping[str, tuple[Token, Entry]] | None = None,
    affixes: Affixes = USUAL_AFFIXES,
) -> list[str]:
    """Words from morphs, without the affixes that cannot join where they stand.

    `bound` has the morphs that stand in for what a rule has joined, each with its translation.
    """
    if not (morphology or bound):
        return list(morphs)
    sentence = Spelling(morphology, morphology.affixes if morphology else affixes)
    for morph in morphs:
        if bound and morph in bound:
            token, entry = bound[morph]
            sentence.add(token, [entry])
        else:
            sentence.extend(morph)
    return sentence.words
