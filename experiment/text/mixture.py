"""Training pairs from several sources, each cleaned and limited in its own way."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Annotated

from pydantic import AfterValidator, Discriminator, Field, PositiveInt, Tag, TypeAdapter

from corpus.cleaning import MAX_TOKENS, Line, SameLines, clean
from corpus.errors import InputError
from corpus.files import write_lines, write_text
from corpus.languages import LanguagePair
from corpus.mixing import SourceSize, draw
from corpus.progress import Note, Progress, silent, track
from corpus.sifting import Filter, sift
from corpus.text import read_lines
from corpus.tokenise import Tokeniser, Tokenisers
from experiment.text.sources import Pairs, held_out_text, read_parts
from runtime.cache import Work, stage
from runtime.sections import OneOrMore


class PairSource(Pairs):
    drop: OneOrMore[Filter] = ()
    max_tokens: int | None = Field(default=None, gt=0, le=MAX_TOKENS)
    max_pairs: PositiveInt | None = None
    max_share: float | None = Field(default=None, gt=0, le=1)
    """Of the bridge's tokens of all the training pairs."""
    tokenize: bool = False
    """This source is raw text, though the corpus is tokenised."""

    def readers(self, tokenisers: Tokenisers) -> Tokenisers:
        return Tokenisers(*map(Tokeniser, tokenisers.languages)) if self.tokenize else tokenisers

    def as_given(self) -> Pairs:
        return Pairs(**{key: getattr(self, key) for key in Pairs.model_fields})


class Mixed(Pairs):
    """The pairs that `mix` made. Its `table` has each `Line` as JSON, with its tree and links."""

    table: Path
    report: Path

    @classmethod
    def within(cls, folder: Path) -> "Mixed":
        return cls(table=folder / "pairs", report=folder / "report")

    def rows(self, languages: LanguagePair, progress: Progress = silent) -> Iterator[Line]:
        rows = map(json.loads, read_lines(self.table))
        return (Line(number, tuple(sides), *rest) for number, sides, *rest in rows)

    def portions(self) -> list["Portion"]:
        return TypeAdapter(list[Portion]).validate_json(self.report.read_bytes())


def _form(value: object) -> str:
    options = PairSource.model_fields.keys() - Pairs.model_fields.keys()
    has_options = isinstance(value, dict) and not options.isdisjoint(value)
    is_mixture = has_options or isinstance(value, list | tuple | PairSource)
    return "a mixture" if is_mixture else "as given"


def _shares_suffice(sources: tuple[PairSource, ...]) -> tuple[PairSource, ...]:
    if round(sum(source.max_share or 1 for source in sources), 6) < 1:
        raise ValueError("give a source with no `max_share`, or shares that add up to 1 or more.")
    return sources


Train = Annotated[
    Annotated[Pairs, Tag("as given")]
    | Annotated[OneOrMore[PairSource], AfterValidator(_shares_suffice), Tag("a mixture")],
    Discriminator(_form),
]
"""Pairs that are used whole, or sources to mix."""


@dataclass(frozen=True)
class Portion:
    """What became of one source."""

    given: int
    usable: int
    taken: int
    tokens: int
    """On the bridge side of the pairs taken."""


@stage(Mixed.within, version=5)
def mix(
    work: Work[Mixed],
    sources: list[PairSource],
    names: list[str],
    held_out: dict[str, Pairs],
    tokenisers: Tokenisers,
    seed: int,
    merges_ranges: bool,
) -> None:
    """Writes the pairs for `Mixed`. Several sources are shuffled together."""
    # Parts of held-out lines are left to `prepare`: taking them out here would change the shuffle.
    held = SameLines(held_out_text(read_parts(held_out, tokenisers)))
    read = [
        _usable(source, name, tokenisers, held, merges_ranges, work.progress)
        for source, name in zip(sources, names, strict=True)
    ]
    pairs, portions = list[Line](), []
    choices = draw([size for *_, size in read], seed=seed)
    for (count, usable, size), chosen in zip(read, choices, strict=True):
        pairs += (usable[index] for index in chosen)
        tokens = sum(size.lengths[index] for index in chosen)
        portions.append(Portion(count, len(usable), len(chosen), tokens))
    if len(sources) > 1:
        Random(seed).shuffle(pairs)
    bridge = tokenisers.bridge.language
    for name, portion, share in zip(names, portions, shares(portions), strict=True):
        taken = f"{portion.taken:,} of {portion.given:,} pairs"
        work.progress(Note(f"{name}: took {taken}, {share:.0%} of the {bridge.name} tokens."))
    write_lines(work.out.table, (json.dumps(pair, ensure_ascii=False) for pair in pairs))
    write_text(work.out.report, TypeAdapter(list[Portion]).dump_json(portions).decode())


def shares(portions: Sequence[Portion]) -> list[float]:
    total = max(1, sum(portion.tokens for portion in portions))
    return [portion.tokens / total for portion in portions]


def _usable(
    source: PairSource,
    name: str,
    tokenisers: Tokenisers,
    held: SameLines,
    merges_ranges: bool,
    progress: Progress,
) -> tuple[int, list[Line], SourceSize]:
    """How many pairs a source has, those of them that are fit to train on, and their lengths."""
    readers = source.readers(tokenisers)
    lines = source.lines(readers, progress) if merges_ranges else [*source.rows(readers.languages)]
    sifted = sift(lines, source.drop, what=name, progress=progress)
    if source.tokenize:
        sifted = [line._replace(sides=tuple(map(" ".join, line.split(readers)))) for line in sifted]
    fit = clean(
        track(sifted, f"Reading: {name}", progress),
        tokenisers,
        held_out=held,
        max_tokens=source.max_tokens or MAX_TOKENS,
        what=name,
        progress=progress,
    )
    usable, lengths = list[Line](), []
    for line, (_, bridge_tokens) in fit:
        usable.append(line._replace(origin=name))
        lengths.append(len(bridge_tokens))
    if not usable:
        cause = "there is no usable pair here. Check the file, and what `drop` leaves out."
        raise InputError(cause, source.table or source.source)
    return len(lines), usable, SourceSize(lengths, source.max_pairs, source.max_share)
