"""What is wrong with a parallel corpus, found before hours are spent training on it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import regex

from corpus.cleaning import EMPTY, LEAKED, MAX_TOKENS, TOO_LONG, HeldOut, fault, fingerprint
from corpus.misalignment import odd_lengths, other_numbers, slipped
from corpus.scripts import english_likeness, main_script
from corpus.tokenise import UNSPACED, Tokeniser

Pairs = Sequence[Sequence[str]]

# The replacement character, or UTF-8 that was read as Windows-1252.
_GARBLED = regex.compile(r"\ufffd|[ÃÂÄÅØÙÚÛ][\x80-\xbfŸž‡…ˆ†•]|[âã][€‚ƒ\x80-\x83]")
_UNSPACED_RUN = regex.compile(rf"(?V1)[[{UNSPACED}]--\p{{Katakana}}]{{9}}")  # loan words run long
_SAMPLE_LINES = 2000


@dataclass(frozen=True)
class Finding:
    kind: str
    """A fixed name for scripts, such as `duplicates`."""
    title: str
    advice: str
    lines: Sequence[int]
    """Counted from 1. Empty if it concerns the whole corpus."""


@dataclass(frozen=True)
class Side:
    language: str
    script: str
    lengths: list[int]
    """The tokens of each line."""
    vocabulary: int
    seen_once: float
    """The share of tokens whose word occurs once, which predicts the share unseen in new text."""


@dataclass(frozen=True)
class Health:
    sides: tuple[Side, ...]
    findings: list[Finding]


def check_health(
    pairs: Pairs, tokenisers: Sequence[Tokeniser], *, held_out: HeldOut | None = None
) -> Health:
    """Examine (English, foreign) lines. `held_out` holds the dev and test sentences."""
    words = [[t.words(line) for t, line in zip(tokenisers, pair, strict=True)] for pair in pairs]
    sides = tuple(
        _side(tokeniser, [pair[n] for pair in pairs], [pair[n] for pair in words])
        for n, tokeniser in enumerate(tokenisers)
    )
    by_line = chain(
        _unusable(pairs, words, held_out or HeldOut()),
        _repeated(pairs),
        _misaligned(pairs),
        _misspelt(pairs, sides, words),
    )
    findings = [*_overall(pairs, tokenisers, sides), *(found for found in by_line if found.lines)]
    return Health(sides, findings)


def looks_tokenised(lines: Sequence[str]) -> bool:
    """Whether most final punctuation stands apart from its word."""
    ends = [line.rstrip()[-2:] for line in _sample(lines)]
    stopped = [end for end in ends if len(end) == 2 and end[1] in ".?!。؟।۔"]
    return sum(end[0] == " " for end in stopped) > 0.8 * len(stopped)


def _sample(lines: Sequence[str]) -> Sequence[str]:
    return lines[:: max(1, len(lines) // _SAMPLE_LINES)]


def _side(tokeniser: Tokeniser, lines: Sequence[str], words: Sequence[Sequence[str]]) -> Side:
    counts = Counter(chain.from_iterable(words))
    once = sum(count == 1 for count in counts.values()) / max(1, counts.total())
    script = main_script("".join(_sample(lines)))
    return Side(tokeniser.language.name, script, list(map(len, words)), len(counts), once)


def _overall(
    pairs: Pairs, tokenisers: Sequence[Tokeniser], sides: Sequence[Side]
) -> Iterator[Finding]:
    english, foreign = (" ".join(_sample([pair[n] for pair in pairs])) for n in (0, 1))
    language = tokenisers[1].language
    if english_likeness(foreign) > english_likeness(english) + 0.1:
        advice = f"The side given as {language.name} looks more like English. Swap the sides."
        yield Finding("swapped", "The sides seem swapped", advice, ())
    elif language.script and sides[1].script not in ("", language.script):
        advice = f"It is mostly in {sides[1].script} script. Check the language and the column."
        yield Finding("language", f"This may not be {language.name}", advice, ())
    if not tokenisers[1].tokenized and language.code != "ja" and _UNSPACED_RUN.search(foreign):
        advice = "It is cut into single characters. Segment it into words for better links."
        yield Finding("no-segmenter", "No word segmenter for this script", advice, ())


def _unusable(pairs: Pairs, words: Sequence[Pairs], held_out: HeldOut) -> Iterator[Finding]:
    faults = [fault(pair, tokens, held_out) for pair, tokens in zip(pairs, words, strict=True)]
    for kind, title, reason in (
        ("empty", "A side is empty", EMPTY),
        ("too-long", f"Longer than {MAX_TOKENS} tokens", TOO_LONG),
        ("leaks", "Also in dev or test", LEAKED),
    ):
        lines = [number for number, found in enumerate(faults, 1) if found == reason]
        yield Finding(kind, title, "Runs leave these pairs out of training.", lines)


def _repeated(pairs: Pairs) -> Iterator[Finding]:
    first: dict[tuple[str, ...], int] = {}
    prints = [(n, tuple(map(fingerprint, pair))) for n, pair in enumerate(pairs, 1)]
    repeats = [n for n, pair in prints if all(pair) and first.setdefault(pair, n) != n]
    advice = "They weigh more in training. A split keeps all copies in one part."
    yield Finding("duplicates", "Repeats an earlier pair", advice, repeats)
    copies = [n for n, (left, right) in prints if left == right and not left.isdigit() and left]
    yield Finding("untranslated", "Both sides are the same", "Translate or remove them.", copies)


def _misaligned(pairs: Pairs) -> Iterator[Finding]:
    advice = "Lengths match the neighbouring line better. Look for a line missing near the first."
    yield Finding("slipped", "The sides have slipped out of step", advice, slipped(pairs))
    advice = "These may not be translations of each other. Read them through."
    yield Finding("lengths", "One side is far longer", advice, odd_lengths(pairs))
    yield Finding("numbers", "The sides have different numbers", advice, other_numbers(pairs))


def _misspelt(pairs: Pairs, sides: Sequence[Side], words: Sequence[Pairs]) -> Iterator[Finding]:
    numbered = list(enumerate(pairs, 1))
    garbled = [n for n, pair in numbered if any(map(_GARBLED.search, pair))]
    advice = "The text was once read in the wrong encoding. Export it again as UTF-8."
    yield Finding("garbled", "Garbled characters", advice, garbled)
    strays = [
        n
        for n, pair in numbered
        if any(main_script(line) not in ("", s.script) for line, s in zip(pair, sides, strict=True))
    ]
    advice = "They may be swapped, untranslated or in another spelling system."
    yield Finding("script", "In another script than the rest", advice, strays)
    unsegmented = [
        n
        for n, pair in enumerate(words, 1)
        if any(len(w) > 8 and _UNSPACED_RUN.search(w) for w in pair[1])
    ]
    advice = "Whole phrases count as one word. If the text is raw, do not mark it as tokenised."
    yield Finding("unsegmented", "Not cut into words", advice, unsegmented)
