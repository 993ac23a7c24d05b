"""The stage that makes a corpus fit to train on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from shutil import copyfile

from corpus.cleaning import Line, clean
from corpus.errors import InputError
from corpus.files import write_lines
from corpus.leaks import HeldOut
from corpus.progress import Note, Progress, track
from corpus.tokenise import Tokeniser
from experiment.cache import Work, stage
from experiment.text.sources import Pairs, read_text
from experiment.text.splits import given_lines, held_out_text, split_as_stored

HELD_OUT_FILE = "held-out"
MONOLINGUAL_FILES = ("target", "target.cased", "trees")


@stage(version=6)
def prepare(
    work: Work,
    parts: dict[str, Pairs],
    drawn: Path | None,
    seed: int,
    monolingual: list[Path],
    tokenisers: list[Tokeniser],
    encoding: str,
    keep_leaks: bool,
    first: int | None,
) -> None:
    """Split and tokenise all text, and clean the training text.

    Writes SPLIT.SIDE folded, SPLIT.SIDE.cased for the parser, SPLIT.trees, and SPLIT.links
    (source-target) if any links were given. Each has a line for each sentence, which is empty where
    no tree or no links were given. The split `monolingual` has only a target side.
    """
    source, target = (each.language for each in tokenisers)
    given = given_lines(parts, tokenisers, work.progress)
    lines = split_as_stored(given, drawn, seed, source.name, work.progress)
    write_lines(work.out / HELD_OUT_FILE, banned := [] if keep_leaks else held_out_text(lines))
    held_out = HeldOut(banned)

    for name, own in lines.items():
        if name == "train":
            rows = _cleaned(own[:first], tokenisers, held_out, "Training pairs", work.progress)
        else:
            rows = ((line, line.split(tokenisers)) for line in own)
        links = _write_sides(work.out / name, rows, tokenisers)
        if not links and name in parts:
            file = parts[name].table or parts[name].source
            raise InputError(f"there is no usable {name} pair here. Check the file.", file)
        if any(links):
            write_lines(work.out / f"{name}.links", links)

    texts = ((p.name, read_text(p, encoding, target.code, work.progress)) for p in monolingual)
    english = chain.from_iterable(
        _cleaned(text, tokenisers[1:], held_out, name, work.progress) for name, text in texts
    )
    if not _write_sides(work.out / "monolingual", english, tokenisers[1:]) and any(
        line.sides[0] in held_out
        for p in monolingual
        for line in read_text(p, encoding, target.code)
    ):
        cause = "No monolingual line is left without dev and test"
        work.progress(Note(f"{cause}, so the {target.name} of the training pairs serves instead."))
        for name in MONOLINGUAL_FILES:
            copyfile(work.out / f"train.{name}", work.out / f"monolingual.{name}")


def _cleaned(
    lines: Iterable[Line],
    tokenisers: list[Tokeniser],
    held_out: HeldOut,
    what: str,
    progress: Progress,
) -> Iterator[tuple[Line, list[list[str]]]]:
    tracked = track(lines, f"Reading: {what}", progress)
    return clean(tracked, tokenisers, held_out=held_out, what=what, progress=progress)


def _write_sides(
    stem: Path,
    rows: Iterable[tuple[Line, list[list[str]]]],
    tokenisers: Sequence[Tokeniser],
) -> list[str]:
    """Write the trees, and each side folded and cased, in one pass. Returns the links."""
    links, sides = [], ("source", "target")[-len(tokenisers) :]
    with ExitStack() as stack:
        names = ["trees", *(f"{side}{form}" for side in sides for form in ("", ".cased"))]
        trees, *files = (
            stack.enter_context(Path(f"{stem}.{name}").open("w", encoding="utf-8", newline="\n"))
            for name in names
        )
        for line, sentences in rows:
            links.append(line.links)
            trees.write(f"{line.tree}\n")
            for side, (each, tokens) in enumerate(zip(tokenisers, sentences, strict=True)):
                files[2 * side].write(" ".join(each.fold(tokens)) + "\n")
                files[2 * side + 1].write(" ".join(tokens) + "\n")
    return links
