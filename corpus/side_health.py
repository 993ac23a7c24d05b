"""What one side of a parallel corpus shows by itself."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from corpus.cleaning import fingerprint
from corpus.progress import Progress, track
from corpus.scripts import UNSPACED, in_other_script, usual_script
from corpus.tokenise import Tokeniser

UNSPACED_RUN = regex.compile(rf"(?V1)[[{UNSPACED}]--\p{{Katakana}}]{{9}}")  # loan words run long
# The replacement character, or UTF-8 that was read as Windows-1252.
_GARBLED = re.compile(r"\ufffd|[ÃÂÄÅØÙÚÛ][\x80-\xbfŸž‡…ˆ†•]|[âã][€‚ƒ\x80-\x83]")


@dataclass(frozen=True)
class SideHealth:
    language: str
    script: str
    lengths: list[int]
    """The tokens of each line."""
    vocabulary: int
    seen_once: float
    """The share of tokens whose word occurs once, which predicts the share unseen in new text."""


@dataclass(frozen=True)
class ExaminedSide:
    health: SideHealth
    fingerprints: list[str]
    found: dict[str, list[int]]
    """For each kind of finding, the indices of its lines."""


def examine_side(lines: Sequence[str], tokeniser: Tokeniser, progress: Progress) -> ExaminedSide:
    name, script = tokeniser.language.name, usual_script(lines)
    tokens, lengths = Counter[str](), []
    for own in map(tokeniser.split, track(lines, f"Examining the pairs: {name}", progress)):
        lengths.append(len(own))
        tokens.update(own)
    words = Counter[str]()
    for word, count in zip(tokeniser.fold(tokens), tokens.values(), strict=True):
        words[word] = words.get(word, 0) + count
    seen_once = sum(count == 1 for count in words.values()) / max(1, words.total())
    found = {
        "script": in_other_script(lines, script),
        "garbled": [
            n for n, line in enumerate(lines) if not line.isascii() and _GARBLED.search(line)
        ],
        "unsegmented": _unsegmented(lines, tokeniser, words),
    }
    health = SideHealth(name, script, lengths, len(words), seen_once)
    return ExaminedSide(health, list(map(fingerprint, lines)), found)


def _unsegmented(lines: Sequence[str], tokeniser: Tokeniser, words: Counter[str]) -> list[int]:
    if not tokeniser.tokenized:  # a segmenter leaves long names whole, and rightly
        return []
    if not (runs := {word for word in words if len(word) > 8 and UNSPACED_RUN.search(word)}):
        return []
    return [n for n, line in enumerate(lines) if not runs.isdisjoint(tokeniser.words(line))]
