"""Training a model with any engine."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from corpus.ngrams import Pair
from nmt.engine import Training
from nmt.engines import ENGINES, NEURAL, engine_for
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
    settings = settings or Settings()
    ENGINES[engine_for(engine, settings)].train(
        Training(examples, dev, settings, **options), folder
    )
