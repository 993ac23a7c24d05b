"""Where text comes from: a user's files, a known data set, or the built-in sample."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from corpus.cleaning import Line
from corpus.datasets import fetch
from corpus.errors import InputError, suggest
from corpus.fieldwork.interlinear import read_interlinear
from corpus.files import write_lines
from corpus.glosses import with_glosses
from corpus.kinds import SCRIPTURE, Kind, kind_of
from corpus.languages import Language, LanguagePair
from corpus.links import format_links, swap_links
from corpus.markup import noting_markup
from corpus.progress import Progress, silent
from corpus.ranges import is_range, merge_ranges
from corpus.sample.pairs import extended_pairs
from corpus.scripture.pairing import pair_verses
from corpus.tables.columns import Column, choose_columns
from corpus.tables.sentences import read_sentences
from corpus.tables.table import read_table
from corpus.text import count_lines, in_step, read_lines
from corpus.tokenise import Tokenisers
from experiment.text.given_links import with_links
from experiment.text.language import Cutting
from experiment.text.markers import Markers, named_tiers
from reorder.formats.files import read_trees, tree_format
from reorder.formats.stored import format_stored
from runtime.cache import Cache, Work, stage
from runtime.sections import File, Section

T = TypeVar("T")

KNOWN = "known:"
SAMPLE = f"{KNOWN}sample/"
SAMPLE_SIZES = {"test": 400, "dev": 200, "train": 6_000}

Location = Annotated[
    Annotated[str, Field(pattern=f"^{KNOWN}")] | File, Field(union_mode="left_to_right")
]
"""A file, or a file of a known data set such as `known:tanaka/train.ja`."""


class TableSettings(Section):
    """How to read a table. What is left out is found from the file."""

    columns: tuple[Column, Column] | None = None
    """The bridge's first."""
    sheet: str | None = None
    header: bool | None = None
    encoding: str | None = None


class Pairs(TableSettings):
    """Sentence pairs, in two files or in a table. The `target` file may hold trees."""

    source: Location | None = None
    target: Location | None = None
    table: Location | None = None
    links: Location | None = None
    links_count: Cutting | None = None
    """How the language was cut when the links were made. Without it, their fit tells."""
    markers: Markers | None = None
    """Of interlinear text, the tiers that are not to be guessed."""
    glosses: Location | None = None
    """A line of JSON for each pair, as `data split` writes them."""
    half: Literal["odd", "even"] | None = None
    """Only these lines, so that one published set can serve as both dev and test."""

    @model_validator(mode="after")
    def _two_files_or_a_table(self) -> Self:
        if not (self.source is None) == (self.target is None) == (self.table is not None):
            raise ValueError("give either `source` and `target`, or `table`.")
        if self.half and self.links:
            raise ValueError("`half` cannot be used with `links`. Divide the files instead.")
        return self

    def swapped(self) -> Self:
        columns = self.columns and self.columns[::-1]
        sides = {"source": self.target, "target": self.source, "columns": columns}
        return self.model_copy(update=sides | {"links_count": None})

    def rows(self, languages: LanguagePair, progress: Progress = silent) -> Iterator[Line]:
        """Once they are `located`: the lines of the files, with verse ranges not yet merged."""
        encoding = self.encoding or "utf-8"
        if self.table:
            lines = self._one_file(Path(self.table), encoding, languages, progress)
        else:
            files = Path(self.source or ""), Path(self.target or "")
            lines = _two_files(*files, encoding, languages, progress)
        if self.glosses:
            lines = with_glosses(lines, Path(self.glosses))
        return noting_markup(self.halved(lines), self.name, progress)

    def halved(self, lines: Iterable[T]) -> Iterable[T]:
        return islice(lines, int(self.half == "even"), None, 2) if self.half else lines

    def _one_file(
        self, path: Path, encoding: str, languages: LanguagePair, progress: Progress
    ) -> Iterable[Line]:
        if kind_of(path, encoding) is Kind.INTERLINEAR or self.markers:
            named = named_tiers(self.markers, self.columns)
            return read_interlinear(
                path, languages, encoding=encoding, markers=named, progress=progress
            )
        table = read_table(path, languages, encoding=encoding, sheet=self.sheet, header=self.header)
        bridge, language = choose_columns(table, self.columns, progress=progress)
        return (Line(line, (cells[language], cells[bridge])) for line, cells in table.rows)

    def lines(self, tokenisers: Tokenisers, progress: Progress = silent) -> list[Line]:
        """Once they are `located`: the pairs, each with the tree and the links given for it."""
        rows = list(self.rows(tokenisers.languages, progress))
        lines = merge_ranges(rows, self.name, progress)
        if not self.links:
            return lines
        path, encoding = Path(self.links), self.encoding or "utf-8"
        reading = path, self.links_count, encoding, tokenisers, progress
        if len(lines) < len(rows) > count_lines(path, encoding=encoding):
            return with_links(lines, *reading)  # as `align` counts them
        return merge_ranges(with_links(rows, *reading), self.name)

    @property
    def name(self) -> str:
        file = self.table or self.source or ""
        return file.removeprefix(KNOWN) if isinstance(file, str) else file.name

    @property
    def files(self) -> dict[str, Location]:
        names = "source", "target", "table", "links", "glosses"
        return {name: file for name in names if (file := getattr(self, name))}


P = TypeVar("P", bound=Pairs)
Parts = dict[str, list[Line]]
"""The pairs of train, dev and test, or of some of them, by name."""


def locate(cache: Cache, location: Location) -> Path:
    """The file itself, fetched or made if need be."""
    if isinstance(location, Path):
        return location
    if not location.startswith(SAMPLE):
        return fetch(location.removeprefix(KNOWN), progress=cache.progress)
    files = {f"{SAMPLE}{path.name}": path for path in write_sample(cache, SAMPLE_SIZES).glob("*.*")}
    if location not in files:
        raise InputError(f"the sample has no file '{location}'. {suggest(location, files)}")
    return files[location]


def located(cache: Cache, pairs: P, encoding: str) -> P:
    """`pairs` with real paths, which a stage hashes by content, and with an encoding."""
    paths = {name: locate(cache, file) for name, file in pairs.files.items()}
    return pairs.model_copy(update={**paths, "encoding": pairs.encoding or encoding})


def read_pairs(pairs: Pairs, languages: LanguagePair, progress: Progress = silent) -> list[Line]:
    """The (language, bridge) lines of `located` pairs."""
    return merge_ranges(pairs.rows(languages, progress), pairs.name, progress)


def read_parts(
    parts: dict[str, Pairs], tokenisers: Tokenisers, progress: Progress = silent
) -> Parts:
    return {name: pairs.lines(tokenisers, progress) for name, pairs in parts.items()}


def held_out_text(parts: Parts) -> list[str]:
    """Both sides of every pair that is not in train."""
    others = (line for name, lines in parts.items() if name != "train" for line in lines)
    return [side for line in others for side in line.sides]


def _two_files(
    source: Path, target: Path, encoding: str, languages: LanguagePair, progress: Progress
) -> Iterable[Line]:
    files = source, target
    kinds = [kind_of(file, encoding) for file in files]
    if all(kind in SCRIPTURE for kind in kinds):
        return pair_verses(source, target, encoding=encoding, progress=progress)

    def side(number: int) -> Iterator[str]:
        path, kind = files[number], kinds[number]
        if kind is Kind.TEXT:
            return read_lines(path, encoding=encoding, held=True)
        if kind in (Kind.USFM, Kind.INTERLINEAR):
            raise kind.misplaced(path, f"lines that match those of {files[1 - number].name}")
        found = read_sentences(path, languages[number], encoding=encoding, progress=progress)
        return (text for _, text in found)

    if not tree_format(target):
        rows = in_step([side(0), side(1)], files)
        return (Line(number, sides) for number, sides in enumerate(rows, 1))
    texts = list(side(0))
    trees = list(read_text(target, encoding, languages.bridge))
    while len(texts) > len(trees) and not texts[-1].strip():
        texts.pop()
    if len(texts) != len(trees):
        cause = f"has {len(trees):,} trees, but {source} has {len(texts):,} lines."
        raise InputError(f"{cause} Give one tree for each line.", target)
    return (line._replace(sides=(s, *line.sides)) for s, line in zip(texts, trees, strict=True))


def read_text(
    path: Path, encoding: str, language: Language, progress: Progress = silent
) -> Iterator[Line]:
    """The sentences in `language` of any file that has some, be it text, a table or trees."""
    if not tree_format(path):
        sentences = read_sentences(path, language, encoding=encoding, progress=progress)
        lines = (Line(number, (text,)) for number, text in sentences if not is_range(text))
        return noting_markup(lines, path.name, progress)
    trees = enumerate(read_trees(path, encoding=encoding, language=language), 1)
    return (Line(number, (" ".join(tree.tokens),), format_stored(tree)) for number, tree in trees)


@stage(Path, version=1)
def write_sample(work: Work[Path], sizes: dict[str, int]) -> None:
    pairs = iter(extended_pairs(sum(sizes.values())))
    for split, size in sizes.items():
        english, japanese, links = zip(*islice(pairs, size), strict=True)
        write_lines(work.out / f"{split}.en", map(" ".join, english))
        write_lines(work.out / f"{split}.ja", map(" ".join, japanese))
        write_lines(work.out / f"{split}.links", (format_links(swap_links(one)) for one in links))
