"""Drawing linked sentence pairs from the synchronous grammar in grammar.txt."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random

from corpus.sample.notation import LinkedPair, linked_pair, rows

SYMBOL = re.compile(r"<(?P<name>[A-Za-z]+)\d?(?::(?P<forms>\w+/\w+))?>")
ENGLISH_FORMS = ("base", "s", "past", "ing")
JAPANESE_FORMS = ("plain", "masu", "nai", "ta", "te")


def draw_pairs(random: Random) -> Iterator[LinkedPair]:
    """An endless supply of sentences. Short ones come up more than once."""
    nouns = {pair.english[0] for choices in _word_classes().values() for pair in choices}
    while True:
        english, japanese, links = _expand("Sentence", "", random)
        named = [word for word in english if word in nouns]
        if len(named) == len(set(named)):  # else "the boy met the boy"
            first = english[0][0].upper() + english[0][1:]
            yield LinkedPair([first, *english[1:]], japanese, sorted(links))


def _expand(name: str, forms: str, random: Random) -> LinkedPair:
    if name in _word_classes():
        return random.choice(_word_classes()[name])
    if name not in _productions():
        return _verbs()[name, forms]
    template = random.choice(_productions()[name])
    parts = {
        word: _expand(symbol["name"], symbol["forms"] or forms, random)
        for word in template.english
        if (symbol := SYMBOL.fullmatch(word))
    }
    english, across = _fill(template.english, {key: part.english for key, part in parts.items()})
    japanese, down = _fill(template.japanese, {key: part.japanese for key, part in parts.items()})
    links = [(across[i], down[j]) for i, j in template.links]
    for key, part in parts.items():
        left, top = across[template.english.index(key)], down[template.japanese.index(key)]
        links += [(left + i, top + j) for i, j in part.links]
    return LinkedPair(english, japanese, links)


def _fill(template: list[str], parts: dict[str, list[str]]) -> tuple[list[str], list[int]]:
    """The words of a template with its parts filled in, and where each item of it begins."""
    words: list[str] = []
    starts = []
    for item in template:
        starts.append(len(words))
        words += parts.get(item, [item])
    return words, starts


@cache
def _productions() -> dict[str, list[LinkedPair]]:
    productions: dict[str, list[LinkedPair]] = defaultdict(list)
    for name, weight, english, japanese in rows("grammar.txt"):
        productions[name] += [linked_pair(english, japanese)] * int(weight)
    return dict(productions)


@cache
def _word_classes() -> dict[str, list[LinkedPair]]:
    return {
        name: [_word(*entry.split("=")) for entry in entries.split()]
        for name, entries in rows("words.txt")
    }


@cache
def _verbs() -> dict[tuple[str, str], LinkedPair]:
    verbs = {}
    for english, japanese in rows("verbs.txt"):
        words, stems = english.split(), japanese.split(", ")
        stems.append(stems[-1][:-1] + {"た": "て", "だ": "で"}[stems[-1][-1]])
        for (form, word), (ending, stem) in product(
            zip(ENGLISH_FORMS, words, strict=True), zip(JAPANESE_FORMS, stems, strict=True)
        ):
            verbs[words[0], f"{form}/{ending}"] = _word(word, stem)
    return verbs


def _word(english: str, japanese: str) -> LinkedPair:
    return LinkedPair([english], japanese.split(), [(0, 0)])
