"""The learning curve, kept as JSON beside the model so that a page can watch it grow."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corpus.files import write_text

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


def best_point(curve: Sequence[Point]) -> Point:
    """The last that is within chance of the highest BLEU, which may be an early fluke."""
    highest = max(point.dev_bleu for point in curve)
    return [p for p in curve if p.dev_bleu >= highest - max(0.5, 0.05 * highest)][-1]


def read_curve(folder: Path) -> list[Point]:
    """Empty before the first validation."""
    try:
        return [Point(**point) for point in json.loads((folder / CURVE_FILE).read_bytes())]
    except FileNotFoundError:
        return []


def write_curve(folder: Path, curve: Sequence[Point]) -> None:
    write_text(folder / CURVE_FILE, json.dumps([point._asdict() for point in curve], indent=1))
