"""A corpus as its settings describe it, and the way from there to its tokens."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pydantic import PositiveInt

from corpus.files import write_lines
from corpus.text import read_lines
from corpus.tokenise import Tokeniser, tokeniser
from experiment.cache import Cache
from experiment.settings import OneOrMore, Section, validated
from experiment.text.mixture import Source, Train, mix
from experiment.text.preparation import prepare
from experiment.text.sources import SAMPLE, Location, Pairs, locate, located
from experiment.text.splits import Draw

SIDES = ("source", "target")
HELD_OUT = ("dev", "test")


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

    def with_sources(self, sources: Sequence[Source]) -> "Data":
        """A lone source with no options is used whole again, with its links and trees."""
        whole = sources[0].as_given()
        train = whole if list(sources) == [Source(**dict(whole))] else tuple(sources)
        return validated({**dict(self), "train": train}, Data)

    def swapped(self) -> "Data":
        """For files or columns that were given the wrong way round."""
        own = self.train
        train = tuple(map(Source.swapped, own)) if isinstance(own, tuple) else own.swapped()
        held_out = {name: pairs.swapped() for name, pairs in self.held_out.items()}
        return self.model_copy(update={"train": train, **held_out})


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
    names = [source.name for source in data.sources]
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


def sizes_in(text: Path) -> dict[str, int]:
    """The lines of each split in the folder that `prepare` made."""
    return {path.stem: path.read_bytes().count(b"\n") for path in text.glob("*.trees")}
