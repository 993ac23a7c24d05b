"""What the Data page shows of a corpus. It is quick once the preview jobs have filled the cache."""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO

from corpus.cleaning import Line
from corpus.health import Health
from corpus.selection import Selection
from corpus.text import read_parallel
from experiment.stages.training_text import selected_text
from experiment.text.data import Data, mixed
from experiment.text.mixture import Portion
from experiment.text.prepared import PreparedCorpus
from runtime.cache import Cache
from workbench.corpora.export import split_files
from workbench.corpora.inspection import health_of


@dataclass(frozen=True)
class CorpusOverview:
    data: Data
    text: PreparedCorpus
    pairs: int | None
    """How many of the training pairs count as real, if not all."""

    @property
    def monolingual_lines(self) -> int:
        """Before any selection, and with the pairs that do not count as real."""
        left_over = self.text.train.bridge.lines - self.pairs if self.pairs else 0
        return self.text.monolingual.lines + left_over

    def sizes(self) -> dict[str, int]:
        text, selection, lines = self.text, self.data.selection, self.monolingual_lines
        used = min(lines, selection.keep) if selection else lines
        return {
            "Real pairs": self.pairs or text.train.bridge.lines,
            "Dev": text.dev.bridge.lines,
            "Test": text.test.bridge.lines,
            f"{self.data.languages.bridge.name} lines": used,
        }

    def health(self) -> list[Health]:
        return health_of(Cache(), self.data)

    def portions(self) -> list[Portion]:
        """What became of each source. There are none if a lone source is used whole."""
        return mixed(Cache(), self.data).portions() if isinstance(self.data.train, tuple) else []

    def sentences(self, part: str, containing: str) -> Iterator[Line]:
        """Those of dev, or else of train. Test stays unseen."""
        text, wanted = self.text.dev if part == "dev" else self.text.train, containing.casefold()
        rows = enumerate(read_parallel(text.language.cased, text.bridge.cased), 1)
        return (Line(n, sides) for n, sides in rows if wanted in "\t".join(sides).casefold())

    def selection(self) -> Selection:
        return selected_text(Cache(), self.data, self.pairs).read_report()

    def archive(self) -> bytes:
        """The splits as a zip file."""
        with zipfile.ZipFile(content := BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
            for file, text in split_files(Cache(), self.data, pairs=self.pairs).items():
                packed.writestr(file, text)
        return content.getvalue()
