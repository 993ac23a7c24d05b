"""The stage that makes a corpus fit to train on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from shutil import copyfile

from corpus.cleaning import Line, clean
from corpus.errors import InputError
from corpus.files import write_lines
from corpus.leaks import LeakFilter
from corpus.progress import Note, Progress, track
from corpus.tokenise import Tokeniser, Tokenisers
from experiment.text.prepared import PreparedCorpus, SideText
from experiment.text.sources import Pairs, read_text
from experiment.text.splits import given_lines, held_out_text, split_as_stored
from runtime.cache import Work, stage


@stage(PreparedCorpus.within, version=7)
def prepare(
    work: Work[PreparedCorpus],
    parts: dict[str, Pairs],
    drawn: Path | None,
    seed: int,
    monolingual: list[Path],
    tokenisers: Tokenisers,
    encoding: str,
    keep_leaks: bool,
    first: int | None,
) -> None:
    """Split and tokenise all text, and clean the training text."""
    (language, bridge), out = (each.language for each in tokenisers), work.out
    given = given_lines(parts, tokenisers, work.progress)
    lines = split_as_stored(given, drawn, seed, language.name, work.progress)
    write_lines(out.held_out, banned := [] if keep_leaks else held_out_text(lines))
    held_out = LeakFilter(banned)

    for name, made in ("train", out.train), ("dev", out.dev), ("test", out.test):
        if name == "train":
            rows = _cleaned(
                lines[name][:first], tokenisers, held_out, "Training pairs", work.progress
            )
        else:
            rows = ((line, line.split(tokenisers)) for line in lines[name])
        links = _write_sides([made.language, made.bridge], rows, tokenisers)
        if not links and name in parts:
            file = parts[name].table or parts[name].source
            raise InputError(f"there is no usable {name} pair here. Check the file.", file)
        write_lines(made.links, links)

    texts = ((p.name, read_text(p, encoding, bridge.code, work.progress)) for p in monolingual)
    rows = chain.from_iterable(
        _cleaned(text, tokenisers[1:], held_out, name, work.progress) for name, text in texts
    )
    if not _write_sides([out.monolingual], rows, tokenisers[1:]) and any(
        line.sides[0] in held_out
        for p in monolingual
        for line in read_text(p, encoding, bridge.code)
    ):
        cause = "No monolingual line is left without dev and test"
        work.progress(Note(f"{cause}, so the {bridge.name} of the training pairs serves instead."))
        for own, made_up in zip(out.train.bridge.files, out.monolingual.files, strict=True):
            copyfile(own, made_up)


def _cleaned(
    lines: Iterable[Line],
    tokenisers: Sequence[Tokeniser],
    held_out: LeakFilter,
    what: str,
    progress: Progress,
) -> Iterator[tuple[Line, list[list[str]]]]:
    tracked = track(lines, f"Reading: {what}", progress)
    return clean(tracked, tokenisers, held_out=held_out, what=what, progress=progress)


def _write_sides(
    sides: Sequence[SideText],
    rows: Iterable[tuple[Line, list[list[str]]]],
    tokenisers: Sequence[Tokeniser],
) -> list[str]:
    """Write all their files in one pass. Given trees are the last side's. Returns the links."""
    links = []
    with ExitStack() as stack:
        files = [
            [stack.enter_context(p.open("w", encoding="utf-8", newline="\n")) for p in side.files]
            for side in sides
        ]
        for line, sentences in rows:
            links.append(line.links)
            for own, reader, tokens in zip(files, tokenisers, sentences, strict=True):
                folded, cased, trees = own
                folded.write(" ".join(reader.fold(tokens)) + "\n")
                cased.write(" ".join(tokens) + "\n")
                trees.write(f"{line.tree}\n" if own is files[-1] else "\n")
    return links
