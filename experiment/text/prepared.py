"""The files of prepared text, which have a line for each sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from corpus.files import write_lines
from corpus.languages import Language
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
    morphs: Path | None = None
    """The morphology of whichever side is in the language, for a model of subwords."""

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
