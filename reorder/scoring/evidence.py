"""From a user's files of links or translations to a scorer."""

import sys
from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass
from pathlib import Path

from corpus.errors import InputError
from corpus.links import Links, read_links_for
from corpus.progress import Progress, silent
from corpus.text import format_of, read_lines
from corpus.tokenise import tokeniser
from reorder.scoring.scorer import Scorer
from reorder.source import Reading
from reorder.tree import Tree

MAX_MEAN_WORD_LENGTH = 16

Aligner = Callable[[Sequence[tuple[list[str], list[str]]]], list[Links]]


@dataclass(frozen=True)
class Evidence:
    """What tells the other language's order. Given both, the translations check the links."""

    links: Path | None = None
    translations: Path | None = None
    language: str | None = None  # of the translations; by default their file's suffix

    def __post_init__(self) -> None:
        if self.links is None and self.translations is None:
            raise InputError("Give word links with --links, or the translations with --target.")


def scorer_for(
    trees: Iterable[Tree],
    evidence: Evidence,
    reading: Reading,
    align: Aligner,
    *,
    progress: Progress = silent,
) -> Scorer:
    """`align` is used if there is no file of links."""
    translations = _translations(evidence, reading)
    trees = list(trees)
    if evidence.translations and len(translations) != len(trees):
        counts = f"has {len(translations):,} lines for {len(trees):,} sentences"
        raise InputError(f"{counts}. Give one translation for each.", evidence.translations)
    if evidence.links:
        others: Sequence[Sized] = translations or [range(sys.maxsize)] * len(trees)
        pairs = list(zip((tree.words for tree in trees), others, strict=True))
        links = read_links_for(pairs, evidence.links, encoding=reading.encoding, progress=progress)
    else:
        fold = tokeniser("", tokenized=True).fold
        links = align(list(zip((fold(tree.forms) for tree in trees), translations, strict=True)))
    scorer = Scorer(trees, links)
    if scorer.unchanged.tau is None:
        cause = "no sentence has two words linked to different places, so no order can be scored."
        raise InputError(cause, evidence.links or evidence.translations)
    return scorer


def _translations(evidence: Evidence, reading: Reading) -> list[list[str]]:
    if (file := evidence.translations) is None:
        return []
    language = evidence.language or format_of(file).lstrip(".")
    words = tokeniser(language, tokenized=reading.tokenized).words
    lines = list(read_lines(file, encoding=reading.encoding, held=True))
    sentences = list(map(words, lines))
    if sum(map(len, lines)) > MAX_MEAN_WORD_LENGTH * max(1, sum(map(len, sentences))):
        remedy = "Name their language with --language, and leave out --tokenized and --links."
        raise InputError(f"these translations are not divided into words. {remedy}", file)
    return sentences
