"""The layered lexicon, and word-by-word translation with it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

from corpus.scripts import main_script
from corpus.token import Token
from corpus.tokenise import tokeniser
from lexicon.entries import NAME_TAGS, Entry, Origin, is_marker, read_entries, write_entries
from lexicon.morphology import Morphology
from lexicon.spelling import Spelling

ENTRIES_FILE = "lexicon.tsv"
MORPHS_FILE = "morphs.json"

_RANK = {origin: rank for rank, origin in enumerate(Origin)}
_fold = tokeniser("en").fold


class Gloss(NamedTuple):
    """A word or phrase of a sentence, with the entries that translate it, the best first."""

    tokens: Sequence[Token]
    choices: Sequence[Entry]


class Lexicon:
    def __init__(self, entries: Iterable[Entry], morphology: Morphology | None = None) -> None:
        """With a `morphology`, the entries' translations are morphs."""
        self.entries = list(entries)
        self.morphology = morphology
        self._choices: dict[str, list[Entry]] = {}
        self._openings: set[tuple[str, ...]] = set()  # the first two words of phrases, either way
        self._longest_phrase = 1
        self._index(self.entries)

    def save(self, folder: Path) -> None:
        write_entries(folder / ENTRIES_FILE, self.entries)
        if self.morphology:
            self.morphology.save(folder / MORPHS_FILE)

    @classmethod
    def load(cls, folder: Path) -> "Lexicon":
        morphs = folder / MORPHS_FILE
        morphology = Morphology.load(morphs) if morphs.exists() else None
        return cls(read_entries(folder / ENTRIES_FILE), morphology)

    def translate(self, tokens: Sequence[Token], *, random: Random | None = None) -> list[str]:
        """Translate word by word: by the commonest translations, or with `random` by a draw."""
        sentence = Spelling(self.morphology)
        for span, found in self.gloss(tokens):
            if not (choices := sentence.fitting(span[0], found)):
                continue
            entry = choices[0]
            if random and len(choices) > 1:
                [entry] = random.choices(choices, [choice.weight for choice in choices])
            sentence.add(span[0], entry)
        return sentence.words

    def gloss(self, tokens: Sequence[Token]) -> Iterator[Gloss]:
        """Cut a sentence into the words and phrases that are translated as one."""
        words = _fold(token.word for token in tokens)
        single = [self._for_token(word, t) for word, t in zip(words, tokens, strict=True)]
        start = 0
        while start < len(words):
            end, choices = start + 1, single[start]
            if tuple(words[start : start + 2]) in self._openings:
                end, choices = self._phrase_at(start, words, single) or (end, choices)
            yield Gloss(tokens[start:end], choices)
            start = end

    def look_up(self, word: str, lemma: str = "") -> Sequence[Entry]:
        """The translations of a folded word from the first layer that has any, the best first."""
        own = self._choices.get(word)
        if own and own[0].origin is Origin.EDIT:
            return own
        if word[0].isdigit() and _is_number(word):
            return [Entry(word, word, Origin.COPY)]
        if own and own[0].origin is Origin.LINKS:
            return own
        if found := [choices for choices in (own, self._choices.get(lemma.lower())) if choices]:
            return min(found, key=_rank)
        return [Entry(word, "" if is_marker(word) else word, Origin.COPY)]

    def best_entries(self) -> list[Entry]:
        """The first choice for everything that the lexicon has an entry for."""
        return [choices[0] for choices in self._choices.values()]

    def entries_for(self, english: str) -> list[Entry]:
        """Every translation in every layer, in the order of precedence."""
        own = [entry for entry in self.entries if entry.english == english]
        found: list[Entry] = []
        while own:
            found += _ranked(own)
            own = [entry for entry in own if entry.origin is not found[-1].origin]
        return found

    def with_edits(self, edits: Sequence[Entry]) -> "Lexicon":
        """A copy in which `edits` overrule. It is quick, as only their words are indexed anew."""
        edited = Lexicon([], self.morphology)
        edited.entries = [*edits, *self.entries]
        edited._choices, edited._openings = dict(self._choices), set(self._openings)
        edited._longest_phrase = self._longest_phrase
        edited._index(edits)
        return edited

    def table(self) -> list[list[str | float | None]]:
        """A header, then the translations that are in force, for a spreadsheet."""
        entries = (entry for _, choices in sorted(self._choices.items()) for entry in choices)
        rows: list[list[str | float | None]] = [
            ["English", "translation", "origin", "weight", "note"]
        ]
        rows += ([e.english, e.translation, str(e.origin), e.weight, e.source] for e in entries)
        return rows

    def to_bridge(self, word: str) -> str | None:
        """The likeliest English for a folded foreign word, to replace a model's unknown words."""
        if _is_number(word):
            return None
        morphs = self.morphology.segment([word]) if self.morphology else [word]
        beginnings = (" ".join(morphs[:end]) for end in range(len(morphs), 0, -1))
        return next(filter(None, map(self._english.get, beginnings)), None)

    @cached_property
    def _english(self) -> dict[str, str]:
        turned = (
            entry._replace(english=entry.translation, translation=entry.english)
            for entry in self.entries
            if not is_marker(entry.english)
        )
        return {word: best.translation for word, (best, *_) in _winning_layers(turned).items()}

    def _index(self, entries: Iterable[Entry]) -> None:
        choices = _winning_layers(entries)
        self._choices |= choices
        phrases = [english.split() for english in choices if " " in english]
        self._openings |= {tuple(way[:2]) for phrase in phrases for way in (phrase, phrase[::-1])}
        self._longest_phrase = max([self._longest_phrase, *map(len, phrases)])

    def _for_token(self, word: str, token: Token) -> Sequence[Entry]:
        """Between Latin scripts a name is better copied than guessed from its neighbours."""
        choices = self.look_up(word, token.lemma)
        is_guess = choices[0].origin is Origin.EMBEDDINGS and token.tag.startswith(NAME_TAGS)
        if is_guess and main_script(choices[0].translation) == "Latin":
            return [Entry(word, word, Origin.COPY)]
        return choices

    def _phrase_at(
        self, start: int, words: list[str], single: list[Sequence[Entry]]
    ) -> tuple[int, Sequence[Entry]] | None:
        """The longest phrase here, unless a better layer knows every one of its words."""
        for end in range(min(len(words), start + self._longest_phrase), start + 1, -1):
            span = words[start:end]
            # Reordering mirrors many phrases: "give up" comes as "up give".
            found = self._choices.get(" ".join(span)) or self._choices.get(" ".join(span[::-1]))
            if found and _rank(found) <= max(map(_rank, single[start:end])):
                return end, found
        return None


def _rank(choices: Sequence[Entry]) -> int:
    return _RANK[choices[0].origin]


def _is_number(word: str) -> bool:
    return word.replace(",", "").replace(".", "").isdecimal()


def _winning_layers(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """For each English side, the translations of its best layer, summed over labels and ranked."""
    by_english: dict[str, list[Entry]] = {}
    for entry in entries:
        by_english.setdefault(entry.english, []).append(entry)
    return {english: _ranked(rivals) for english, rivals in by_english.items()}


def _ranked(rivals: list[Entry]) -> list[Entry]:
    if len(rivals) == 1:
        return rivals
    origin = min((entry.origin for entry in rivals), key=_RANK.__getitem__)
    merged: dict[str, Entry] = {}
    for entry in rivals:
        if entry.origin is origin:
            first = merged.get(entry.translation)
            weight = entry.weight + (first.weight if first else 0)
            merged[entry.translation] = Entry(*entry[:3], weight, "", (first or entry).source)
    # Most words are linked only once or twice, so a lower layer often has to break a tie.
    seconded = {entry.translation for entry in rivals if entry.origin is not origin}
    return sorted(merged.values(), key=lambda e: (-e.weight, e.translation not in seconded))
