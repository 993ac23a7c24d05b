"""Leaving out what would spoil training: leaks from dev and test, and unusable pairs."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from corpus.progress import Note, Progress, silent
from corpus.spelling import spelling_of
from corpus.tokenise import Tokeniser
from corpus.unicode import ascii_digits, normalise

MAX_TOKENS = 200
"""The longest sentence that the aligner takes."""

EMPTY = "a side is empty"
TOO_LONG = "a side has more than {} tokens"
LEAKED = "it is also in the dev or test set"

_LINES_NAMED = 8


class Line(NamedTuple):
    """A sentence pair, or with one side a monolingual sentence."""

    number: int
    """Its line or row in the file, counted from 1."""
    sides: tuple[str, ...]
    tree: str = ""
    """The last side's tree as a line of text, if the file gave one."""
    links: str = ""
    """Its word links, source-target, if a file gave any."""
    origin: str = ""
    """The name of its source, where several are mixed."""
    glosses: str = ""
    """The morphs and glosses of the first side's words, as a line of JSON."""

    def split(self, tokenisers: Sequence[Tokeniser]) -> list[list[str]]:
        tokens = [each.split(side) for each, side in zip(tokenisers, self.sides, strict=True)]
        return [*tokens[:-1], self.sides[-1].split()] if self.tree else tokens

    def reworded(self, sides: Sequence[str]) -> "Line":
        """With other text. Its tree and links go if the words that they count have changed."""
        same = [new.split() == old.split() for new, old in zip(sides, self.sides, strict=True)]
        tree, links = self.tree * same[-1], self.links * all(same)
        return self._replace(sides=tuple(sides), tree=tree, links=links)


def fingerprint(line: str) -> str:
    """What is left of a sentence without case, spacing, punctuation and so tokenisation."""
    text = normalise(line)
    folded = text if text.isascii() else ascii_digits(text).replace("İ", "i").replace("ı", "i")
    return spelling_of(folded) or "".join(text.split())


class SameLines:
    """Lines to recognise whole, by their fingerprints."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._fingerprints = set(map(fingerprint, lines)) - {""}

    def __contains__(self, line: object) -> bool:
        return bool(self._fingerprints) and fingerprint(str(line)) in self._fingerprints


def name_lines(numbers: Sequence[int]) -> str:
    named = ", ".join(map(str, numbers[:_LINES_NAMED]))
    more = f" and {len(numbers) - _LINES_NAMED:,} more" if len(numbers) > _LINES_NAMED else ""
    return f"line{'s' * (len(numbers) > 1)} {named}{more}"


def name_stretches(numbers: Sequence[int]) -> str:
    """Such as `lines 3 to 40, 51`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda x: x[1] - x[0])]
    named = ", ".join(
        f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs[:_LINES_NAMED]
    )
    left = sum(map(len, runs[_LINES_NAMED:]))
    return f"line{'s' * (len(numbers) > 1)} {named}" + f" and {left:,} more" * bool(left)


def left_out(what: str, reason: str, numbers: Sequence[int]) -> Note:
    named = name_lines(sorted(numbers))
    return Note(f"{what}: left out {len(numbers):,} where {reason} ({named}).")


def fault(
    lines: Sequence[str],
    lengths: Sequence[int],
    held_out: Container[str],
    max_tokens: int = MAX_TOKENS,
) -> str | None:
    """Why a sentence or a pair of so many tokens cannot be trained on, if it cannot."""
    if not all(lengths):
        return EMPTY
    if max(lengths) > max_tokens:
        return TOO_LONG
    return LEAKED if any(line in held_out for line in lines) else None


def clean(
    lines: Iterable[Line],
    tokenisers: Sequence[Tokeniser],
    *,
    held_out: Container[str] = (),
    max_tokens: int = MAX_TOKENS,
    what: str = "Training text",
    progress: Progress = silent,
) -> Iterator[tuple[Line, list[list[str]]]]:
    """Yield each line that is fit to train on, with the tokens of its sides, case kept.

    A pair goes whole if either side is faulty. What was left out is noted once the lines run out.
    """
    dropped: dict[tuple[str, str], list[int]] = {}
    for line in lines:
        tokens = line.split(tokenisers)
        if reason := fault(line.sides, list(map(len, tokens)), held_out, max_tokens):
            dropped.setdefault((line.origin or what, reason), []).append(line.number)
        else:
            yield line, tokens
    for (origin, reason), numbers in dropped.items():
        progress(left_out(origin, reason.format(max_tokens), numbers))
