"""The stage that splits, cleans and tokenises a corpus."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from shutil import copyfile

from corpus.cleaning import Line, clean
from corpus.errors import InputError
from corpus.files import write_lines
from corpus.glosses import tokenised_glosses
from corpus.leaks import LeakFilter
from corpus.progress import Note, track
from corpus.sides import if_of_side
from corpus.tokenise import Tokeniser, Tokenisers
from experiment.text.prepared import PreparedCorpus, SideText
from experiment.text.sources import Pairs, held_out_text, read_parts, read_text
from experiment.text.splits import split_as_stored
from runtime.cache import Work, stage

Tokenised = Iterator[tuple[Line, list[list[str]]]]
"""Lines, each with the tokens of its sides."""


@stage(PreparedCorpus.within, version=10)
def prepare(
    work: Work[PreparedCorpus],
    parts: dict[str, Pairs],
    drawn: Path | None,
    seed: int,
    monolingual: list[Path],
    language_text: list[Path],
    tokenisers: Tokenisers,
    encoding: str,
    keep_leaks: bool,
    first: int | None,
) -> None:
    """Split and tokenise all text, and clean the training text."""
    (language, bridge), out = tokenisers.languages, work.out
    given = read_parts(parts, tokenisers, work.progress)
    lines = split_as_stored(given, drawn, seed, language, work.progress)
    write_lines(out.held_out, banned := [] if keep_leaks else held_out_text(lines))
    held_out = LeakFilter(banned)

    def cleaned(text: Iterable[Line], readers: Sequence[Tokeniser], what: str) -> Tokenised:
        tracked = track(text, f"Reading: {what}", work.progress)
        return clean(tracked, readers, held_out=held_out, what=what, progress=work.progress)

    for name, made in ("train", out.train), ("dev", out.dev), ("test", out.test):
        if name == "train":
            fit = cleaned(lines[name][:first], tokenisers, "Training pairs")
            rows = _with_glosses_written(fit, made.glosses, tokenisers.language)
        else:
            made.glosses.touch()
            rows = ((line, line.split(tokenisers)) for line in lines[name])
        links = write_sides([made.language, made.bridge], rows, tokenisers)
        if not links and name in parts:
            file = parts[name].table or parts[name].source
            raise InputError(f"there is no usable {name} pair here. Check the file.", file)
        write_lines(made.links, links)

    def rows_of(path: Path, side: int) -> Tokenised:
        text = read_text(path, encoding, tokenisers.languages[side], work.progress)
        own = if_of_side(text, side, out.train.bitext.pairs(), tokenisers, path.name, work.progress)
        return cleaned(own, [tokenisers[side]], path.name)

    def write_text(files: list[Path], side: int, made: SideText) -> bool:
        rows = chain.from_iterable(rows_of(path, side) for path in files)
        return bool(write_sides([made], rows, [tokenisers[side]]))

    write_text(language_text, 0, out.language_text)
    given_text = (line.sides[0] for n in monolingual for line in read_text(n, encoding, bridge))
    if not write_text(monolingual, 1, out.monolingual) and any(n in held_out for n in given_text):
        cause = "No monolingual line is left without dev and test"
        work.progress(Note(f"{cause}, so the {bridge.name} of the training pairs serves instead."))
        for own, copy in zip(out.train.bridge.files, out.monolingual.files, strict=True):
            copyfile(own, copy)


def _with_glosses_written(rows: Tokenised, path: Path, tokeniser: Tokeniser) -> Tokenised:
    glosses = []
    for line, tokens in rows:
        glosses.append(tokenised_glosses(line.glosses, tokens[0], tokeniser))
        yield line, tokens
    write_lines(path, glosses if any(glosses) else ())


def write_sides(
    sides: Sequence[SideText], rows: Tokenised, tokenisers: Sequence[Tokeniser]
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
            for own, reader, tokens, typed in zip(
                files, tokenisers, sentences, line.sides, strict=True
            ):
                folded, cased, trees, raw = own
                raw.write(typed + "\n")
                folded.write(" ".join(reader.fold(tokens)) + "\n")
                cased.write(" ".join(tokens) + "\n")
                trees.write(f"{line.tree}\n" if own is files[-1] else "\n")
    return links
