"""How two translations of the same dev sentences differ, and whether that is more than noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from eval.contrast import contrast
from eval.estimates import estimate
from eval.scoring import Scoring
from eval.significance import RESAMPLES
from eval.systems import Output, System
from eval.texts import Text

METRIC = "chrf++"
SENTENCES_KEPT = 5

Outcome = Literal["better", "worse", "noise", "same"]


@dataclass(frozen=True)
class DevTranslation:
    """What one version of the rules made of the dev sentences."""

    sentences: Sequence[str]
    references: Sequence[str]
    reordered: Sequence[str]
    translations: Sequence[str]
    target: str
    """The name of the language that they were translated into."""
    training_pairs: int
    dev_pairs: int
    """In the whole dev set, of which `sentences` may be a sample."""

    @property
    def method(self) -> str:
        count, whole = len(self.sentences), self.dev_pairs
        dev = f"{count:,}" if count == whole else f"{count:,} of the {whole:,}"
        return (
            f"A quick phrase-based model of {self.training_pairs:,} pairs translated {dev} dev "
            f"sentences into {self.target}, from the rules' order. "
            "A full run will score differently."
        )


class ChangedSentence(NamedTuple):
    change: float
    """In its own chrF++."""
    sentence: str
    reference: str
    reordered_before: str
    reordered: str
    translation_before: str
    translation: str


@dataclass(frozen=True)
class Change:
    score: float
    baseline: float
    interval: tuple[float, float] | None
    """The middle 95% of a paired bootstrap. A handful of sentences gives none."""
    outcome: Outcome
    improved: Sequence[ChangedSentence]
    worsened: Sequence[ChangedSentence]

    @property
    def change(self) -> float:
        return self.score - self.baseline

    def verdict(self, baseline: str) -> str:
        return {
            "better": f"These rules translate better than {baseline}.",
            "worse": f"These rules translate worse than {baseline}.",
            "noise": f"The change from {baseline} is within noise: it could be chance.",
            "same": f"These rules give the same translations as {baseline}.",
        }[self.outcome]

    def as_json(self) -> dict[str, Any]:
        lists = {"improved": self.improved, "worsened": self.worsened}
        sentences = {name: [row._asdict() for row in rows] for name, rows in lists.items()}
        return {"change": self.change, **vars(self), **sentences}


def change_between(before: DevTranslation, after: DevTranslation) -> Change:
    references = [Text(after.references, Scoring())]
    old, new = (Output(Text(each.translations, Scoring()), references) for each in (before, after))
    systems = System("after", (new,)), System("before", (old,))
    score, baseline = estimate(systems, [METRIC], np.arange(len(old.text)), RESAMPLES)[METRIC]
    tested, gain = contrast(*systems, {METRIC: (score, baseline)}), score - baseline
    low, high = gain.interval
    outcome: Outcome = "same" if tested.identical else "noise"
    if tested.is_real(METRIC) and low * high > 0:
        outcome = "better" if gain.value > 0 else "worse"

    changes = (new.sentence_scores(METRIC) - old.sentence_scores(METRIC)).tolist()
    columns = after.sentences, after.references, before.reordered, after.reordered
    rows = set(map(ChangedSentence, changes, *columns, before.translations, after.translations))
    # The others changed only through the phrases that were learned, so they show no rule at work.
    moved = sorted(row for row in rows if row.reordered != row.reordered_before)
    return Change(
        score.value,
        baseline.value,
        None if np.isnan(low) else (low, high),
        outcome,
        [row for row in moved[::-1][:SENTENCES_KEPT] if row.change > 0],
        [row for row in moved[:SENTENCES_KEPT] if row.change < 0],
    )
