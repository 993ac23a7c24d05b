"""The text of an experiment, and the stage that makes it fit to train on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pydantic import PositiveInt

from corpus.cleaning import HeldOut, Line, clean
from corpus.errors import InputError
from corpus.files import write_lines
from corpus.links import Links, format_links, read_links_for
from corpus.progress import Progress, track
from corpus.text import read_lines
from corpus.tokenise import Tokeniser, tokeniser
from experiment.cache import Cache, Work, stage
from experiment.settings import OneOrMore, Section
from experiment.text.mixture import Source, Train, mix
from experiment.text.sources import SAMPLE, Location, Pairs, locate, located, read_text
from experiment.text.splits import Draw, given_lines, held_out_text, split_lines
from reorder.formats.files import tree_format

SIDES = ("source", "target")
HELD_OUT = ("dev", "test")
HELD_OUT_FILE = "held-out"


class Selection(Section):
    """Keep only the monolingual lines that are most like the domain."""

    keep: PositiveInt
    in_domain: Location | None = None
    """By default, the English of the real pairs."""


class Data(Section):
    description: str = ""
    source_language: str
    target_language: str = "en"
    tokenized: bool = False
    encoding: str = "utf-8"
    train: Train
    dev: Pairs | None = None
    test: Pairs | None = None
    split: Draw = Draw()
    monolingual: OneOrMore[Location] = ()
    selection: Selection | None = None
    keep_leaks: bool = False

    @property
    def tokenisers(self) -> list[Tokeniser]:
        languages = self.source_language, self.target_language
        return [tokeniser(language, tokenized=self.tokenized) for language in languages]

    @property
    def is_sample(self) -> bool:
        return all(str(each.source).startswith(SAMPLE) for each in self.sources)

    @property
    def sources(self) -> tuple[Source, ...]:
        """The training pairs as a list of sources, even where they are used whole."""
        return self.train if isinstance(self.train, tuple) else (Source(**dict(self.train)),)

    @property
    def held_out(self) -> dict[str, Pairs]:
        return {name: pairs for name in HELD_OUT if (pairs := getattr(self, name))}

    def swapped(self) -> "Data":
        """For files or columns that were given the wrong way round."""
        own = self.train
        train = tuple(map(Source.swapped, own)) if isinstance(own, tuple) else own.swapped()
        held_out = {name: pairs.swapped() for name, pairs in self.held_out.items()}
        return self.model_copy(update={"train": train, **held_out})

    @property
    def locations(self) -> list[Location]:
        sample = self.selection.in_domain if self.selection else None
        parts = (*self.sources, *self.held_out.values())
        files = (file for pairs in parts for file in pairs.files.values())
        return [*files, *self.monolingual, *filter(None, [sample])]


def read_tokens(path: Path) -> Iterator[list[str]]:
    """The sentences in a stage's output."""
    return map(str.split, read_lines(path))


def write_tokens(path: Path, sentences: Iterable[Sequence[str]]) -> None:
    write_lines(path, map(" ".join, sentences))


def located_held_out(cache: Cache, data: Data) -> dict[str, Pairs]:
    return {name: located(cache, pairs, data.encoding) for name, pairs in data.held_out.items()}


def mixed(cache: Cache, data: Data) -> Path:
    """The folder that `mix` makes of a corpus's sources."""
    sources = [located(cache, source, data.encoding) for source in data.sources]
    held_out = {} if data.keep_leaks else located_held_out(cache, data)
    names = [source.name for source in sources]
    return mix(cache, sources, names, held_out, data.tokenisers, data.split.seed)


def located_parts(cache: Cache, data: Data) -> dict[str, Pairs]:
    """Train, and dev and test if they are given, each as one set of pairs on this machine."""
    if isinstance(data.train, tuple):
        folder = mixed(cache, data)
        train = Pairs(source=folder / "source", target=folder / "target", encoding="utf-8")
    else:
        train = located(cache, data.train, data.encoding)
    return {"train": train, **located_held_out(cache, data)}


def prepared(cache: Cache, data: Data, *, first: int | None = None) -> Path:
    """The folder that `prepare` makes. With `first`, it has only that many training pairs."""
    monolingual = [] if first else [locate(cache, location) for location in data.monolingual]
    settings = data.tokenisers, data.encoding, data.split, data.keep_leaks
    return prepare(cache, located_parts(cache, data), monolingual, *settings, first)


@stage(version=3)
def prepare(
    work: Work,
    parts: dict[str, Pairs],
    monolingual: list[Path],
    tokenisers: list[Tokeniser],
    encoding: str,
    draw: Draw,
    keep_leaks: bool,
    first: int | None,
) -> None:
    """Split and tokenise all text, and clean the training text.

    Writes SPLIT.SIDE folded, SPLIT.SIDE.cased for the parser, SPLIT.trees with a line for each
    sentence (empty if no tree was given), and SPLIT.links (source-target) where links were given.
    The split `monolingual` has only a target side.
    """
    given = given_lines(parts, tokenisers[0].language.code)
    lines = split_lines(given, draw)
    write_lines(work.out / HELD_OUT_FILE, () if keep_leaks else held_out_text(lines))
    held_out = HeldOut(read_lines(work.out / HELD_OUT_FILE))

    for name, own in lines.items():
        origin = name if name in parts else "train"
        pairs = parts[origin]
        readers = [tokenisers[0], _target_tokeniser(tokenisers[1], pairs.target)]
        if name == "train":
            rows = _cleaned(own[:first], readers, held_out, "Training pairs", work.progress)
        else:
            rows = ((line, line.split(readers)) for line in own)
        kept = _write_sides(work.out / name, rows, SIDES, readers)
        if not kept and (own or name in parts):
            file = pairs.table or pairs.source
            raise InputError(f"there is no usable {name} pair here. Check the file.", file)
        if pairs.links:
            links = _links(given[origin], pairs, readers, work.progress)
            write_lines(work.out / f"{name}.links", (format_links(links[n]) for n in kept))

    english = chain.from_iterable(
        _cleaned(
            read_text(path, encoding),
            [_target_tokeniser(tokenisers[1], path)],
            held_out,
            path.name,
            work.progress,
        )
        for path in monolingual
    )
    _write_sides(work.out / "monolingual", english, SIDES[1:], tokenisers[1:])


def sizes_in(text: Path) -> dict[str, int]:
    """The lines of each split in the folder that `prepare` made."""
    return {path.stem: path.read_bytes().count(b"\n") for path in text.glob("*.trees")}


def _target_tokeniser(usual: Tokeniser, file: Location | None) -> Tokeniser:
    """A treebank's words stay as its trees have them."""
    return replace(usual, tokenized=True) if file and tree_format(Path(file)) else usual


def _cleaned(
    lines: Iterable[Line],
    tokenisers: list[Tokeniser],
    held_out: HeldOut,
    what: str,
    progress: Progress,
) -> Iterator[tuple[Line, list[list[str]]]]:
    tracked = track(lines, f"Reading: {what}", progress)
    return clean(tracked, tokenisers, held_out=held_out, what=what, progress=progress)


def _links(
    lines: list[Line], pairs: Pairs, tokenisers: list[Tokeniser], progress: Progress
) -> dict[int, Links]:
    """The given links, by the line number of their pair."""
    tokens = [(source, target) for source, target in (line.split(tokenisers) for line in lines)]
    path, encoding = Path(pairs.links or ""), pairs.encoding or "utf-8"
    links = read_links_for(tokens, path, encoding=encoding, progress=progress)
    return {line.number: found for line, found in zip(lines, links, strict=True)}


def _write_sides(
    stem: Path,
    rows: Iterable[tuple[Line, list[list[str]]]],
    sides: Sequence[str],
    tokenisers: Sequence[Tokeniser],
) -> list[int]:
    """Write the trees, and each side folded and cased, in one pass. Returns the line numbers."""
    numbers = []
    with ExitStack() as stack:
        names = ["trees", *(f"{side}{form}" for side in sides for form in ("", ".cased"))]
        trees, *files = (
            stack.enter_context(Path(f"{stem}.{name}").open("w", encoding="utf-8", newline="\n"))
            for name in names
        )
        for line, sentences in rows:
            numbers.append(line.number)
            trees.write(f"{line.tree}\n")
            for side, (each, tokens) in enumerate(zip(tokenisers, sentences, strict=True)):
                files[2 * side].write(" ".join(each.fold(tokens)) + "\n")
                files[2 * side + 1].write(" ".join(tokens) + "\n")
    return numbers
