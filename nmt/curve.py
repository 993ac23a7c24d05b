"""The learning curve, kept as JSON beside the model so that a page can watch it grow."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corpus.files import write_text
from nmt.criterion import blend

CURVE_FILE = "curve.json"


class Point(NamedTuple):
    """One validation. Losses are nats for each target token."""

    epoch: int
    updates: int
    tokens: int
    seconds: float
    loss: float
    dev_loss: float
    dev_bleu: float
    dev_chrf: float | None = None
    """chrF++, which version 0.2 did not measure."""

    @property
    def dev_score(self) -> float:
        return blend(self.dev_bleu, self.dev_chrf)


def best_point(curve: Sequence[Point]) -> Point:
    """The last that is within chance of the highest score, which may be an early fluke."""
    highest = max(point.dev_score for point in curve)
    return [p for p in curve if p.dev_score >= highest - max(0.25, 0.025 * highest)][-1]


def read_curve(folder: Path) -> list[Point]:
    """Empty before the first validation."""
    try:
        return [Point(**point) for point in json.loads((folder / CURVE_FILE).read_bytes())]
    except FileNotFoundError:
        return []


def write_curve(folder: Path, curve: Sequence[Point]) -> None:
    write_text(folder / CURVE_FILE, json.dumps([point._asdict() for point in curve], indent=1))
