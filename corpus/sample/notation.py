"""The notation of the sample's files: `the cat slept | 猫=cat が 寝=slept た`."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from corpus.text import read_lines

FINAL_MARKS = {".", "?", "!"}


class LinkedPair(NamedTuple):
    english: list[str]
    japanese: list[str]
    links: list[tuple[int, int]]
    """English position, Japanese position."""


def rows(name: str) -> Iterator[list[str]]:
    """The columns of each line of one of the sample's files."""
    for line in read_lines(Path(__file__).with_name(name)):
        if line and not line.startswith("#"):
            yield [column.strip() for column in line.split("|")]


def linked_pair(english: str, glossed: str) -> LinkedPair:
    """Turn the glosses into links. Final punctuation is linked without a gloss."""
    words = english.split()
    japanese: list[str] = []
    links = []
    for entry in glossed.split():
        token, _, glosses = entry.partition("=")
        links += [(_position(g, words), len(japanese)) for g in glosses.split("+") if g]
        japanese.append(token)
    if words[-1] in FINAL_MARKS:
        links.append((len(words) - 1, len(japanese) - 1))
    return LinkedPair(words, japanese, sorted(links))


def _position(gloss: str, words: list[str]) -> int:
    word, _, number = gloss.lower().partition("#")
    found = [position for position, other in enumerate(words) if other.lower() == word]
    if not found or (len(found) > 1) != bool(number):
        raise ValueError(f"'{gloss}' must name exactly one word of: {' '.join(words)}")
    return found[int(number or 1) - 1]
