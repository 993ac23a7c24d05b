"""Training a model with any engine."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from corpus.ngrams import Pair
from nmt.engine import Training
from nmt.engines import ENGINES, NEURAL
from nmt.settings import Settings
from nmt.stream import Examples


def train(
    examples: Examples,
    dev: Sequence[Pair],
    folder: Path,
    settings: Settings | None = None,
    *,
    engine: str = NEURAL,
    **options: Any,
) -> None:
    """Leave in `folder` a model for `load_model`. The options are those of `Training`."""
    ENGINES[engine].train(Training(examples, dev, settings or Settings(), **options), folder)
