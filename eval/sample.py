"""The sentences that systems are compared on, and the ways to group them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from corpus.errors import InputError
from corpus.ngrams import Flags, Floats
from eval.buckets import TENS, Buckets, by_count, by_near_duplicate, by_reordering, fitting_edges
from eval.texts import Text, digest_of


@dataclass(frozen=True, eq=False)
class Sample:
    """A dev or test set."""

    name: str
    references: tuple[Text, ...]
    source: Text | None = None
    near_duplicates: Flags | None = None
    frequencies: Mapping[str, int] | None = None
    """Of the words of the target side in training."""
    more_pairs: tuple[Path, Path] | None = None
    """Tokenised source and target files, which help to align this sample."""
    languages: tuple[str, str] | None = None
    """The names of the source's and the references'."""

    def __len__(self) -> int:
        return len(self.references[0])

    @cached_property
    def digest(self) -> str:
        """The same for samples whose scores may be compared. The source's spacing is ignored."""
        source = self.source.untokenised if self.source else ()
        return digest_of([[text.digest for text in self.references], *source])

    @property
    def description(self) -> str:
        return self.name + (", {} to {}".format(*self.languages) if self.languages else "")

    @cached_property
    def word_frequencies(self) -> Mapping[str, int]:
        """Those in training, or else those in the first reference."""
        return self.frequencies or Counter(chain.from_iterable(self.references[0].words))

    @property
    def frequencies_from(self) -> str:
        return "training" if self.frequencies else "the references"

    def by_length(self, edges: Sequence[int] | None = TENS, *, source: bool = False) -> Buckets:
        """With None for `edges`, it takes round ones that suit these sentences."""
        text = self.source if source else self.references[0]
        if text is None:
            raise InputError("Buckets by source length need the source text.", option="--source")
        side = "Source" if source else "Reference"
        edges = edges or fitting_edges(text.lengths)
        return by_count(f"{side} length", text.lengths, edges, f"{side} length in tokens")

    def breakdowns(self, lengths: Buckets, taus: Floats | None = None) -> dict[str, Buckets]:
        """`lengths` and every other grouping that is known, by a short name."""
        known = {"length": lengths}
        if taus is not None:
            known["reordering"] = by_reordering(taus)
        if self.near_duplicates is not None:
            known["near_duplicate"] = by_near_duplicate(self.near_duplicates)
        return known
