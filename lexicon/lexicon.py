"""The layered lexicon, and word-by-word translation with it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from corpus.errors import InputError
from corpus.files import write_text
from corpus.languages import LanguagePair, stored_language
from corpus.scripts import main_script
from corpus.text import read_whole
from corpus.token import Token, is_marker
from corpus.tokenise import Tokeniser
from lexicon.affixes import affixes_of
from lexicon.entries import (
    NAME_TAGS,
    UNSTATED,
    Entry,
    Origin,
    read_entries,
    write_entries,
)
from lexicon.morphology import Morphology
from lexicon.ranking import layer_rank, ranked, turned_entries, turned_layers, winning_layers
from lexicon.spelling import Spelling

ENTRIES_FILE = "lexicon.tsv"
MORPHS_FILE = "morphs.json"
LANGUAGES_FILE = "lexicon.json"

_MEANINGS = 4
_SURE_LINKS = 3  # linked less often than this, a stem is better known by its gloss


class Lexicon:
    def __init__(
        self,
        entries: Iterable[Entry],
        morphology: Morphology | None = None,
        languages: LanguagePair = UNSTATED,
    ) -> None:
        """With a `morphology`, the entries' translations are morphs."""
        self.entries = list(entries)
        self.morphology = morphology
        self.languages = languages
        self.affixes = morphology.affixes if morphology else affixes_of(languages.language)
        self._choices: dict[str, list[Entry]] = {}
        self._openings: set[tuple[str, ...]] = set()  # the first two words of phrases, either way
        self._longest_phrase = 1
        self._index(self.entries)

    def save(self, folder: Path) -> None:
        write_entries(folder / ENTRIES_FILE, self.entries, self.languages)
        stored = {role: each.stored() for role, each in self.languages._asdict().items()}
        write_text(folder / LANGUAGES_FILE, json.dumps(stored, ensure_ascii=False) + "\n")
        if self.morphology:
            self.morphology.save(folder / MORPHS_FILE)

    @classmethod
    def load(cls, folder: Path) -> "Lexicon":
        morphs = folder / MORPHS_FILE
        morphology = Morphology.load(morphs) if morphs.exists() else None
        return cls(read_entries(folder / ENTRIES_FILE), morphology, saved_languages(folder))

    def fold(self, tokens: Iterable[Token]) -> list[str]:
        """The words of the bridge in the form that the entries have."""
        return Tokeniser(self.languages.bridge).fold(token.word for token in tokens)

    def translate(self, tokens: Sequence[Token]) -> list[str]:
        """Translate word by word, with the best translations."""
        sentence = Spelling(self.morphology, self.affixes)
        for span, choices in self.gloss(tokens):
            sentence.add(span[0], choices)
        return sentence.words

    def gloss(self, tokens: Sequence[Token]) -> Iterator[tuple[Sequence[Token], Sequence[Entry]]]:
        """The words and phrases that are translated as one, with their entries, the best first."""
        words = self.fold(tokens)
        single = [self._for_token(word, t) for word, t in zip(words, tokens, strict=True)]
        start = 0
        while start < len(words):
            end, choices = start + 1, single[start]
            if tuple(words[start : start + 2]) in self._openings:
                phrase = self._phrase_at(start, words, single)
                if phrase and not any(token.joins for token in tokens[start : phrase[0]]):
                    end, choices = phrase
            yield tokens[start:end], choices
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
            return min(found, key=layer_rank)
        return [Entry(word, "" if self._is_marker(word) else word, Origin.COPY)]

    def best_entries(self) -> list[Entry]:
        """The first choice for everything that the lexicon has an entry for."""
        return [choices[0] for choices in self._choices.values()]

    def entries_for(self, bridge: str) -> list[Entry]:
        """Every translation in every layer, in the order of precedence."""
        own = [entry for entry in self.entries if entry.bridge == bridge]
        found: list[Entry] = []
        while own:
            found += ranked(own)
            own = [entry for entry in own if entry.origin is not found[-1].origin]
        return found

    def with_edits(self, edits: Sequence[Entry]) -> "Lexicon":
        """A copy in which `edits` overrule. It is quick, as only their words are indexed anew."""
        edited = Lexicon([], self.morphology, self.languages)
        edited.entries = [*edits, *self.entries]
        edited._choices, edited._openings = dict(self._choices), set(self._openings)
        edited._longest_phrase = self._longest_phrase
        edited._index(edits)
        return edited

    def table(self) -> list[list[str | float | None]]:
        """A header, then the translations that are in force, for a spreadsheet."""
        entries = (entry for _, choices in sorted(self._choices.items()) for entry in choices)
        rows: list[list[str | float | None]] = []
        rows.append([self.languages.bridge.name, "translation", "origin", "weight", "note"])
        rows += ([e.bridge, e.translation, str(e.origin), e.weight, e.source] for e in entries)
        return rows

    def to_bridge(self, word: str) -> str | None:
        """The likeliest translation of a folded word of the language, for a model that lacks it."""
        if _is_number(word):
            return None
        morphs = self.morphology.segment([word]) if self.morphology else [word]
        prefixes = sum(map(self.affixes.is_prefix, morphs))
        ends = range(len(morphs), prefixes, -1)
        parts = (" ".join(morphs[start:end]) for end in ends for start in range(prefixes + 1))
        best = next(filter(None, map(self._reversed.get, parts)), None)
        if not best or (best.origin is Origin.LINKS and best.weight < _SURE_LINKS):
            best = self._glosses.get(morphs[min(prefixes, len(morphs) - 1)], best)
        return best.translation if best else None

    def meanings(self, word: str) -> list[str]:
        """A few translations of a folded word of the language, that of `to_bridge` first."""
        morphs = self.morphology.segment([word]) if self.morphology else [word]
        own = (entry.translation for entry in self._turned.get(" ".join(morphs), ()))
        return [*dict.fromkeys(filter(None, [self.to_bridge(word), *own]))][:_MEANINGS]

    def listed(self, word: str) -> str | None:
        """The translation that a person or a dictionary gives for this very word."""
        morphs = self.morphology.segment([word]) if self.morphology else [word]
        found = filter(None, map(self._listed.get, (word, " ".join(morphs))))
        return next((entry.translation for entry in found), None)

    def _is_marker(self, word: str) -> bool:
        """With the roles reversed, the bridge may be a language that spells words with `_`."""
        return is_marker(word) and word[0] not in self.languages.bridge.letters

    @cached_property
    def _turned(self) -> dict[str, list[Entry]]:
        return turned_layers(entry for entry in self.entries if not self._is_marker(entry.bridge))

    @cached_property
    def _reversed(self) -> dict[str, Entry]:
        return {word: best for word, (best, *_) in self._turned.items()}

    @cached_property
    def _listed(self) -> dict[str, Entry]:
        typed = Origin.EDIT, Origin.DICTIONARY
        return turned_entries(entry for entry in self.entries if entry.origin in typed)

    @cached_property
    def _glosses(self) -> dict[str, Entry]:
        return turned_entries(entry for entry in self.entries if entry.origin is Origin.GLOSSES)

    def _index(self, entries: Iterable[Entry]) -> None:
        choices = winning_layers(entries)
        self._choices |= choices
        phrases = [bridge.split() for bridge in choices if " " in bridge]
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
            if found and layer_rank(found) <= max(map(layer_rank, single[start:end])):
                return end, found
        return None


def saved_languages(folder: Path) -> LanguagePair:
    if not (path := folder / LANGUAGES_FILE).exists():
        return UNSTATED
    try:
        stored = json.loads(read_whole(path))
        return LanguagePair(*(stored_language(stored[role]) for role in LanguagePair._fields))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError('should read like {"language": "tr", "bridge": "en"}.', path) from None


def _is_number(word: str) -> bool:
    return word.replace(",", "").replace(".", "").isdecimal()
