"""The accepted translations of a workspace's corpus."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from filelock import FileLock

from corpus.files import write_lines
from experiment.text.accepted import ACCEPTED_FILE, TextPair, read_accepted
from experiment.workspace.folder import Workspace
from experiment.workspace.trash import remove


@dataclass(frozen=True)
class AcceptedPairs:
    """A sentence has one accepted translation: the latest."""

    workspace: Workspace
    corpus: str
    reverse: bool = False
    """The pairs that go in and come out have the bridge first."""

    @property
    def file(self) -> Path:
        return self.workspace.path("corpora", self.corpus) / ACCEPTED_FILE

    def pairs(self) -> list[TextPair]:
        lines = read_accepted(self.file) if self.file.exists() else []
        return [self._directed((line.sides[0], line.sides[1])) for line in lines]

    def accept(self, pairs: Iterable[TextPair]) -> None:
        new = {one_line(source): one_line(text) for source, text in pairs if text.strip()}
        with self._lock():
            self._write([*(pair for pair in self.pairs() if pair[0] not in new), *new.items()])

    def withdraw(self, source: str) -> None:
        with self._lock():
            self._write([pair for pair in self.pairs() if pair[0] != one_line(source)])

    def remove_all(self) -> None:
        remove(self.workspace, self.label, self.file)

    @property
    def label(self) -> str:
        return f"the accepted translations of the corpus '{self.corpus}'"

    def _directed(self, pair: TextPair) -> TextPair:
        return pair[::-1] if self.reverse else pair

    def _write(self, pairs: list[TextPair]) -> None:
        write_lines(self.file, ("\t".join(self._directed(pair)) for pair in pairs))

    def _lock(self) -> FileLock:
        return FileLock(self.workspace.root / "corpora" / ".lock")


def one_line(text: str) -> str:
    """Spreadsheets and editors change spaces, and the way that accents are stored."""
    return normalize("NFC", " ".join(text.split()))
