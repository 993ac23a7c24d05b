"""What is wrong with a parallel corpus, found before hours are spent training on it."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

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
from corpus.progress import Progress, silent
from corpus.recognition import is_swapped, unstated_bridge
from corpus.scripts import main_script, sample, suits
from corpus.side_health import UNSPACED_RUN, ExaminedSide, SideHealth, examine_side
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

Examination = Callable[[Progress], Any]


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
    side_by_side: Callable[[list[Examination]], Iterable[Any]] | None = None,
) -> Health:
    """Examine (language, bridge) pairs.

    `held_out` holds the dev and test sentences, and `earlier` the pairs of the sources before.
    `side_by_side` gives the results of the long examinations, if other processes are to do them.
    """
    pairs = [line.sides for line in lines]
    texts = [[pair[side] for pair in pairs] for side in (0, 1)]
    long: list[Examination] = [
        *(partial(examine_side, *each) for each in zip(texts, tokenisers, strict=True)),
        partial(_of_the_match, pairs),
    ]
    own, other, matching = side_by_side(long) if side_by_side else (do(progress) for do in long)
    found: dict[str, list[int]] = {kind: [] for kind in KINDS} | matching | own.found
    for kind in "script", "garbled":
        found[kind] = sorted({*own.found[kind], *other.found[kind]})
    seen = {tuple(map(fingerprint, pair)) for pair in earlier}
    for kind, index in _of_each_pair(pairs, (own, other), held_out, seen):
        found[kind].append(index)
    found["twice"] = _stretches(found["duplicates"], found["empty"], len(pairs))
    found["duplicates"] = sorted(set(found["duplicates"]).difference(found["twice"]))
    samples = ["\n".join(sample(text)) for text in texts]
    meant = unstated_bridge(samples, *tokenisers.languages)
    overall = {*_overall(samples, tokenisers, meant), *["bridge"] * bool(meant)}
    bridge = tokenisers.bridge.language
    names = {"bridge": bridge.name, "meant": (meant or bridge).name}
    findings = []
    for kind, at in found.items():
        if at or kind in overall:
            title, advice = (text.format_map(names) for text in KINDS[kind])
            named = [lines[index] for index in at]
            findings.append(
                Finding(kind, title, advice, [n.number for n in named], named[:EXAMPLES])
            )
    return Health([own.health, other.health], findings)


def _of_the_match(pairs: Sequence[Sequence[str]], _: Progress) -> dict[str, list[int]]:
    return {
        "slipped": slipped(pairs),
        "lengths": odd_lengths(pairs),
        "numbers": other_numbers(pairs),
    }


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
        and UNSPACED_RUN.search(samples[0])
    ):
        yield "no-segmenter"


def _of_each_pair(
    pairs: Sequence[Sequence[str]],
    sides: Sequence[ExaminedSide],
    held_out: Container[str],
    seen: set[tuple[str, ...]],
) -> Iterator[tuple[str, int]]:
    lengths = zip(*(side.health.lengths for side in sides), strict=True)
    spellings = zip(*(side.fingerprints for side in sides), strict=True)
    for index, (pair, sizes, spelt) in enumerate(zip(pairs, lengths, spellings, strict=True)):
        if reason := fault(pair, sizes, held_out):
            yield _FAULTS[reason], index
        if spelt in seen and all(spelt):
            yield "duplicates", index
        seen.add(spelt)
        if is_untranslated(*spelt):
            yield "untranslated", index
