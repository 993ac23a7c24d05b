"""The files of prepared text, which stages hand each other. Each has a line for each sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from corpus.files import write_lines
from corpus.text import count_lines, read_lines


@dataclass(frozen=True)
class SideText:
    """Tokenised sentences in one language."""

    folded: Path
    """As models and lexicons see them."""
    cased: Path
    """As parsers do."""
    trees: Path
    """The user's own. A line is empty where none was given."""

    @classmethod
    def within(cls, folder: Path, name: str = "text") -> "SideText":
        return cls(*(folder / f"{name}.{form}" for form in ("folded", "cased", "trees")))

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

    @classmethod
    def within(cls, folder: Path, name: str) -> "ParallelText":
        sides = (SideText.within(folder, f"{name}.{role}") for role in ("language", "bridge"))
        return cls(next(sides), next(sides), folder / f"{name}.links")

    @property
    def files(self) -> tuple[Path, ...]:
        return *self.language.files, *self.bridge.files, self.links

    @property
    def bitext(self) -> "Bitext":
        return Bitext(self.language.folded, self.bridge.folded)


@dataclass(frozen=True)
class PreparedCorpus:
    train: ParallelText
    dev: ParallelText
    test: ParallelText
    monolingual: SideText
    """In the bridge language."""
    held_out: Path
    """The lines that nothing may learn from, in both languages."""

    @classmethod
    def within(cls, folder: Path) -> "PreparedCorpus":
        train, dev, test = (ParallelText.within(folder, name) for name in ("train", "dev", "test"))
        return cls(train, dev, test, SideText.within(folder, "monolingual"), folder / "held-out")


@dataclass(frozen=True)
class Bitext:
    """Folded pairs in a model's direction, and how often an epoch holds each of them.

    A side may be a folder of several draws of its text, which the epochs take in turn.
    """

    source: Path
    target: Path
    weight: float = 1
    tag: str | None = None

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
        return replace(self, source=self.target, target=self.source)


def read_tokens(path: Path) -> Iterator[list[str]]:
    return map(str.split, read_lines(path))


def write_tokens(path: Path, sentences: Iterable[Sequence[str]]) -> None:
    write_lines(path, map(" ".join, sentences))
