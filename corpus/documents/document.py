"""What every format is read into: pieces that stay, and passages that fill the others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from corpus.documents.marks import Glosses, Mark, no_glosses
from corpus.documents.passage import Escaping, Passage
from corpus.languages import Language


class Sentence(NamedTuple):
    text: str
    """Without markup."""
    line: int
    """Where its passage starts: a line, a row of a sheet, or a paragraph of a Word document."""


class Placed(NamedTuple):
    passage: Passage
    line: int
    slots: list[int]
    """The pieces that hold its texts."""


@dataclass(frozen=True)
class Document:
    pieces: Sequence[str]
    passages: Sequence[Placed]
    assemble: Callable[[list[str]], bytes]

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [Sentence(s, line) for passage, line, _ in self.passages for s in passage.sentences]

    def write(self, translations: Sequence[str], glosses: Glosses = no_glosses) -> bytes:
        """The file with one translation for each of `sentences`. A blank one keeps its source."""
        return self.assemble(self.translated_pieces(translations, glosses))

    def translated_pieces(self, translations: Sequence[str], glosses: Glosses) -> list[str]:
        if len(translations) != len(self.sentences):
            raise ValueError(f"{len(translations)} translations of {len(self.sentences)} sentences")
        pieces, remaining = list(self.pieces), iter(translations)
        for passage, _, slots in self.passages:
            texts = passage.translated(list(islice(remaining, len(passage.sentences))), glosses)
            for slot, text in zip(slots, texts, strict=True):
                pieces[slot] = text
        return pieces


def joined(pieces: list[str]) -> bytes:
    return "".join(pieces).encode()


@dataclass
class _Unfinished:
    line: int = 0
    slots: list[int] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)


class DocumentBuilder:
    """A format's reader tells it, from start to end, what is text and what is markup."""

    def __init__(self, language: Language, escaping: Escaping | None = None) -> None:
        self.line = 1
        self._language, self._escaping = language, escaping or Escaping()
        self._pieces: list[list[str]] = []
        self._passages: list[Placed] = []
        self._open = [_Unfinished()]

    @property
    def in_aside(self) -> bool:
        return len(self._open) > 1

    def keep(self, markup: str) -> None:
        """Inside a passage, this comes after the `mark` that stands for it."""
        self._pieces.append([markup])

    def text(self, text: str) -> int:
        """Gives the number of the piece that will hold its translation."""
        passage = self._open[-1]
        passage.line = passage.line or self.line
        if len(passage.slots) == len(passage.marks):
            passage.slots.append(len(self._pieces))
            self._pieces.append([])
        self._pieces[passage.slots[-1]].append(text)
        return passage.slots[-1]

    def mark(self, mark: Mark) -> None:
        self.text("")
        self._open[-1].marks.append(mark)

    def end_passage(self) -> None:
        if not self._open[-1].slots:
            return
        self.text("")
        ended, self._open[-1] = self._open[-1], _Unfinished()
        texts = ["".join(self._pieces[slot]) for slot in ended.slots]
        passage = Passage(texts, ended.marks, self._language, self._escaping)
        if passage.sentences:
            self._passages.append(Placed(passage, ended.line, ended.slots))

    def start_aside(self, mark: Mark) -> None:
        """Text in the middle of a sentence that is no part of it, such as a footnote."""
        self.mark(mark)
        self._open.append(_Unfinished())

    def end_aside(self) -> None:
        self.end_passage()
        self._open.pop()

    def document(self, assemble: Callable[[list[str]], bytes] = joined) -> Document:
        while self.in_aside:
            self.end_aside()
        self.end_passage()
        passages = sorted(self._passages, key=lambda placed: placed.slots[0])
        return Document(list(map("".join, self._pieces)), passages, assemble)
