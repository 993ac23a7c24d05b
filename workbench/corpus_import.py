"""Reading a user's files for the forms that make a corpus or add to one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from pathlib import Path

from corpus.cleaning import Line
from corpus.languages import Language, LanguagePair
from corpus.progress import Note, Progress, Step
from corpus.recognition import bridge_likeness
from corpus.scripts import looks_tokenised
from corpus.splitting import default_held_out
from corpus.text import WORKBOOKS, format_of, read_whole
from experiment.text.data import Data
from experiment.text.sources import Pairs, read_pairs, read_text
from experiment.text.splits import SplitSettings, split_lines, unfit_for_testing
from experiment.workspace.corpora import corpus_files
from experiment.workspace.folder import Workspace, name_from
from experiment.workspace.uploads import keep_upload
from reorder.formats.files import tree_format

LINES_TO_TELL_THE_LANGUAGE = 200


@dataclass(frozen=True)
class PairsPreview:
    """Sentence pairs as a run would read them."""

    pairs: Pairs
    lines: list[Line]
    notes: list[Note | Step]

    @classmethod
    def read(cls, pairs: Pairs, languages: LanguagePair) -> "PairsPreview":
        notes: list[Note | Step] = []
        return cls(pairs, read_pairs(pairs, languages, notes.append), notes)

    @cached_property
    def look_tokenised(self) -> bool:
        return all(looks_tokenised([line.sides[side] for line in self.lines]) for side in (0, 1))

    @cached_property
    def testable(self) -> int:
        """How many could be drawn for dev or test, which the entries of a word list cannot."""
        return len(self.lines) - len(unfit_for_testing({"train": self.lines}))

    @property
    def usual_held_out(self) -> int:
        return default_held_out(len(self.lines), self.testable)

    def draw(self, dev: int, test: int) -> SplitSettings:
        """A draw so large that it may well fail is tried now, before the corpus is saved."""
        settings = SplitSettings(dev=dev, test=test)
        if dev + test >= self.testable / 2:
            split_lines({"train": self.lines}, settings)
        return settings


def bridge_last(files: Sequence[Path], encoding: str, bridge: Language) -> list[Path]:
    """The bridge's file is the one that holds trees, or else reads more like the bridge."""

    def likeness(file: Path) -> tuple[bool, float]:
        start = islice(read_text(file, encoding, bridge), LINES_TO_TELL_THE_LANGUAGE)
        text = " ".join(line.sides[0] for line in start)
        return bool(tree_format(file)), bridge_likeness(text, bridge)

    return sorted(files, key=likeness)


def count_links(data: Data, progress: Progress) -> int:
    """Those of the first source. Links that do not fit its pairs are refused."""
    return sum(len(line.links.split()) for line in data.sources[0].lines(data.tokenisers, progress))


def checked_text(
    files: Sequence[Path],
    encoding: str,
    language: Language,
    workspace: Workspace,
    progress: Progress,
) -> tuple[list[Path], int]:
    """The files, or copies of them in UTF-8, and how many sentences they hold."""

    def in_utf8(file: Path) -> Path:
        if encoding == "utf-8" or format_of(file) in (".xml", ".tmx", *WORKBOOKS):
            return file
        text = read_whole(file, encoding=encoding)
        return keep_upload(workspace, file.name.removesuffix(".gz"), text.encode())

    sentences = sum(1 for file in files for _ in read_text(file, encoding, language, progress))
    return list(map(in_utf8, files)), sentences


def free_corpus_name(workspace: Workspace, languages: LanguagePair) -> str:
    taken = corpus_files(workspace)
    stem = f"{name_from(languages.language.code)[:50]}-{languages.bridge.code}"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)
