"""Prepared text, which has a line for each sentence: its files, and the stage that writes them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import astuple, dataclass, replace
from itertools import chain
from pathlib import Path
from shutil import copyfile

from corpus.cleaning import Line, clean
from corpus.errors import InputError
from corpus.files import write_lines
from corpus.glosses import tokenised_glosses
from corpus.languages import Language
from corpus.leaks import LeakFilter
from corpus.progress import Note, track
from corpus.sides import if_of_side
from corpus.text import count_lines, read_lines
from corpus.tokenise import Tokeniser, Tokenisers
from experiment.text.sources import Pairs, held_out_text, read_parts, read_text
from experiment.text.splits import split_as_stored
from runtime.cache import Work, stage

Tokenised = Iterator[tuple[Line, list[list[str]]]]
"""Lines, each with the tokens of its sides."""


@dataclass(frozen=True)
class SideText:
    """Tokenised sentences in one language."""

    folded: Path
    """As models and lexicons see them."""
    cased: Path
    """As parsers do."""
    trees: Path
    """The user's own. A line is empty where none was given."""
    raw: Path
    """As they were typed."""

    @classmethod
    def within(cls, folder: Path, name: str = "text") -> "SideText":
        return cls(*(folder / f"{name}.{form}" for form in ("folded", "cased", "trees", "raw")))

    @property
    def files(self) -> tuple[Path, ...]:
        return astuple(self)

    @property
    def lines(self) -> int:
        return count_lines(self.folded)


@dataclass(frozen=True)
class ParallelText:
    language: SideText
    bridge: SideText
    links: Path
    """The user's own, language-bridge. A line is empty where none were given."""
    glosses: Path
    """Of the language's folded tokens. Only training pairs have any; else the file is empty."""

    @classmethod
    def within(cls, folder: Path, name: str) -> "ParallelText":
        sides = (SideText.within(folder, f"{name}.{role}") for role in ("language", "bridge"))
        return cls(next(sides), next(sides), folder / f"{name}.links", folder / f"{name}.glosses")

    @property
    def files(self) -> tuple[Path, ...]:
        return *self.language.files, *self.bridge.files, self.links, self.glosses

    @property
    def bitext(self) -> "Bitext":
        return Bitext(self.language.folded, self.bridge.folded)

    def glossed_bitext(self, language: Language) -> "Bitext":
        has_glosses = any(read_lines(self.glosses))
        return replace(
            self.bitext, glosses=Glosses(self.glosses, language) if has_glosses else None
        )


@dataclass(frozen=True)
class PreparedCorpus:
    train: ParallelText
    dev: ParallelText
    test: ParallelText
    monolingual: SideText
    """In the bridge language."""
    language_text: SideText
    """Monolingual text in the language itself."""
    held_out: Path
    """The lines that nothing may learn from, in both languages."""

    @classmethod
    def within(cls, folder: Path) -> "PreparedCorpus":
        train, dev, test = (ParallelText.within(folder, name) for name in ("train", "dev", "test"))
        bridge, language = (SideText.within(folder, n) for n in ("monolingual", "language-text"))
        return cls(train, dev, test, bridge, language, folder / "held-out")


@dataclass(frozen=True)
class Glosses:
    """The analyses of the training pairs. What they say of a word holds in any sentence."""

    file: Path
    language: Language


@dataclass(frozen=True)
class Bitext:
    """Folded pairs in a model's direction, and how often an epoch holds each of them.

    A side may be a folder of several draws of its text, which the epochs take in turn.
    """

    source: Path
    target: Path
    weight: float = 1
    tag: str | None = None
    glosses: Glosses | None = None
    """Of the source's words."""

    @classmethod
    def within(cls, folder: Path) -> "Bitext":
        return cls(folder / "source", folder / "target")

    def pairs(self, epoch: int = 0) -> "zip[tuple[list[str], list[str]]]":
        draws = [
            sorted(side.iterdir()) if side.is_dir() else [side]
            for side in (self.source, self.target)
        ]
        source, target = (read_tokens(files[epoch % len(files)]) for files in draws)
        return zip(source, target, strict=True)

    def write(self, pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> None:
        held = list(pairs)
        write_tokens(self.source, (source for source, _ in held))
        write_tokens(self.target, (target for _, target in held))

    def turned(self) -> "Bitext":
        return replace(self, source=self.target, target=self.source, glosses=None)


def read_tokens(path: Path) -> Iterator[list[str]]:
    return map(str.split, read_lines(path))


def write_tokens(path: Path, sentences: Iterable[Sequence[str]]) -> None:
    write_lines(path, map(" ".join, sentences))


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
        links = _write_sides([made.language, made.bridge], rows, tokenisers)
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
        return bool(_write_sides([made], rows, [tokenisers[side]]))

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


def _write_sides(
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
