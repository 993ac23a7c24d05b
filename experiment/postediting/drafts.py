"""The drafts of a document's sentences, each with what a person needs to check it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic import BaseModel

NO_CONFIDENCE = "There is no confidence, because the run's dev set is too small to calibrate it."


class NearPair(NamedTuple):
    source: str
    translation: str
    likeness: int
    """Of its source, in percent."""


@dataclass(frozen=True)
class Draft:
    source: str
    text: str
    confidence: int | None
    """The chrF++ to expect. An exact match has none, nor has a run with too small a dev set."""
    flags: list[str]
    nearest: list[NearPair]
    words: list[str]
    """The source's, folded."""
    line: int = 0
    model_text: str | None = None
    """What the model wrote, where `text` is an exact match."""

    @property
    def is_exact(self) -> bool:
        return self.model_text is not None

    def with_match(self, text: str) -> "Draft":
        return replace(self, text=text, confidence=None, flags=[], model_text=self.text)


class Drafts(BaseModel):
    sentences: list[Draft]
    entries: dict[str, list[str]]
    """What the lexicon has for their words, the likeliest first."""
    spearman: float | None
    """How well confidence followed chrF++ on dev. None where there is no confidence."""

    def entries_for(self, draft: Draft) -> list[tuple[str, list[str]]]:
        return [(word, self.entries[word]) for word in draft.words if word in self.entries]
