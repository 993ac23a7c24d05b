"""What is wrong with a parallel corpus, found before hours are spent training on it."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import regex

from corpus.cleaning import (
    EMPTY,
    LEAKED,
    MAX_TOKENS,
    TOO_LONG,
    Line,
    fault,
    fingerprint,
    name_lines,
    name_stretches,
)
from corpus.languages import Language, find_language
from corpus.misalignment import odd_lengths, other_numbers
from corpus.progress import Progress, silent, track
from corpus.recognition import is_swapped, unstated_bridge
from corpus.scripts import UNSPACED, main_script, sample, suits
from corpus.sifting import is_untranslated
from corpus.slips import slipped
from corpus.tokenise import Tokenisers

EXAMPLES = 50
STRETCH = 10
"""So many repeated pairs in a row are no chance."""

_LEFT_OUT = "Runs leave these pairs out of training."
_READ_THEM = "These may not be translations of each other. Read them through."
KINDS = {
    "bridge": (
        "The bridge seems to be {meant}",
        "It is set to {bridge}. Name {meant} instead, as under Change on the Data page.",
    ),
    "swapped": ("The sides seem swapped", "The other side looks more like {meant}. Swap them."),
    "language": ("The script is not this language's", "Check the language and the column."),
    "no-segmenter": (
        "No word segmenter for this script",
        "It is cut into single characters. For better links, segment it and mark it as tokenised.",
    ),
    "unsegmented": (
        "Not cut into words",
        "Whole phrases count as one word. If the text is raw, do not mark it as tokenised.",
    ),
    "slipped": (
        "The sides have slipped out of step",
        "These do not match, or match a nearby line better. Look for a missing line at the first.",
    ),
    "twice": (
        "A stretch of pairs is in the corpus twice",
        "It repeats an earlier source or earlier lines, and so weighs double. Remove one copy.",
    ),
    "garbled": ("Garbled characters", "It was once read in the wrong encoding. Export it again."),
    "script": ("In another script", "They may be swapped, untranslated or in another spelling."),
    "lengths": ("One side is far longer", _READ_THEM),
    "numbers": ("The sides have different numbers", _READ_THEM),
    "untranslated": ("Both sides are the same", "Translate or remove them."),
    "duplicates": ("Repeats an earlier pair", "They weigh more. A split keeps copies together."),
    "empty": ("A side is empty", _LEFT_OUT),
    "too-long": (f"Longer than {MAX_TOKENS} tokens", _LEFT_OUT),
    "leaks": ("Also in dev or test", _LEFT_OUT),
}
"""The title and the advice for each kind of finding, the gravest first."""

_FAULTS = {EMPTY: "empty", TOO_LONG: "too-long", LEAKED: "leaks"}
# The replacement character, or UTF-8 that was read as Windows-1252.
_GARBLED = regex.compile(r"\ufffd|[ÃÂÄÅØÙÚÛ][\x80-\xbfŸž‡…ˆ†•]|[âã][€‚ƒ\x80-\x83]")
_UNSPACED_RUN = regex.compile(rf"(?V1)[[{UNSPACED}]--\p{{Katakana}}]{{9}}")  # loan words run long


@dataclass(frozen=True)
class Finding:
    kind: str
    title: str
    advice: str
    lines: list[int]
    """Empty if it concerns the whole corpus."""
    examples: list[Line]

    @property
    def place(self) -> str:
        return (name_stretches if self.kind in ("slipped", "twice") else name_lines)(self.lines)


@dataclass
class SideHealth:
    language: str
    script: str
    lengths: list[int] = field(default_factory=list)
    """The tokens of each line."""
    vocabulary: int = 0
    seen_once: float = 0
    """The share of tokens whose word occurs once, which predicts the share unseen in new text."""


@dataclass(frozen=True)
class Health:
    sides: list[SideHealth]
    findings: list[Finding]


def check_health(
    lines: Sequence[Line],
    tokenisers: Tokenisers,
    *,
    held_out: Container[str] = (),
    earlier: Iterable[Sequence[str]] = (),
    progress: Progress = silent,
) -> Health:
    """Examine (language, bridge) pairs.

    `held_out` holds the dev and test sentences, and `earlier` the pairs of the sources before.
    """
    pairs = [line.sides for line in lines]
    samples = ["\n".join(sample([pair[side] for pair in pairs])) for side in (0, 1)]
    sides = [
        SideHealth(t.language.name, main_script(s))
        for t, s in zip(tokenisers, samples, strict=True)
    ]
    found: dict[str, list[int]] = {kind: [] for kind in KINDS}
    found |= {
        "slipped": slipped(pairs),
        "lengths": odd_lengths(pairs),
        "numbers": other_numbers(pairs),
    }
    counts: list[Counter[str]] = [Counter(), Counter()]
    seen = {tuple(map(fingerprint, pair)) for pair in earlier}
    for index, pair in enumerate(track(pairs, "Examining the pairs", progress)):
        words = [each.words(text) for each, text in zip(tokenisers, pair, strict=True)]
        for side, count, tokens in zip(sides, counts, words, strict=True):
            side.lengths.append(len(tokens))
            count.update(tokens)
        for kind in _of_one_pair(pair, words, sides, held_out, seen):
            found[kind].append(index)
    for side, count in zip(sides, counts, strict=True):
        side.vocabulary = len(count)
        side.seen_once = sum(n == 1 for n in count.values()) / max(1, count.total())
    found["twice"] = _stretches(found["duplicates"], found["empty"], len(pairs))
    found["duplicates"] = sorted(set(found["duplicates"]).difference(found["twice"]))
    if not tokenisers.language.tokenized:  # a segmenter leaves long names whole, and rightly
        del found["unsegmented"]
    other = unstated_bridge(samples, *tokenisers.languages)
    overall = {*_overall(samples, tokenisers, other), *["bridge"] * bool(other)}
    bridge = tokenisers.bridge.language
    names = {"bridge": bridge.name, "meant": (other or bridge).name}
    findings = []
    for kind, at in found.items():
        if at or kind in overall:
            title, advice = (text.format_map(names) for text in KINDS[kind])
            named = [lines[index] for index in at]
            findings.append(
                Finding(kind, title, advice, [n.number for n in named], named[:EXAMPLES])
            )
    return Health(sides, findings)


def _stretches(repeats: list[int], empty: list[int], count: int) -> list[int]:
    """The long runs of repeats, or all of a short source. Empty pairs do not break a run."""
    repeated, blank, found = set(repeats), set(empty), list[int]()
    written = [index for index in range(count) if index not in blank]
    for is_repeat, run in groupby(written, repeated.__contains__):
        if is_repeat and len(stretch := list(run)) >= min(STRETCH, max(2, len(written) // 2)):
            found += range(stretch[0], stretch[-1] + 1)
    return found


def _overall(
    samples: Sequence[str], tokenisers: Tokenisers, other_bridge: Language | None
) -> Iterator[str]:
    language, bridge = tokenisers.languages
    if language.code != bridge.code and is_swapped(samples, other_bridge or bridge):
        yield "swapped"
    elif not suits(main_script(samples[0]), find_language(language.code)):
        yield "language"
    if (
        not tokenisers.language.tokenized
        and language.code != "ja"
        and _UNSPACED_RUN.search(samples[0])
    ):
        yield "no-segmenter"


def _of_one_pair(
    pair: Sequence[str],
    words: Sequence[Sequence[str]],
    sides: Sequence[SideHealth],
    held_out: Container[str],
    seen: set[tuple[str, ...]],
) -> Iterator[str]:
    if reason := fault(pair, words, held_out):
        yield _FAULTS[reason]
    spellings = tuple(map(fingerprint, pair))
    if spellings in seen and all(spellings):
        yield "duplicates"
    seen.add(spellings)
    if is_untranslated(*spellings):
        yield "untranslated"
    if any(map(_GARBLED.search, pair)):
        yield "garbled"
    if any(main_script(text) not in ("", s.script) for text, s in zip(pair, sides, strict=True)):
        yield "script"
    if any(len(word) > 8 and _UNSPACED_RUN.search(word) for word in words[0]):
        yield "unsegmented"
