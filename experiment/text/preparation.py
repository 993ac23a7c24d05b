"""The stage that makes a corpus fit to train on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path

from corpus.cleaning import HeldOut, Line, clean
from corpus.errors import InputError
from corpus.files import write_lines
from corpus.links import Links, format_links, read_links_for
from corpus.progress import Progress, track
from corpus.text import read_lines
from corpus.tokenise import Tokeniser
from experiment.cache import Work, stage
from experiment.text.sources import Location, Pairs, read_text
from experiment.text.splits import Draw, given_lines, held_out_text, split_lines
from reorder.formats.files import tree_format

HELD_OUT_FILE = "held-out"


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
        kept = _write_sides(work.out / name, rows, readers)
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
    _write_sides(work.out / "monolingual", english, tokenisers[1:])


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
    tokenisers: Sequence[Tokeniser],
) -> list[int]:
    """Write the trees, and each side folded and cased, in one pass. Returns the line numbers."""
    numbers, sides = [], ("source", "target")[-len(tokenisers) :]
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
