"""Leaving out what would spoil training: leaks from dev and test, and unusable pairs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import regex

from corpus.progress import Note, Progress, silent
from corpus.tokenise import Tokeniser
from corpus.unicode import normalise

MAX_TOKENS = 200
"""The longest sentence that the aligner takes."""

EMPTY = "a side is empty"
TOO_LONG = f"a side has more than {MAX_TOKENS} tokens"
LEAKED = "it is also in the dev or test set"

_NOT_SPELLING = regex.compile(r"[^\p{L}\p{N}\p{M}]+")
_ASCII_NOT_SPELLING = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_LINES_NAMED = 8


def fingerprint(line: str) -> str:
    """What is left of a sentence without case, spacing, punctuation and so tokenisation."""
    text = normalise(line)
    if text.isascii():
        spelling = text.encode().lower().translate(None, _ASCII_NOT_SPELLING).decode()
    else:
        spelling = _NOT_SPELLING.sub("", text.replace("İ", "i").replace("ı", "i").casefold())
    return spelling or "".join(text.split())


class HeldOut:
    """Dev and test sentences, of either language. `line in held_out` spots a leak."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._fingerprints = set(map(fingerprint, lines)) - {""}

    def __contains__(self, line: str) -> bool:
        return bool(self._fingerprints) and fingerprint(line) in self._fingerprints


@dataclass
class Dropped:
    """The numbers of the lines that were left out, counted from 1, by reason."""

    lines: dict[str, list[int]] = field(default_factory=dict)

    def add(self, reason: str, number: int) -> None:
        self.lines.setdefault(reason, []).append(number)

    def counts(self) -> dict[str, int]:
        return {reason: len(numbers) for reason, numbers in self.lines.items()}

    def report(self, what: str, progress: Progress) -> None:
        for reason, numbers in self.lines.items():
            progress(
                Note(f"{what}: left out {len(numbers):,} where {reason} ({name_lines(numbers)}).")
            )


def name_lines(numbers: Sequence[int]) -> str:
    named = ", ".join(map(str, numbers[:_LINES_NAMED]))
    more = f" and {len(numbers) - _LINES_NAMED:,} more" if len(numbers) > _LINES_NAMED else ""
    return f"line{'s' * (len(numbers) > 1)} {named}{more}"


def fault(lines: Sequence[str], tokens: Sequence[Sequence[str]], held_out: HeldOut) -> str | None:
    """Why a sentence or a pair cannot be trained on, if it cannot."""
    if not all(tokens):
        return EMPTY
    if any(len(side) > MAX_TOKENS for side in tokens):
        return TOO_LONG
    return LEAKED if any(line in held_out for line in lines) else None


def clean(
    rows: Iterable[Sequence[str]],
    tokenisers: Sequence[Tokeniser],
    *,
    held_out: HeldOut | None = None,
    dropped: Dropped | None = None,
    what: str = "Training text",
    progress: Progress = silent,
) -> Iterator[tuple[int, list[list[str]]]]:
    """Yield the index and the tokens, case kept, of each row that is fit to train on.

    A row holds one line for each tokeniser: a pair, or a monolingual line. It goes whole if either
    side is faulty. What was left out is added to `dropped`, and noted once the rows run out.
    """
    held_out, dropped = held_out or HeldOut(), dropped or Dropped()
    for index, row in enumerate(rows):
        tokens = [tokeniser.split(line) for tokeniser, line in zip(tokenisers, row, strict=True)]
        if reason := fault(row, tokens, held_out):
            dropped.add(reason, index + 1)
        else:
            yield index, tokens
    dropped.report(what, progress)
