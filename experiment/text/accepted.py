"""Translations that a person has accepted. They join the training pairs, and never dev or test."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from corpus.cleaning import Line, clean
from corpus.errors import InputError
from corpus.files import write_lines
from corpus.leaks import LeakFilter
from corpus.progress import Note, Progress
from corpus.text import read_lines
from corpus.tokenise import Tokeniser, Tokenisers
from experiment.text.prepared import ParallelText
from experiment.text.preparing import write_sides
from runtime.cache import Work, stage

ACCEPTED_FILE = "accepted.tsv"

TextPair = tuple[str, str]


def read_accepted(path: Path) -> list[Line]:
    """Each line has a sentence in the language, a tab, and the sentence in the bridge."""
    lines = enumerate(read_lines(path, held=True), 1)
    pairs = [Line(number, tuple(line.split("\t"))) for number, line in lines if line.strip()]
    for pair in pairs:
        if len(pair.sides) != 2:
            cause = "this is no accepted pair. It needs two sentences with one tab between them."
            raise InputError(cause, path, pair.number)
    return pairs


def fit_to_train(
    path: Path, held_out: Iterable[str], tokenisers: Tokenisers, progress: Progress
) -> Iterator[Line]:
    """The pairs that give no held-out line away. They are running text, though a corpus is not."""
    readers = list(map(Tokeniser, tokenisers.languages))
    banned, what = LeakFilter(held_out), "Accepted translations"
    fit = clean(read_accepted(path), readers, held_out=banned, what=what, progress=progress)
    for line, tokens in fit:
        yield line.reworded(list(map(" ".join, tokens))) if tokenisers.bridge.tokenized else line


@stage(lambda folder: ParallelText.within(folder, "train"), version=1)
def add_accepted(
    work: Work[ParallelText],
    train: ParallelText,
    accepted: Path,
    held_out: list[Path],
    tokenisers: Tokenisers,
    reverse: bool,
) -> None:
    """`train`, and the accepted pairs after it. With `reverse`, its sides are swapped already."""
    way, out = -1 if reverse else 1, work.out
    readers, banned = tokenisers[::way], chain(*map(read_lines, held_out))
    known = set(zip(read_lines(train.language.raw), read_lines(train.bridge.raw), strict=True))
    fit = fit_to_train(accepted, banned, tokenisers, work.progress)
    new = [Line(n.number, n.sides[::way]) for n in fit if n.sides[::way] not in known]
    links = write_sides([out.language, out.bridge], ((n, n.split(readers)) for n in new), readers)
    write_lines(out.links, links)
    write_lines(out.glosses, [""] * len(new) * any(read_lines(train.glosses)))
    for made, first in zip(out.files, train.files, strict=True):
        made.write_bytes(first.read_bytes() + made.read_bytes())
    work.progress(Note(f"Accepted translations: added {len(new):,} to the training pairs."))
