"""The text of an experiment: where it is, and the stages that make it fit to train on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from pydantic import Field

from corpus.cleaning import HeldOut, clean
from corpus.datasets import fetch
from corpus.errors import InputError, suggest
from corpus.files import write_lines
from corpus.links import format_links, read_links_for, swap_links
from corpus.progress import track
from corpus.sample.pairs import extended_pairs
from corpus.text import read_lines, read_parallel
from corpus.tokenise import Tokeniser, tokeniser
from experiment.cache import Cache, Work, stage
from experiment.settings import File, OneOrMore, Section

KNOWN = "known:"
SAMPLE = f"{KNOWN}sample/"
SAMPLE_SIZES = {"test": 400, "dev": 200, "train": 6_000}
SIDES = ("source", "target")
HELD_OUT = ("dev", "test")

Location = Annotated[
    Annotated[str, Field(pattern=f"^{KNOWN}")] | File, Field(union_mode="left_to_right")
]
"""A file, or a file of a known data set such as `known:tanaka/train.ja`."""


class Pairs(Section):
    source: Location
    target: Location
    links: Location | None = None


class Data(Section):
    description: str = ""
    source_language: str
    target_language: str = "en"
    tokenized: bool = False
    encoding: str = "utf-8"
    train: Pairs
    dev: Pairs
    test: Pairs
    monolingual: OneOrMore[Location] = ()
    keep_leaks: bool = False

    @property
    def tokenisers(self) -> list[Tokeniser]:
        languages = self.source_language, self.target_language
        return [tokeniser(language, tokenized=self.tokenized) for language in languages]

    @property
    def is_sample(self) -> bool:
        return str(self.train.source).startswith(SAMPLE)


def read_tokens(path: Path) -> Iterator[list[str]]:
    """The sentences in a stage's output."""
    return map(str.split, read_lines(path))


def write_tokens(path: Path, sentences: Iterable[Sequence[str]]) -> None:
    write_lines(path, map(" ".join, sentences))


def locate(cache: Cache, location: Location) -> Path:
    if isinstance(location, Path):
        return location
    if not location.startswith(SAMPLE):
        return fetch(location.removeprefix(KNOWN), progress=cache.progress)
    files = {f"{SAMPLE}{path.name}": path for path in write_sample(cache, SAMPLE_SIZES).glob("*.*")}
    if location not in files:
        raise InputError(f"the sample has no file '{location}'. {suggest(location, files)}")
    return files[location]


def prepared(cache: Cache, data: Data, *, first: int | None = None) -> Path:
    """The folder that `prepare` makes. With `first`, only that many training pairs are read."""
    files = {
        f"{split}.{side}": locate(cache, location)
        for split in ("train", *HELD_OUT)
        for side, location in getattr(data, split)
        if location is not None
    }
    monolingual = [] if first else [locate(cache, location) for location in data.monolingual]
    return prepare(
        cache, files, monolingual, data.tokenisers, data.encoding, data.keep_leaks, first
    )


@stage(version=1)
def write_sample(work: Work, sizes: dict[str, int]) -> None:
    pairs = iter(extended_pairs(sum(sizes.values())))
    for split, size in sizes.items():
        english, japanese, links = zip(*islice(pairs, size), strict=True)
        write_tokens(work.out / f"{split}.en", english)
        write_tokens(work.out / f"{split}.ja", japanese)
        write_lines(work.out / f"{split}.links", (format_links(swap_links(one)) for one in links))


@stage(version=1)
def prepare(
    work: Work,
    files: dict[str, Path],
    monolingual: list[Path],
    tokenisers: list[Tokeniser],
    encoding: str,
    keep_leaks: bool,
    first: int | None,
) -> None:
    """Tokenise all text, and clean the training text.

    Writes SPLIT.SIDE folded, SPLIT.SIDE.cased for the parser, and SPLIT.links (source-target)
    where links were given. The split `monolingual` has only a target side.
    """
    rows = {
        split: read_parallel(*(files[f"{split}.{side}"] for side in SIDES), encoding=encoding)
        for split in ("train", *HELD_OUT)
    }
    held_out_lines: list[str] = []
    kept: dict[str, list[int]] = {}
    for split in HELD_OUT:
        pairs = list(rows[split])
        held_out_lines += chain.from_iterable(pairs)
        tokenised = enumerate(_split(pair, tokenisers) for pair in pairs)
        kept[split] = _write_sides(work.out / split, tokenised, SIDES, tokenisers)
    held_out = HeldOut(() if keep_leaks else held_out_lines)

    def cleaned(
        rows: Iterable[Sequence[str]], tokenisers: list[Tokeniser], what: str
    ) -> Iterator[tuple[int, list[list[str]]]]:
        tracked = track(rows, f"Reading: {what}", work.progress)
        return clean(tracked, tokenisers, held_out=held_out, what=what, progress=work.progress)

    train = cleaned(islice(rows["train"], first), tokenisers, "Training pairs")
    kept["train"] = _write_sides(work.out / "train", train, SIDES, tokenisers)
    english = chain.from_iterable(
        cleaned(read_parallel(path, encoding=encoding), tokenisers[1:], path.name)
        for path in monolingual
    )
    _write_sides(work.out / "monolingual", english, SIDES[1:], tokenisers[1:])

    for split, numbers in kept.items():
        sides = [files[f"{split}.{side}"] for side in SIDES]
        if not numbers:
            raise InputError(f"there is no usable {split} pair here. Check the file.", sides[0])
        if path := files.get(f"{split}.links"):
            lines = read_parallel(*sides, encoding=encoding)
            everything = [tuple(_split(pair, tokenisers)) for pair in lines]
            links = read_links_for(everything, path, encoding=encoding, progress=work.progress)
            write_lines(work.out / f"{split}.links", (format_links(links[n]) for n in numbers))


@stage(version=1)
def divide(work: Work, text: Path, pairs: int | None, monolingual_lines: int | None) -> None:
    """Keep the first `pairs` as real.*; the target side of the rest joins monolingual.*."""
    available = sum(1 for _ in read_lines(text / "train.target"))
    if pairs is not None and pairs > available:
        cause = f"{pairs:,} real pairs are wanted, but the training text has {available:,} usable."
        raise InputError(f"{cause} Lower `pairs`, or leave it out to use all.")
    for path in text.glob("train.*"):
        write_lines(work.out / path.name.replace("train", "real"), islice(read_lines(path), pairs))
    for name in ("target", "target.cased"):
        rest = islice(read_lines(text / f"train.{name}"), pairs or available, None)
        lines = chain(rest, read_lines(text / f"monolingual.{name}"))
        write_lines(work.out / f"monolingual.{name}", islice(lines, monolingual_lines))


def _split(lines: Sequence[str], tokenisers: Sequence[Tokeniser]) -> list[list[str]]:
    return [each.split(line) for each, line in zip(tokenisers, lines, strict=True)]


def _write_sides(
    stem: Path,
    rows: Iterable[tuple[int, list[list[str]]]],
    sides: Sequence[str],
    tokenisers: Sequence[Tokeniser],
) -> list[int]:
    """Write each side folded and cased in one pass. Returns the numbers of the rows."""
    numbers = []
    with ExitStack() as stack:
        names = [f"{stem}.{side}{form}" for side in sides for form in ("", ".cased")]
        files = [
            stack.enter_context(Path(n).open("w", encoding="utf-8", newline="\n")) for n in names
        ]
        for number, sentences in rows:
            numbers.append(number)
            for side, (each, tokens) in enumerate(zip(tokenisers, sentences, strict=True)):
                files[2 * side].write(" ".join(each.fold(tokens)) + "\n")
                files[2 * side + 1].write(" ".join(tokens) + "\n")
    return numbers
