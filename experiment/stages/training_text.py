"""The stages that choose what is trained on: how many real pairs, and which monolingual lines."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from sys import maxsize

from pydantic import TypeAdapter

from corpus.cleaning import clean
from corpus.errors import InputError
from corpus.files import write_lines
from corpus.leaks import LeakFilter
from corpus.links import format_links, read_links, swap_links
from corpus.progress import Note
from corpus.selection import Selection, select
from corpus.text import read_lines
from corpus.tokenise import Tokeniser
from experiment.text.accepted import add_accepted
from experiment.text.data import Data, prepared
from experiment.text.prepared import ParallelText, PreparedCorpus, SideText
from experiment.text.sources import locate, read_text
from runtime.cache import Cache, Work, one_file, stage


@dataclass(frozen=True)
class SelectedText:
    text: SideText
    report: Path

    @classmethod
    def within(cls, folder: Path) -> "SelectedText":
        return cls(SideText.within(folder), folder / "selection.json")

    def read_report(self) -> Selection:
        return TypeAdapter(Selection).validate_json(self.report.read_bytes())


def training_text(
    cache: Cache, data: Data, pairs: int | None, lines: int | None = None, *, reverse: bool = False
) -> PreparedCorpus:
    """The corpus with `pairs` real pairs, the accepted ones, and `lines` of monolingual text."""
    return with_accepted(cache, _chosen(cache, data, pairs, lines, reverse), data, reverse=reverse)


def with_accepted(
    cache: Cache, corpus: PreparedCorpus, data: Data, *, reverse: bool = False
) -> PreparedCorpus:
    if not data.accepted:
        return corpus
    held = [side.raw for part in (corpus.dev, corpus.test) for side in (part.language, part.bridge)]
    train = add_accepted(cache, corpus.train, data.accepted, held, data.tokenisers, reverse)
    return replace(corpus, train=train)


def _chosen(
    cache: Cache, data: Data, pairs: int | None, lines: int | None, reverse: bool
) -> PreparedCorpus:
    corpus = prepared(cache, data)
    if reverse:
        # The bridge side of spare pairs is left out, or the two texts would be parallel after all.
        given = _chosen(cache, data, None, lines, False) if data.monolingual else corpus
        return _divided(cache, _with_roles_swapped(cache, corpus, given.monolingual), pairs, lines)
    if data.selection is None:
        return _divided(cache, corpus, pairs, lines)
    chosen = selected_text(cache, data, pairs, lines).text
    return replace(_divided(cache, corpus, pairs, None), monolingual=chosen)


def selected_text(
    cache: Cache, data: Data, pairs: int | None, lines: int | None = None
) -> SelectedText:
    """For a corpus that has a `selection`."""
    assert data.selection
    corpus, wanted = _divided(cache, prepared(cache, data), pairs, None), data.selection
    texts = corpus.monolingual, corpus.train.bridge.folded, corpus.held_out
    sample = locate(cache, wanted.in_domain) if wanted.in_domain else None
    keep = min(wanted.keep, lines or wanted.keep)
    return select_monolingual(cache, *texts, sample, data.tokenisers.bridge, data.encoding, keep)


def _divided(
    cache: Cache, corpus: PreparedCorpus, pairs: int | None, lines: int | None
) -> PreparedCorpus:
    made = divide(cache, corpus.train, corpus.monolingual, pairs, lines)
    return replace(corpus, train=made.train, monolingual=made.monolingual)


def _with_roles_swapped(cache: Cache, corpus: PreparedCorpus, bridge: SideText) -> PreparedCorpus:
    """The language's text is then the target's, and `bridge` the source's. Trees and glosses go."""
    no_text = first_lines(cache, corpus.monolingual, 0)

    def swapped(part: ParallelText) -> ParallelText:
        source = replace(part.bridge, trees=part.language.trees)
        return ParallelText(source, part.language, turn_links(cache, part.links), no_text.folded)

    train, dev, test = map(swapped, (corpus.train, corpus.dev, corpus.test))
    return PreparedCorpus(train, dev, test, corpus.language_text, bridge, corpus.held_out)


@stage(PreparedCorpus.within, version=5)
def divide(
    work: Work[PreparedCorpus],
    train: ParallelText,
    monolingual: SideText,
    pairs: int | None,
    lines: int | None,
) -> None:
    """Writes the first `pairs`, and the bridge side of the rest before the monolingual text."""
    available = train.bridge.lines
    if pairs is not None and pairs > available:
        cause = f"{pairs:,} real pairs are wanted, but the training text has {available:,} usable."
        raise InputError(f"{cause} Lower `pairs`, or leave it out to use all.")
    for made, whole in zip(work.out.train.files, train.files, strict=True):
        write_lines(made, islice(read_lines(whole), pairs))
    sides = work.out.monolingual, train.bridge, monolingual
    for made, whole, own in zip(*(side.files for side in sides), strict=True):
        rest = islice(read_lines(whole), pairs or available, None)
        write_lines(made, islice(chain(rest, read_lines(own)), lines))


@stage(SelectedText.within, version=3)
def select_monolingual(
    work: Work[SelectedText],
    text: SideText,
    real: Path,
    held_out: Path,
    in_domain: Path | None,
    reader: Tokeniser,
    encoding: str,
    keep: int,
) -> None:
    """The `keep` lines that are most like the domain, which by default is that of `real`."""
    domain, pool, progress = [], partial(read_lines, text.cased), work.progress
    if in_domain:
        banned, what = LeakFilter(read_lines(held_out)), "The domain's sample"
        sample = read_text(in_domain, encoding, reader.language, progress)
        fit = clean(
            sample, [reader], held_out=banned, max_tokens=maxsize, what=what, progress=progress
        )
        if not (domain := [" ".join(tokens) for _, [tokens] in fit]):
            progress(Note(f"{what} has no usable line, so the real pairs serve in its place."))
    at_spaces = replace(reader, tokenized=True)
    found = select(domain or list(read_lines(real)), pool, at_spaces, keep=keep, progress=progress)
    kept = {scored.line for scored in found.kept}
    for made, whole in zip(work.out.text.files, text.files, strict=True):
        write_lines(made, (line for n, line in enumerate(read_lines(whole), 1) if n in kept))
    work.out.report.write_bytes(TypeAdapter(Selection).dump_json(found))
    progress(Note(f"Selection {found}"))


@stage(SideText.within, version=2)
def first_lines(work: Work[SideText], text: SideText, count: int) -> None:
    for made, whole in zip(work.out.files, text.files, strict=True):
        write_lines(made, islice(read_lines(whole), count))


@stage(one_file, version=1)
def turn_links(work: Work[Path], links: Path) -> None:
    write_lines(work.out, (format_links(swap_links(own)) for own in read_links(links)))
