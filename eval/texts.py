"""Lines of text, in the forms that the metrics read."""

import hashlib
import sys
from collections.abc import Iterable
from functools import cached_property

from corpus.errors import InputError
from corpus.ngrams import Integers, Sentences
from corpus.scripts import is_right_to_left
from eval.metrics import OF_CHARACTERS, signature
from eval.ngrams import lengths_of
from eval.scoring import Scoring, composed, cutter

MAX_WORDS = 5_000


class Text:
    def __init__(
        self,
        lines: Iterable[str],
        scoring: Scoring,
        *,
        name: str = "",
        running: "Text | None" = None,
    ) -> None:
        self.name = name
        self.scoring = scoring
        self.raw = list(lines)
        self.lines = list(map(composed, self.raw))
        self.running = running
        """Where these are a run's folded tokens, the same lines as people write them."""
        for number, line in enumerate(self.lines, 1):
            if len(line) > MAX_WORDS and len(scoring.tokenise(line).split()) > MAX_WORDS:
                cause = f"more than {MAX_WORDS:,} words. Put one sentence on each line."
                raise InputError(cause, name or None, number)
        if running is not None and len(running) != len(self):
            cause = f"this has {len(running):,} lines, but {name} has {len(self):,}."
            raise InputError(f"{cause} Restore it, or run the experiment again.", running.name)

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def readable(self) -> "Text":
        """The form to show to people."""
        return self.running or self

    @cached_property
    def tokenised(self) -> list[str]:
        return list(map(self.scoring.tokenise, self.lines))

    @cached_property
    def words(self) -> Sentences:
        folded = map(self.scoring.fold, self.tokenised)
        return [tuple(map(sys.intern, line.split())) for line in folded]

    @cached_property
    def lengths(self) -> Integers:
        return lengths_of(self.words)

    @cached_property
    def digest(self) -> str:
        """The same for texts that have the same words."""
        return digest_of(self.words)

    @cached_property
    def right_to_left(self) -> bool:
        return is_right_to_left(self.lines)

    @cached_property
    def untokenised(self) -> Sentences:
        return [("".join(self.scoring.fold(line).split()),) for line in self.lines]

    def read_by(self, metric: str) -> Sentences:
        """Cased chrF++, and all of sacreBLEU's metrics for a shared task, see the raw lines."""
        scoring = self.scoring
        if metric in OF_CHARACTERS:
            is_raw = scoring.is_shared_task or (scoring.cased and metric == "chrf++")
            return [scoring.fold(line).split() for line in (self.raw if is_raw else self.lines)]
        if scoring.is_shared_task and metric != "ribes":
            return [line.split() for line in map(cutter(scoring.tokeniser), self.raw)]
        return self.words

    def signature(self, metric: str, references: int = 1) -> str:
        scoring = self.scoring
        is_plain = scoring.is_shared_task and metric != "ribes"
        # Where words are cut changes chrF++ only if that was done to the lines themselves.
        unused = metric == "chrf" or (metric == "chrf++" and not scoring.applied)
        return signature(
            metric,
            tokeniser=None if unused else scoring.tokeniser if is_plain else scoring.cutting,
            cased=scoring.cased,
            references=references,
        )


def digest_of(sentences: Sentences) -> str:
    text = "\n".join(map(" ".join, sentences))
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
