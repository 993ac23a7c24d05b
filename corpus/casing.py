"""Giving folded words their capitals and their spelling back, as a language's own text has them."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import log

from corpus.tokenise import Tokeniser

START = "<start>"
Source = tuple[str, Tokeniser]
"""A line that was translated, with its tokeniser."""
_FEWEST_TO_COUNT = 3  # rarer evidence about unknown words is chance


@dataclass(frozen=True)
class Casing:
    """With nothing learned, it leaves words as they are."""

    forms: dict[str, str] = field(default_factory=dict)
    """Each known word as it is written inside a sentence."""
    in_pairs: dict[str, str] = field(default_factory=dict)
    """Its other forms, by the word before or after it."""
    openings: tuple[str, ...] = ()
    """The marks after which a word takes a capital."""
    name_odds: dict[str, float] = field(default_factory=dict)
    """How far each clue says that an unknown word is a name, as log odds."""
    characters: dict[str, str] = field(default_factory=dict)
    """How the text writes what folding changes, such as digits and apostrophes."""
    decomposed: bool = False
    """Its accents are typed as marks of their own."""

    def restore(
        self, words: Sequence[str], reader: Tokeniser, source: Source | None = None
    ) -> list[str]:
        names = names_in(source[1].split(source[0]), source[1]) if source else {}
        written: list[str] = []
        for at, (word, opening) in enumerate(zip(words, _openings(words), strict=True)):
            found = (self.in_pairs[pair] for pair in _pairs(words, at) if pair in self.in_pairs)
            form = next(found, None) or self.forms.get(word) or names.get(word)
            is_name = False
            if form is None:
                form = unicodedata.normalize("NFD", word) if self.decomposed else word
                form = "".join(self.characters.get(char, char) for char in form)
                clues = _clues(words, at, written[-1] if written else "")
                is_name = sum(self.name_odds.get(clue, 0) for clue in clues) > 0
            is_capital = is_name or (opening in self.openings and form == form.lower())
            written.append(_capitalised(form, reader) if is_capital else form)
        return written


SENTENCE_CAPITALS = Casing(openings=(START, ".", "?", "!"))


def learn_casing(texts: Sequence[Sequence[Sequence[str]]], reader: Tokeniser) -> Casing:
    """From texts of sentences as `reader` splits them."""
    sentences = [sentence for text in texts for sentence in text]
    folded = [reader.fold(sentence) for sentence in sentences]
    places = [
        (words, at, form, opening, sentence[at - 1] if at else "")
        for sentence, words in zip(sentences, folded, strict=True)
        for at, (form, opening) in enumerate(zip(sentence, _openings(words), strict=True))
    ]
    plain = {words[at] for words, at, form, _, _ in places if _is_lower(form)}
    capitals: dict[str, Counter[bool]] = defaultdict(Counter)
    for words, at, form, opening, _ in places:
        if opening and form.lower() != form.upper() and (words[at] in plain or opening == START):
            capitals[opening][not _is_lower(form)] += 1
    openings = tuple(key for key, counts in capitals.items() if counts[True] > counts[False])

    inside = [place for place in places if place[3] not in openings]
    forms = _commonest((words[at], form) for words, at, form, _, _ in inside)
    beside = _commonest(
        (pair, form) for words, at, form, _, _ in inside for pair in _pairs(words, at)
    )
    varied = {words[at] for words, at, form, _, _ in inside if form != forms[words[at]]}
    in_pairs = {pair: form for pair, form in beside.items() if pair.split(" ")[0] in varied}
    counts = Counter(word for words in folded for word in words)
    rare = [
        (_clues(words, at, before), not _is_lower(form))
        for words, at, form, _, before in inside
        if counts[words[at]] < _FEWEST_TO_COUNT and form.lower() != form.upper()
    ]
    text = "".join(map("".join, sentences))
    characters = _commonest(
        (reader.fold([char])[0], char)
        for char, count in Counter(text).items()
        for _ in range(count if char.lower() == char.upper() else 0)
    )
    return Casing(
        forms,
        in_pairs,
        openings,
        _log_odds(rare),
        {folded: own for folded, own in characters.items() if folded != own},
        _is_decomposed(text),
    )


def names_in(tokens: Sequence[str], reader: Tokeniser) -> dict[str, str]:
    """A source sentence's words by their folded form, but for any that a sentence may open with."""
    words = reader.fold(tokens)
    places = zip(words, tokens, _openings(words), strict=True)
    return {
        word: form
        for word, form, opening in places
        if opening in ("", ",") or form[1:] != form[1:].lower()
    }


def _openings(words: Sequence[str]) -> Iterator[str]:
    """For each word, the last two marks before it, or START if no word is before it."""
    marks: list[str] | None = None
    for word in words:
        is_mark = not any(map(str.isalnum, word))
        yield "" if is_mark else START if marks is None else " ".join(marks[-2:])
        marks = [] if not is_mark else None if marks is None else [*marks[-1:], word]


def _pairs(words: Sequence[str], at: int) -> list[str]:
    before, after = words[at - 1] if at else "", words[at + 1] if at + 1 < len(words) else ""
    return [f"{words[at]} before {after}", f"{words[at]} after {before}"]


def _clues(words: Sequence[str], at: int, before: str) -> list[str]:
    word = f"<{words[at]}>"
    return [
        "",
        f"after {words[at - 1] if at else ''}",
        f"after a capital: {before != before.lower()}",
        *(word[start : start + 3] for start in range(len(word) - 2)),
    ]


def _log_odds(examples: Sequence[tuple[list[str], bool]]) -> dict[str, float]:
    """Naive Bayes. The empty clue, which every word has, carries the prior."""
    names = Counter(clue for clues, is_name in examples if is_name for clue in set(clues))
    others = Counter(clue for clues, is_name in examples if not is_name for clue in set(clues))
    if not names:
        return {}
    prior = (names[""] + 1) / (len(examples) + 2)
    odds = {
        clue: round(
            log((names[clue] + prior) / prior * (1 - prior) / (others[clue] + 1 - prior)), 2
        )
        for clue, count in (names + others).items()
        if count >= _FEWEST_TO_COUNT
    }
    return odds | {"": log(prior / (1 - prior))}


def _commonest(pairs: Iterator[tuple[str, str]]) -> dict[str, str]:
    return {key: value for (key, value), _ in reversed(Counter(pairs).most_common())}


def _is_decomposed(text: str) -> bool:
    composed, decomposed = (len(unicodedata.normalize(form, text)) for form in ("NFC", "NFD"))
    return len(text) - composed > decomposed - len(text)


def _is_lower(form: str) -> bool:
    return form == form.lower()


def _capitalised(form: str, reader: Tokeniser) -> str:
    """At its first letter, which need not be its first character: 'ena becomes 'Ena."""
    at = next((at for at, char in enumerate(form) if char.islower() or char.isdigit()), 0)
    capital = "İ" if form[at] == "i" and reader.language.dotless_i else form[at].title()
    return form[:at] + capital + form[at + 1 :]
